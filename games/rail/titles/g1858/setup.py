"""Setting up: the options, the quick-start packets, and the privates left out of a two-player game."""

from collections.abc import Iterator, Mapping, Sequence
from math import factorial
from typing import TypeVar

from games.chance import Chance, Shuffle
from games.options import Option
from games.rail.actions import BANK
from games.rail.companies import PRIVATES
from games.rail.finance import pay
from games.rail.round_order import begin_round, carry_on, next_turn
from games.rail.state import Stage, State
from games.rail.titles.g1858.data import LIMITS

T = TypeVar("T")

OPENING = Option(
    "opening",
    "Opening",
    {
        "auction": "the privates are auctioned",
        "quick-a": "quick start: privates dealt in packets, for 3 or more",
        "quick-b": "quick start, with other packets for 4",
    },
    {
        "auction": ("auctions", "normal"),
        "quick-a": ("quick", "quick start", "quick start a", "a"),
        "quick-b": ("quick start b", "b"),
    },
)
RUNS = Option(
    "runs",
    "Runs",
    {"free": "a director may run for less than the best", "best": "every company must make its best run"},
    {"free": ("any", "off"), "best": ("announced", "on")},
)
OPTIONS = (OPENING, RUNS)

PACKETS = {
    3: ("M&A V&J M&C B&M R&T H&G", "M&V A&S C&B P&L L&C", "C&S C&M SJ&C B&CR M&Z Z&P"),
    4: ("M&A V&J M&C B&CR", "B&M R&T M&Z Z&P", "M&V A&S C&B L&C", "C&S C&M SJ&C P&L"),
    5: ("M&A V&J M&C", "B&M R&T M&Z", "M&V A&S C&B", "C&S C&M SJ&C", "P&L L&C B&CR H&G"),
    6: ("M&A M&Z", "B&M R&T C&B", "M&V A&S", "C&S B&CR SJ&C", "P&L L&C H&G", "V&J M&C Z&P"),
}
OTHER_PACKETS_FOR_FOUR = ("M&A V&J M&C B&CR", "B&M R&T P&L L&C", "M&V A&S C&B Z&P", "C&S C&M SJ&C M&Z")
WITHHELD_FROM_TWO = {2: 5, 3: 2}
"""How many, of the privates that go on sale in each phase."""

# 18xx.games deals from a seed, so a game that is to be exported must too. Ours is read off one shuffle.
SEEDS = 2**31
SEED_CARDS = 13  # the fewest with more orders than there are seeds


def seed_from(chance: Chance) -> int:
    """Turn one shuffle into a seed."""
    order = chance.shuffled(range(SEED_CARDS))
    smaller_later = (sum(other < card for other in order[at + 1 :]) for at, card in enumerate(order))
    return sum(count * factorial(SEED_CARDS - 1 - at) for at, count in enumerate(smaller_later)) % SEEDS


def shuffle_for(seed: int) -> Shuffle:
    """Return a shuffle that `seed_from` reads as this seed."""
    cards, seed = list(range(SEED_CARDS)), seed % SEEDS
    return [cards.pop(seed // factorial(left - 1) % left) for left in range(SEED_CARDS, 0, -1)]


def draws(seed: int) -> Iterator[int]:
    """Yield the random numbers that 18xx.games draws from a seed."""
    while True:
        seed = (1103515245 * seed + 12345) % SEEDS
        yield seed


def _dealt(items: Sequence[T], source: Iterator[int]) -> list[T]:
    return sorted(items, key=lambda _: next(source))


def set_up(players: int, options: Mapping[str, str], seed: int) -> State:
    limits, source = LIMITS[players], draws(seed)
    opening = options[OPENING.key] if players > 2 else OPENING.default
    bank = limits.bank - players * limits.starting_cash
    state = State(seed, opening, options[RUNS.key] == "best", [limits.starting_cash] * players, bank)
    if players == 2:
        for phase, count in WITHHELD_FROM_TWO.items():
            railways = [symbol for symbol, private in PRIVATES.items() if private.homes and private.from_phase == phase]
            state.withheld += tuple(_dealt(railways, source)[:count])
        state.tell("withheld", privates=list(state.withheld), no_quick_start=options[OPENING.key] != opening)
    if opening == OPENING.default:
        begin_round(state, Stage.STOCK)
    else:
        packets = OTHER_PACKETS_FOR_FOUR if (players, opening) == (4, "quick-b") else PACKETS[players]
        for seat, packet in enumerate(_dealt(packets, source)):
            _deal(state, seat, packet.split())
        state.operating_round = 1
        begin_round(state, Stage.OPERATING)
    next_turn(state)
    carry_on(state)
    return state


def _deal(state: State, seat: int, privates: list[str]) -> None:
    cost = sum(PRIVATES[private].face_value for private in privates)
    state.owners.update(dict.fromkeys(privates, seat))
    pay(state, seat, BANK, cost)
    state.tell("packet", seat=seat, privates=privates, cost=cost)
