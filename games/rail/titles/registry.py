"""Every 18xx title. A title listed here is refereed, drawn, imported and exported."""

from games.rail.titles.g18chesapeake.title import TITLE as TITLE_18CHESAPEAKE
from games.rail.titles.g1830.title import TITLE as TITLE_1830
from games.rail.titles.g1858.title import TITLE as TITLE_1858
from games.rail.titles.g1889.title import TITLE as TITLE_1889

TITLES = {title.name: title for title in (TITLE_1858, TITLE_1830, TITLE_1889, TITLE_18CHESAPEAKE)}
