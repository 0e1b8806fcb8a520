"""An input of any size for each stated limit, and inputs that keep within the limits and are made to be costly."""

import gzip
import json
import re
import tomllib
from collections.abc import Callable
from copy import deepcopy
from functools import cache, partial
from itertools import cycle, product
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from bot.mail.parsing import limits
from games import game_file
from games.chance import Shuffler
from games.options import with_defaults
from games.record import Record, Step, numbered
from games.registry import GAMES
from harness.records import own_rail_game, unfinished
from harness.sample_mails import HEAD, mail, multipart
from harness.sized_mails import REFUSED_BEYOND, TEXT, file
from harness.toml_writer import as_toml

KB, MB = 1024, 1024**2
NAMES = ["Ana", "Ben", "Cy"]
WHOLE_GAMES = ("1858-four-auction", "1830-bank", "1889-bank", "18chesapeake-bank")
RUNS = (" ", ".", "a", "9", "a ", "a@", "as ", "game ", "<", "\u0301\u0316")
"""What a long line is made of, to catch a pattern that backtracks."""
CARD = {"title": "A card", "text": "Nothing happens."}


class Limit(NamedTuple):
    """A stated limit: the feed that holds it, its size, and a way to make an input of any size."""

    feed: str
    most: int
    """As the manual states it, and not as the code does."""
    make: Callable[[int], bytes]


def _own_file(moves: int) -> bytes:
    """Return a game file with this many moves. It is of Legacy, whose players can amend a proposal for ever."""
    game, chance = GAMES["legacy"], Shuffler(Random(1))
    game.set_up(len(NAMES), options := with_defaults(game.options, {}), chance)
    steps = [Step(None, "", chance.shuffles), *(Step(0, f"funding {5 + at % 2}", []) for at in range(moves))]
    return json.dumps(game_file.to_json(Record(game, options, numbered(NAMES), steps))).encode()


def _site_file(actions: int, name: str = WHOLE_GAMES[0]) -> bytes:
    """A whole game, with chat to make up the number."""
    whole = own_rail_game(name)
    played = sum(1 + len(action.get("auto_actions", ())) for action in whole["actions"])
    chat = {"type": "message", "entity": whole["players"][0]["id"], "entity_type": "player", "message": "Good game"}
    return json.dumps(whole | {"actions": whole["actions"] + [chat] * (actions - played)}).encode()


def _with_brackets(count: int) -> bytes:
    whole = _own_file(3)
    return whole[:-1] + b',"more":[%s0]}' % (b'{"a":0},' * (count - whole.count(b"[") - whole.count(b"{") - 1))


def _with_values(count: int) -> bytes:
    """An 18xx.games file with this many commas and colons, which is how its keys and values are counted."""
    whole = json.dumps(unfinished(own_rail_game("1889-bank"), 5)).encode()
    return whole[:-1] + b',"more":[%s0]}' % (b"0," * (count - whole.count(b",") - whole.count(b":") - 2))


def _with_options(count: int) -> bytes:
    """A game file that gives one option again and again."""
    whole = json.loads(_own_file(0))
    key, value = next(iter(whole["options"].items()))
    options = {f"{key}{' ' * (at % 300)}{'.' * (at // 300)}": value for at in range(count)}
    return json.dumps(whole | {"options": options}).encode()


@cache
def _example() -> dict[str, Any]:
    page = (Path(__file__).parents[2] / "docs/campaign-files.md").read_text(encoding="utf-8")
    return tomllib.loads(re.findall(r"(?s)```toml\n(.*?)```", page)[0])


def _campaign(*place: str | int, value: object) -> bytes:
    """The manual's example, with one value changed."""
    holder = whole = deepcopy(_example())
    for key in place[:-1]:
        holder = holder[key]  # type: ignore[index]
    holder[place[-1]] = value  # type: ignore[index]
    return as_toml(whole).encode()


def _with_cards(count: int, card: dict[str, Any]) -> bytes:
    return _campaign("deck", value=[*_example()["deck"], *[card] * (count - len(_example()["deck"]))])


def _with_characters(count: int, cards: list[dict[str, Any]] | None = None) -> bytes:
    whole, new = deepcopy(_example()), [f"one-rather-long-id-number-{number}" for number in range(count - 1)]
    whole["character"] |= {word: {"name": word, "brief": "Does nothing"} for word in new}
    whole["deck"] += cards or [CARD | {"add": [word]} for word in new]
    return as_toml(whole).encode()


def _with_decision(answers: int, label: str = "Yes") -> bytes:
    """The manual's example as version 2, with a decision on its first card."""
    whole, numbers = deepcopy(_example()), [str(10 + at) for at in range(answers)]
    whole["deck"][0]["options"] = [{"label": f"{label}{at}", "open": one} for at, one in enumerate(numbers)]
    whole["dossier"] |= dict.fromkeys(numbers, CARD)
    return as_toml(whole | {"version": 2}).encode()


def _long_line(unit: str, size: int) -> bytes:
    return _filled(size, b"x", unit.encode(), b"x")


def _filled(size: int, start: bytes, unit: bytes, end: bytes = b"") -> bytes:
    return start + unit * ((size - len(start + end)) // len(unit)) + end


def _header(name: bytes, form: bytes, count: int) -> bytes:
    return b"From: ana@example.org\n%s: %s\n%s" % (name, b"".join(form % (at,) for at in range(count)), TEXT)


LIMITS = {
    "line of moves: characters": Limit("move", 500, lambda n: b"pass".ljust(n, b".")),
    "line of moves: moves": Limit("move", 20, lambda n: b"pass;" * n),
    "note: characters": Limit("notes", 500, lambda n: b"x" * n),
    "notes": Limit("notes", 20, lambda n: b"x\n" * n),
    "say: characters": Limit("say", 800, lambda n: b"x" * n),
    "orders": Limit("orders", 60, lambda n: b"%d" % n),
    "orders: on a line": Limit("typed", 20, lambda n: b"orders " + b";".join([b"bid M&A up to 120"] * n)),
    "game's name": Limit("typed", 60, lambda n: b"rename " + b"x" * n),
    "character's name": Limit("typed in legacy", 24, lambda n: b"name medic " + b"x" * n),
    "away: days": Limit("typed", 90, lambda n: b"away %d days" % n),
    "sandboxes": Limit("sandboxes", 5, lambda n: b"%d" % n),
    "sandbox: moves": Limit("sandbox moves", 1000, lambda n: b"%d" % n),
    "sandbox: characters": Limit("typed", 500, lambda n: b"sandbox " + b"pass".ljust(n, b".")),
    "import: keys and values": Limit("import", 400_000, _with_values),
    "import: moves in 30 days": Limit("import share", 20_000, lambda n: b"%d" % n),
    "channels": Limit("channels", 40, lambda n: b"%d" % n),
    "seat's name": Limit("name", 32, lambda n: b"x" * n),
    "settings file": Limit("settings", 64 * KB, lambda n: b"#" * n),
    "game file: bytes": Limit("game file", 8 * MB, lambda n: _own_file(3).ljust(n)),
    "game file: bytes unzipped": Limit("game file", 8 * MB, lambda n: gzip.compress(_own_file(3).ljust(n))),
    "game file: lists and objects": Limit("game file", 250_000, _with_brackets),
    "game file: moves": Limit("game file", 50_000, _own_file),
    "game file: actions": Limit("game file", 50_000, _site_file),
    "game file: options": Limit("game file", 50, _with_options),
    "campaign: bytes": Limit("campaign", 256 * KB, lambda n: _campaign("title", value="A").ljust(n)),
    "campaign: title": Limit("campaign", 60, lambda n: _campaign("title", value="x" * n)),
    "campaign: name": Limit("campaign", 30, lambda n: _campaign("rule", "sheds", "name", value="x" * n)),
    "campaign: brief": Limit("campaign", 70, lambda n: _campaign("character", "postmaster", "brief", value="x" * n)),
    "campaign: text": Limit("campaign", 400, lambda n: _campaign("deck", 0, "text", value="x" * n)),
    "campaign: list": Limit("campaign", 24, lambda n: _campaign("action", "rummage", "cities", value=["Lima"] * n)),
    "campaign: effects of a bonus": Limit(
        "campaign", 4, lambda n: _campaign("bonus", "overtime", "effects", value=[{"do": "actions"}] * n)
    ),
    "campaign: options of a decision": Limit("campaign", 3, _with_decision),
    "campaign: label": Limit("campaign", 40, lambda n: _with_decision(2, "x" * (n - 1))),
    "campaign: months": Limit("campaign", 12, lambda n: _campaign("objectives_needed", value=[1] * n)),
    "campaign: cards": Limit("campaign", 300, partial(_with_cards, card=CARD)),
    "campaign: things of a kind": Limit("campaign", 100, _with_characters),
    **{f"mail: {name}": Limit("mail", most, make) for name, (make, most, _) in REFUSED_BEYOND.items()},
    "mail: instructions": Limit("mailed", 30, lambda n: mail("status\n" * n)),
    "mail: an instruction": Limit("mailed", 1000, lambda n: mail("rules pass".ljust(n, "!"))),
    "mail: raw lines": Limit(
        "mail", limits.MOST_RAW_LINES, lambda n: HEAD + multipart(TEXT, file(b"a", b"x\n" * (n - 15)))
    ),
    "mail: header": Limit("mail subject", limits.LONGEST_HEADER, lambda n: b"Subject: %s\n%s" % (b"x" * n, TEXT)),
    "mail: files": Limit("mail files", limits.MOST_FILES, lambda n: HEAD + multipart(TEXT, *[file(b"a.json")] * n)),
    "mail: recipients": Limit("mail recipients", limits.MOST_ADDRESSES, partial(_header, b"To", b"a%d@b.org,")),
    "mail: parents": Limit("mail parents", limits.MOST_PARENTS, partial(_header, b"References", b"<%d@b.org> ")),
    "mail: text searched": Limit("mail search", limits.LONGEST_EVERYTHING, lambda n: mail(">" * (n - 1) + "x")),
}

COSTLY: dict[str, tuple[str, Callable[[], bytes]]] = {
    "game file: a gigabyte, zipped": ("game file", lambda: gzip.compress(b" " * 16 * MB) * 64),
    "game file: empty zips": ("game file", lambda: _filled(8 * MB, b"", gzip.compress(b""))),
    "game file: nesting": ("game file", lambda: b"[" * 8 * MB),
    "game file: empty lists": ("game file", lambda: _filled(8 * MB, b"[", b"[[[[]]]],", b"0]")),
    "game file: keys": ("game file", lambda: b"{%s}" % b",".join(b'"%x":0' % key for key in range(840_000))),
    "game file: texts": ("game file", lambda: _filled(8 * MB, b"[", '"ĉ",'.encode(), '"😀"]'.encode())),
    "game file: one number": ("game file", lambda: b"9" * 8 * MB),
    "game file: many options": ("game file", partial(_with_options, 35_000)),
    "import: the longest file": ("import", partial(_site_file, 50_000)),
    **{f"import: looking back on {name}": ("looking back", partial(_site_file, 0, name)) for name in WHOLE_GAMES},
    **{
        f"each command: {size:,} bytes of {unit!a}": (f"each command in {kind}", partial(_long_line, unit, size))
        for (size, unit), kind in zip([*product([980], RUNS), *product([50_000], RUNS[:4])], cycle(GAMES))
    },
    **{
        f"mail: long lines of {unit!a}": ("mailed", partial(mail, f"board game{unit * (980 // len(unit))}x\n" * 300))
        for unit in (".", " a")
    },
    "settings: dots": ("settings", lambda: _filled(64 * KB, b"a", b".a", b"=1")),
    "campaign: dots": ("campaign", lambda: _filled(256 * KB, b"a", b".a", b"=1")),
    "campaign: brackets": ("campaign", lambda: _filled(256 * KB, b"a=", b"[")),
    "campaign: spaces": ("campaign", lambda: _filled(256 * KB, b"a=", b" ")),
    "campaign: unknown keys": (
        "campaign",
        lambda: _campaign("title", value="A") + b"".join(b"\nobjectives_%d=1" % n for n in range(13_000)),
    ),
    "campaign: unknown ids": (
        "campaign",
        lambda: _with_characters(100, [CARD | {"add": ["one-rather-long-id-number-x"] * 24}] * 280),
    ),
    "campaign: unknown cities": (
        "campaign",
        lambda: _campaign("action", "rummage", "cities", value=[f"San {n}" for n in range(19_000)]),
    ),
    **{
        f"mail: a {kind} run of {unit!a}": (
            "mail",
            partial(mail, "pass\n" + unit * (2_000_000 // len(unit.encode())), kind),
        )
        for kind, units in (
            ("plain", ("> ", "a@", "-", "on ", ". ", "\u0301\u0316")),
            ("html", ("<", '<a b="', "<!--", "&#1", " ")),
        )
        for unit in units
    },
}
