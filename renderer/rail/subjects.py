"""Everything in a title that a player can ask to see by name."""

from games.rail.notation.words import words_of
from games.rail.pictures import EARNINGS, HOLDINGS, MAP, MARKET, PRIVATES, TILES, TRAINS, WEALTH
from games.rail.title import Title
from games.vocabulary import Vocabulary
from renderer.rail.style import Style


def main_subjects(style: Style) -> dict[str, tuple[str, ...]]:
    """Return the subjects that get a button, each with its names."""
    holdings = ("Companies", "players", "shares", "holdings", "cash")
    own_sheet = {HOLDINGS: holdings, PRIVATES: ("Privates", "auction", "bids", "powers")}
    return {
        MAP: ("Map", "board", "track"),
        MARKET: ("Market", "stock market", "stocks", "stock", "prices"),
        **(own_sheet if style.has_privates_sheet else {HOLDINGS: (*holdings, PRIVATES)}),
        TRAINS: ("Trains", "depot", "phases"),
        EARNINGS: ("Earnings", "revenue", "revenues", "spreadsheet", "dividends", "payouts"),
        TILES: ("Tiles", "tiles left", "box"),
        WEALTH: ("Wealth", "chart", "graph", "scores"),
    }


def private_subjects(title: Title) -> dict[str, str]:
    """Return each private's symbol by its subject. A symbol that a company also has means the company."""
    return {f"{symbol} private" if symbol in title.companies else symbol: symbol for symbol in title.privates}


def subjects(title: Title, style: Style) -> Vocabulary:
    main = main_subjects(style)
    firms = {symbol: (company.name, symbol) for symbol, company in title.companies.items()}
    firms |= {subject: (title.privates[symbol].name, symbol) for subject, symbol in private_subjects(title).items()}
    return Vocabulary(
        "picture",
        {
            **main,
            **words_of(title).hex_names,
            **{subject: (name,) for subject, (name, _) in firms.items()},
        },
        labels={
            **{subject: names[0] for subject, names in main.items()},
            **{subject: f"{name} ({symbol})" for subject, (name, symbol) in firms.items()},
            **{hex: title.board.hex_name(hex) for hex in title.board.hexes},
        },
    )
