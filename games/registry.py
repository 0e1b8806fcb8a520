"""Every game that Turnpost referees."""

from games.interface import AnyGame
from games.options import Option
from games.pandemic.classic.game import Pandemic
from games.pandemic.iberia.game import Iberia
from games.pandemic.legacy.game import Legacy
from games.rail.game import RailGame
from games.rail.titles.g1858.title import TITLE as TITLE_1858
from games.vocabulary import Vocabulary

GAMES: dict[str, AnyGame] = {game.name: game for game in (Iberia(), RailGame(TITLE_1858), Pandemic(), Legacy())}

PREFERENCES: tuple[Option, ...] = tuple(
    {option.key: option for game in GAMES.values() for option in game.preferences}.values()
)


def find_game(text: str) -> AnyGame:
    return GAMES[Vocabulary("game", {game.name: (game.name, game.title) for game in GAMES.values()}).find(text)]
