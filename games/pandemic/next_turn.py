"""A player's next turn as the board now stands, and what a move planned for it relies on. No card is turned."""

from collections.abc import Callable, Sequence
from typing import Any

from games.chance import RecordedShuffles
from games.interface import LogEvent, Names, Unfinished
from games.pandemic import moves
from games.pandemic.decks import CARDS_DRAWN
from games.pandemic.moves import Edition
from games.pandemic.position import Position, View, view_of
from games.pandemic.state import Ask, Asked, S, State
from games.pandemic.turn import draw_is_to_come
from games.refusals import Refusal
from games.text import counted, listed

SafeMove = Callable[[View[Any]], str]


def up_next(position: Position[S]) -> int | None:
    """Return the seat whose turn comes next, or None if there will be no next turn."""
    state = position.state
    if not state.turn or state.ending or not _deck_lasts(position, 1):
        return None
    return (state.active + 1) % len(state.players)


def _deck_lasts(position: Position[S], turns_on: int) -> bool:
    draws = turns_on - (not draw_is_to_come(position.state))
    return draws * CARDS_DRAWN <= len(position.decks.player)


def skip_to(
    edition: Edition, position: Position[S], seats: Sequence[int], first_move: str, names: Names, safe_move: SafeMove
) -> Position[S]:
    """Return the position at the next turn of one of these seats, preferring one where `first_move` is legal."""
    state = position.state
    if state.ending or not state.turn:
        raise Refusal("The game is over." if state.ending else "No turn can be planned until set-up is finished.")
    interrupted = any(ask.kind == Asked.TURN for ask in state.asks) and state.asked_of(state.active) != Asked.TURN
    players = len(state.players)
    turns = [
        _turn(edition, position, turns_on, safe_move)
        for turns_on in range(0 if interrupted else 1, players + 1)
        if (state.active + turns_on) % players in seats and _deck_lasts(position, turns_on)
    ]
    if not turns:
        raise Refusal("The Player deck will run out before your next turn.")
    return next((turn for turn in turns if _is_playable(edition, turn, first_move, names)), turns[0])


def _turn(edition: Edition, position: Position[S], turns_on: int, safe_move: SafeMove) -> Position[S]:
    play = edition.play(position, RecordedShuffles([]))
    state: S = play.state
    state.steps, state.request, state.spread, state.pause = [], None, None, None
    for seat in state.seats:
        state.asks = [Ask(Asked.DISCARD, seat, state.serial)]
        while len(state.players[seat].hand) > state.hand_limit(seat):
            play.discard(seat, safe_move(view_of(Position(state, play.decks), seat)).removeprefix("discard "))
    for _ in range(turns_on):
        edition.steps["begin turn"](play)
    state.asks = []
    play.ask(Asked.TURN, [state.active])
    return Position(state, play.decks)


def _is_playable(edition: Edition, position: Position[S], move: str, names: Names) -> bool:
    try:
        moves.rehearse(edition, position, position.state.active, move, names)
    except Refusal as refusal:
        return isinstance(refusal, Unfinished)
    return True


def named_by(
    edition: Edition,
    position: Position[S],
    seat: int,
    move: str,
    names: Names,
    places: Callable[[S, LogEvent], dict[str, str]],
) -> dict[str, str]:
    """Return the facts that a planned move relies on. `places` gives those for one of its log events."""
    state = position.state
    word, play = moves.rehearse(edition, position, seat, move, names)
    if word == "end":
        return {"the number of actions that you leave unused": str(state.actions)}
    facts: dict[str, str] = {}
    if word != "event" and state.asked_of(seat) == Asked.TURN:
        facts["your city"] = state.box.card_name(state.players[seat].city)
        facts["the cost"] = _cost(state, play.state, seat)
    for other, (before, after) in enumerate(zip(state.players, play.state.players, strict=True)):
        if other != seat and before.city != after.city:
            facts[f"the {state.box.roles[before.role].name}'s city"] = state.box.card_name(before.city)
    for log_event in play.log_events:
        facts |= places(state, log_event)
    return facts


def _cost(before: State, after: State, seat: int) -> str:
    spent = [card for card in before.players[seat].hand if card not in after.players[seat].hand]
    return listed([counted(before.actions - after.actions, "action"), *map(before.box.card_name, sorted(spent))])


def cubes_in(state: State, cities: Sequence[str]) -> dict[str, str]:
    return {f"the cube count in {state.box.card_name(city)}": state.cube_summary(city) or "0" for city in cities}
