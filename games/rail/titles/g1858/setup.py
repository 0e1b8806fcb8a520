"""Setting up: the quick-start packets, and the privates left out of a two-player game."""

from games.options import Option
from games.rail import setup
from games.rail.round_order import begin_round, begin_set
from games.rail.seeds import dealt, draws
from games.rail.state import Stage, State
from games.rail.titles.g1858.companies import PRIVATES

OPENING = Option(
    setup.OPENING,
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

PACKETS = {
    3: ("M&A V&J M&C B&M R&T H&G", "M&V A&S C&B P&L L&C", "C&S C&M SJ&C B&CR M&Z Z&P"),
    4: ("M&A V&J M&C B&CR", "B&M R&T M&Z Z&P", "M&V A&S C&B L&C", "C&S C&M SJ&C P&L"),
    5: ("M&A V&J M&C", "B&M R&T M&Z", "M&V A&S C&B", "C&S C&M SJ&C", "P&L L&C B&CR H&G"),
    6: ("M&A M&Z", "B&M R&T C&B", "M&V A&S", "C&S B&CR SJ&C", "P&L L&C H&G", "V&J M&C Z&P"),
}
OTHER_PACKETS_FOR_FOUR = ("M&A V&J M&C B&CR", "B&M R&T P&L L&C", "M&V A&S C&B Z&P", "C&S C&M SJ&C M&Z")
WITHHELD_FROM_TWO = {2: 5, 3: 2}
"""How many, of the privates that go on sale in each phase."""


def open_game(state: State) -> None:
    source, players, asked_for = draws(state.seed), state.players, state.opening
    if players == 2:
        state.opening = OPENING.default
        for phase, count in WITHHELD_FROM_TWO.items():
            railways = [symbol for symbol, private in PRIVATES.items() if private.homes and private.from_phase == phase]
            state.withheld += tuple(dealt(railways, source)[:count])
        state.tell("withheld", privates=list(state.withheld), no_quick_start=asked_for != state.opening)
    if state.opening == OPENING.default:
        begin_round(state, Stage.STOCK)
        return
    packets = OTHER_PACKETS_FOR_FOUR if (players, state.opening) == (4, "quick-b") else PACKETS[players]
    for seat, packet in enumerate(dealt(packets, source)):
        setup.deal_privates(state, seat, packet.split())
    begin_set(state)
