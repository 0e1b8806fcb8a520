"""The question that is asked before ending a turn that cannot be survived."""

from typing import Any

from games.interface import Choice, Menu, Names, Unfinished
from games.pandemic import moves
from games.pandemic.odds.rest_of_turn import LOST, MOST_CARDS, RestOfTurn
from games.pandemic.position import Position, View, view_of
from games.pandemic.state import Asked, State
from games.refusals import Refusal
from games.text import counted, listed
from games.vocabulary import plain_words

ANYWAY = "anyway"
EFFORTS = (1, 60, MOST_CARDS)
"""Cards to play out at each attempt. One branch that survives settles the matter, and the first mostly does."""


def defeat_warning(
    edition: moves.Edition, position: Position[Any], seat: int, move: str, names: Names
) -> Unfinished | None:
    """A warning if this move ends the turn, no fall of the cards is found to survive it, and the team can still act."""
    if not _ends_turn(edition, position, seat, move, names):
        return None
    view = view_of(position, None)
    for most_cards in EFFORTS:
        if (rest := RestOfTurn(edition, view, most_cards)).survivable:
            return None
        if rest.exact:
            break
    if not (left := _moves_left(edition, view, names)):
        return None
    certain = rest.chance(LOST) == 1 and not rest.rules.chose
    loses = "is certain to lose" if certain else "will almost certainly lose"
    warning = f"Ending the turn now {loses} the game, and {listed(left)}."
    end_anyway = Choice(f"end {ANYWAY}", "End turn anyway", closes_undo=True)
    menu = Menu(f"{warning} End it anyway?", (end_anyway,), "end")
    return Unfinished(f'{warning} To end it all the same, say "{end_anyway.move}".', menu)


def _ends_turn(edition: moves.Edition, position: Position[Any], seat: int, move: str, names: Names) -> bool:
    words = plain_words(move)
    if not words or ANYWAY in words or position.state.asked_of(seat) != Asked.TURN:
        return False
    try:
        if ends := moves.kind_of(edition, position, seat, move, names) == "end":
            moves.rehearse(edition, position, seat, move, names)
    except Refusal:
        return False
    return ends


def _moves_left(edition: moves.Edition, view: View[Any], names: Names) -> list[str]:
    """What each player could still do, in words."""
    state: State = view.state
    left = [f"you still have {counted(state.actions, 'action')}"] if state.actions else []
    for seat in state.seats:
        who = "you" if seat == state.active else names[seat]
        menu = moves.menu(edition, view, seat, "", names)
        kinds = {choice.move.split()[0] for choice in menu.choices} - {"end"} if menu else set()
        if "event" in kinds:
            left.append(f"{who} can still play an Event")
        elif kinds and not (seat == state.active and state.actions):
            left.append(f"{who} can still make a move that takes no action")
    return left
