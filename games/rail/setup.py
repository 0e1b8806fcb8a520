"""Setting up a game of any title."""

from collections.abc import Mapping

from games.options import Option
from games.rail.actions import BANK
from games.rail.finance import pay
from games.rail.round_order import carry_on, next_turn
from games.rail.state import State
from games.rail.title import Title

RUNS = Option(
    "runs",
    "Runs",
    {"free": "a company may run for less than the best", "best": "every company must make its best run"},
    {"free": ("any", "off"), "best": ("announced", "on")},
)
WARNINGS = Option(
    "warnings",
    "Warnings",
    {"on": "a player's panel says what could hurt them", "off": "players spot dumps and rusting for themselves"},
    {"on": ("yes",), "off": ("no", "none")},
)
OPENING = "opening"
"""The key of the option by which a title offers other ways to begin."""


def has_warnings(options: Mapping[str, str]) -> bool:
    return options.get(WARNINGS.key) != "off"


def set_up(title: Title, players: int, options: Mapping[str, str], seed: int) -> State:
    """Return the position at a game's first decision."""
    others = {key: value for key, value in options.items() if key not in (OPENING, RUNS.key, WARNINGS.key)}
    title, limits = title.for_game(players, others, seed), title.limits[players]
    state = State(
        title=title,
        seed=seed,
        opening=options.get(OPENING, "auction"),
        must_run_best=options.get(RUNS.key) == "best",
        warns=has_warnings(options),
        cash=[limits.starting_cash] * players,
        bank=limits.bank - players * limits.starting_cash,
        options=tuple(sorted(title.variant.options)),
    )
    title.open_game(state)
    next_turn(state)
    carry_on(state)
    return state


def deal_privates(state: State, seat: int, privates: list[str]) -> None:
    """Give a player privates at set-up, for their face value."""
    cost = sum(state.title.privates[private].face_value for private in privates)
    state.owners.update(dict.fromkeys(privates, seat))
    pay(state, seat, BANK, cost)
    state.tell("packet", seat=seat, privates=privates, cost=cost)
