"""The least committing answer to each decision, which is played for an absent player."""

from collections.abc import Callable
from dataclasses import replace

from games.capabilities import Advice
from games.pandemic.position import View
from games.pandemic.state import Asked, S

DOING_NOTHING = {Asked.TURN: "end", Asked.PAUSE: "carry-on", Asked.CONSENT: "agree", Asked.MOBILIZE: "stay"}


def safe_move(view: View[S], advice: Callable[[View[S]], Advice]) -> str:
    """Return the move that does nothing or, where something must be chosen, the computer teammate's choice."""
    assert view.seat is not None
    asked = view.state.asked_of(view.seat)
    if asked in DOING_NOTHING:
        return DOING_NOTHING[asked]
    if asked == Asked.ORDER:
        return " ".join(["order", *(str(place) for place, _ in enumerate(view.seen, 1))])
    if asked == Asked.DISCARD:
        return _discard(view, view.seat, advice)
    return advice(view).move


def _discard(view: View[S], seat: int, advice: Callable[[View[S]], Advice]) -> str:
    """Choose a discard. The teammate is not shown the Events, or it might play one to make room."""
    state = view.state.copy()
    player = state.players[seat]
    if not (cities := [card for card in player.hand if card in state.box.cities]):
        return f"discard {player.hand[0]}"
    player.hand = cities
    return advice(replace(view, state=state)).move
