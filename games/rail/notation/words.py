"""What players call the things in a title."""

import re
from functools import cache

from games.rail.abilities import ExchangesForShare, LaysTiles
from games.rail.actions import BANK, BuyPrivate
from games.rail.shares import POOL, TREASURY
from games.rail.state import Asked
from games.rail.tiles import BROAD, COLOURS, DUAL, METRE
from games.rail.title import Title
from games.vocabulary import Vocabulary

UNITS = {"P": "p|pts?|pesetas?|₧", "$": "dollars?|bucks", "¥": "¥|y|yen|円"}
"""The ways to write each currency. "$" does for any, as it is on every keyboard."""
KINDS_OF_RAILWAY = re.compile(r" (?:Railway|Railroad|Rail Road|E-Railroad)$")


def _railway_names(symbol: str, name: str, others: tuple[str, ...]) -> tuple[str, ...]:
    """List the ways to write a company or private, with its symbol first."""
    short = KINDS_OF_RAILWAY.sub("", name)
    worded = short.replace(" & ", " and ")
    names = (name, worded, f"{worded} Railway", f"{worded} Railroad", worded.replace(" and ", " "))
    symbols = (symbol, symbol.replace("&", ""), symbol.replace("&", " and "))
    return tuple(dict.fromkeys((*symbols, *names, *others)))


def _place_names(name: str, others: tuple[str, ...]) -> tuple[str, ...]:
    name = name.removeprefix("the ")
    towns = name.split(" & ")
    return tuple(dict.fromkeys(filter(None, (name, " and ".join(towns), *towns, *others))))


@cache
def action_kinds(title: Title) -> frozenset[type]:
    """Return the kinds of action that a title has."""
    return frozenset((*title.side_actions, *(kind for step in title.steps.values() for kind in step.rules)))


class TitleWords:
    """The vocabularies of one title, and the patterns of its trains and money."""

    def __init__(self, title: Title) -> None:
        self.title = title
        board, others = title.board, title.other_names
        self.hex_names = {hex: _place_names(site.name, others.get(hex, ())) for hex, site in board.hexes.items()}
        labels = {hex: board.hex_name(hex) for hex in board.hexes}
        self.hexes = Vocabulary("hex or place", self.hex_names, labels)
        cities = [hex for hex, printed in board.printed.items() if printed.cities]
        self.cities = Vocabulary("city", {hex: self.hex_names[hex] for hex in cities}, {h: labels[h] for h in cities})
        grid = board.grid
        self.directions = Vocabulary(
            "direction", {short: (grid.directions[at],) for at, short in enumerate(grid.compass)}
        )

        companies = {key: _railway_names(key, one.name, others.get(key, ())) for key, one in title.companies.items()}
        privates = {key: _railway_names(key, one.name, others.get(key, ())) for key, one in title.privates.items()}
        self.companies = Vocabulary("public company", companies)
        self.privates = Vocabulary("private", privates)
        self.actors = Vocabulary("company", {symbol: (symbol,) for symbol in (*companies, *privates)})

        laying = (key for key, one in title.privates.items() if one.ability(LaysTiles))
        self.powers = Vocabulary("private that lays tiles", {key: privates[key] for key in laying})
        self.private_sales = BuyPrivate in action_kinds(title)
        self.tiles = {name.lower(): name for name in board.tile_set.tiles}
        self.tiles |= {word: name for name in board.tile_set.private_only for word in others.get(name, ())}

        unsold = title.words.unsold
        self.sources = Vocabulary(
            "source of shares",
            {
                TREASURY: (unsold[0].upper() + unsold[1:], "ipo", "initial offering"),
                POOL: ("Bank pool", "market", "open market", "bank"),
            },
        )

        self.trains = tuple(side for card in title.trains.values() for side in card.prices)
        letters = "".join(sorted({name[1:].lower() for name in self.trains}))
        self.numbered_trains = not letters
        self.train_letters = letters or "t"
        """The letters that can follow a train's number: "3T" is a 3, where trains have no letter of their own."""
        self.train = re.compile(
            r"(?P<name>[2-9]|d)(?:t(?P<number>[0-9]{0,2}))?"
            if self.numbered_trains
            else rf"(?P<name>[0-9][{self.train_letters}])(?P<number>[0-9]{{0,2}})"
        )
        self.unit = rf"(?:{UNITS[title.currency]}|\$)"
        self.money = re.compile(rf"(?:{self.unit} ?)?([0-9]{{1,9}})(?: ?{self.unit})?")
        self.examples = self._examples()
        """What stands for each placeholder in a form's advice."""

    def _examples(self) -> dict[str, object]:
        board = self.title.board
        company, other = [symbol for symbol in self.title.companies if symbol[1:]][:2]
        private = list(self.title.privates.values())[1]
        exchanges = (key for key, one in self.title.privates.items() if one.ability(ExchangesForShare))
        city, town, *_ = (
            site for site in board.hexes.values() if site.name and site.open_edges and site.printed.cities
        )
        return {
            "company": company,
            "other": other,
            "private": private.symbol,
            "bid": private.face_value + 5,
            "par": max(self.title.market.pars),
            "exchange": next(exchanges, f"{private.symbol} {company}"),
            "train": self.trains[1],
            "hex": city.hex,
            "city": city.name,
            "stops": f"{city.hex} {town.hex}",
            "direction": board.grid.directions[3],
            "compass": ", ".join(board.grid.compass[3:] + board.grid.compass[:3]),
        }


@cache
def words_of(title: Title) -> TitleWords:
    """Return a title's vocabularies, which are built once."""
    return TitleWords(title)


BANK_WORDS = Vocabulary("seller", {BANK: ("the bank", "new", "depot"), POOL: ("the pool", "bank pool", "market")})
PART_WORDS = Vocabulary(
    "part of a hex",
    {
        name: (name, "".join(word[0] for word in name.split("-")))
        for name in ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
    },
)
"""The words that tell apart the cities of one hex."""
STEP_WORDS = Vocabulary(
    "step",
    {
        Asked.TRACK: ("track", "tile", "tiles", "lay"),
        Asked.STATION: ("station", "stations", "token", "tokens"),
        Asked.TRAINS: ("trains", "train", "buy"),
        Asked.SHARES: ("shares", "issue", "redeem"),
        Asked.PRIVATES: ("privates", "private"),
    },
)

GAUGE_WORDS = {"broad": BROAD, "metre": METRE, "meter": METRE, "narrow": METRE, "dual": DUAL}
SHAPE_WORDS = {"sharp": 1, "tight": 1, "gentle": 2, "straight": 3}
"""How many edges apart the track's two ends are."""
COLOUR_WORDS = {colour: colour for colour in COLOURS[1:]} | {"gray": "grey"}

_SMALL_WORDS = """
a after all also an and any are as at back be before best but by can do each else even every for from go half has have i
if in into is it last late least less let man max may maybe me min more most my near never next no none nor not nothing
now of off on one only or other our out over par pass pay per so some than that the then this to too two un unless until
up us via we when with without
"""
SMALL_WORDS = frozenset(_SMALL_WORDS.split())
"""Everyday words, which are never taken for the beginning of a name."""
