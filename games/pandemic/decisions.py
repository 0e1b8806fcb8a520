"""Telling a player what they must decide, and what they need to know for it."""

from collections.abc import Callable
from typing import Any

from games.interface import Choice, Decision, Names
from games.pandemic import team_plan
from games.pandemic.board import LAST_OUTBREAK
from games.pandemic.box import Card
from games.pandemic.moves import task_of
from games.pandemic.position import View
from games.pandemic.state import Ask, Asked, State
from games.text import counted, listed


def decision(view: View[Any], ask: Ask, names: Names, own_detail: str) -> Decision:
    """Describe an open decision. `own_detail` is one game's own text for it, and adds to that of a turn."""
    task, request = task_of(view.state, ask.kind, ask.seat), view.state.request
    headline = "your turn" if ask.kind == Asked.TURN else task
    detail = own_detail or _detail(view, ask, names)
    if own_detail and ask.kind == Asked.TURN:
        detail = f"{_detail(view, ask, names)} {own_detail}"
    if request:
        task = f"say whether {names[request.seat]} may {request.wish.format(*names)}"
    return Decision(
        ask.seat,
        str(ask.serial),
        headline,
        detail,
        task,
        _quick_answers(view, ask),
        occasion="your turn" if ask.kind == Asked.TURN else "",
        lapses_to="carry-on" if ask.kind == Asked.PAUSE else "",
        secret=ask.kind == Asked.ORDER,
    )


def _quick_answers(view: View[Any], ask: Ask) -> tuple[Choice, ...]:
    match ask.kind:
        case Asked.CONSENT:
            return Choice("agree", "Agree", closes_undo=bool(view.state.steps)), Choice("refuse", "Refuse")
        case Asked.PAUSE:
            return (Choice("carry-on", "Carry on", closes_undo=True),)
        case Asked.TURN if not view.state.actions:
            return (Choice("end", "End turn", closes_undo=True),)
    return ()


def _detail(view: View[Any], ask: Ask, names: Names) -> str:
    state: State = view.state
    player = state.players[ask.seat]
    playable = (card for card in state.events_held(ask.seat) if card in state.events_open_to(ask.seat))
    events = listed(map(state.box.card_name, playable), "or")
    match ask.kind:
        case Asked.TURN:
            left = counted(state.actions, "action") if state.actions else "no actions left: end your turn to draw"
            return f"{state.box.roles[player.role].name} in {state.box.card_name(player.city)}, {left}."
        case Asked.ROLE:
            return "Each role goes to the first player who picks it."
        case Asked.DISCARD:
            instead = f" You may play {events} instead." if events else ""
            return f"You hold {counted(len(player.hand) - state.hand_limit(ask.seat), 'card')} too many.{instead}"
        case Asked.PAUSE:
            assert state.pause
            return f"The game has paused {state.pause.moment}, in case you want to play {events}."
        case Asked.CONSENT:
            assert state.request
            wish = state.request.wish.format(*("you" if seat == ask.seat else name for seat, name in enumerate(names)))
            return f"{names[state.request.seat]} wants to {wish}."
        case Asked.ORDER:
            return "Only you can see them."
    return ""


def _introduction(role: Card) -> str:
    return f"You are the {role.name}. {role.brief}."


def briefing(view: View[Any], deck: str, progress: str, introduce: Callable[[Card], str] = _introduction) -> list[str]:
    """Summarise a player's situation. `deck` names the one whose top cards they can have seen."""
    state: State = view.state
    lines = []
    if view.seat is not None:
        player = state.players[view.seat]
        if player.role:
            lines.append(introduce(state.box.roles[player.role]))
        if player.city:
            lines.append(f"Cubes in {state.box.card_name(player.city)}: {state.cube_summary(player.city) or 'none'}.")
        limit = state.hand_limit(view.seat)
        lines.append(f"Hand ({len(player.hand)} of {limit}): {state.box.hand_summary(player.hand)}.")
        held = (state.box.events[card] for card in state.events_held(view.seat))
        lines += (f"{event.name} is an Event, and costs no action. {event.brief}." for event in held)
    lines += team_plan.summary(state)
    if view.seen:
        cards = ", ".join(f"{place} {state.box.card_name(card)}" for place, card in enumerate(view.seen, 1))
        lines.append(f"Top of the {deck} deck, known only to you: {cards}.")
    lines.append(
        f"Outbreaks {state.outbreaks} of {LAST_OUTBREAK}. {progress} {counted(view.player_cards, 'Player card')} left."
    )
    return lines
