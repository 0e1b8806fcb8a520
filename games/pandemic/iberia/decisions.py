"""Telling a player what they must decide, and what they need to know for it."""

from games.interface import Choice, Decision, Names
from games.pandemic.board import LAST_OUTBREAK
from games.pandemic.decks import HAND_LIMIT
from games.pandemic.iberia.answers import spread_of, starting_cities
from games.pandemic.iberia.board import CITIES
from games.pandemic.iberia.cards import EVENTS, ROLES, by_colour, card_name
from games.pandemic.iberia.mover import cube_summary
from games.pandemic.iberia.moves import TASKS
from games.pandemic.iberia.position import View
from games.pandemic.iberia.state import Ask, Asked
from games.prose import counted, listed


def decision(view: View, ask: Ask, names: Names) -> Decision:
    headline = "your turn" if ask.kind == Asked.TURN else TASKS[ask.kind]
    detail = _detail(view, ask, names)
    task, request = TASKS[ask.kind], view.state.request
    if request:
        task = f"say whether {names[request.seat]} may {request.wish.format(*names)}"
    return Decision(ask.seat, str(ask.serial), headline, detail, task, _quick_answers(view, ask))


def _quick_answers(view: View, ask: Ask) -> tuple[Choice, ...]:
    match ask.kind:
        case Asked.CONSENT:
            return Choice("agree", "Agree", closes_undo=bool(view.state.steps)), Choice("refuse", "Refuse")
        case Asked.PAUSE:
            return (Choice("carry-on", "Carry on", closes_undo=True),)
        case Asked.TURN if not view.state.actions:
            return (Choice("end", "End turn", closes_undo=True),)
    return ()


def _detail(view: View, ask: Ask, names: Names) -> str:
    state = view.state
    player = state.players[ask.seat]
    events = listed(card_name(card) for card in player.hand if card in EVENTS)
    match ask.kind:
        case Asked.TURN:
            left = counted(state.actions, "action") if state.actions else "no actions left: end your turn to draw"
            return f"{ROLES[player.role].name} in {card_name(player.city)}, {left}."
        case Asked.START:
            cities = starting_cities(state, ask.seat)
            where = "anywhere" if len(cities) == len(CITIES) else f"in {listed(map(card_name, cities), 'or')}"
            return f"You are the {ROLES[player.role].name}, and may start {where}."
        case Asked.ROLE:
            return "First come, first served."
        case Asked.PREVENT:
            return f"It goes in a region beside {card_name(player.city)}."
        case Asked.MOBILIZE:
            return f"Government Mobilization lets you leave {card_name(player.city)} for no action."
        case Asked.DISCARD:
            instead = f" You may play {events} instead." if events else ""
            return f"You hold {len(player.hand) - HAND_LIMIT} too many.{instead}"
        case Asked.PAUSE:
            assert state.pause
            return f"Play has stopped {state.pause.moment}, as you hold {events}."
        case Asked.CONSENT:
            assert state.request
            wish = state.request.wish.format(*("you" if seat == ask.seat else name for seat, name in enumerate(names)))
            return f"{names[state.request.seat]} wants to {wish}."
        case Asked.ORDER:
            return "Only you can see them."
        case Asked.ABSORB:
            spread = spread_of(state)
            return f"Cubes of {spread.colour} are due in {listed(map(card_name, dict.fromkeys(spread.due)))}."
        case Asked.OUTBREAK:
            return f"{listed(map(card_name, spread_of(state).waiting))} may draw on the same tokens."


def hand_summary(cards: list[str]) -> str:
    groups = by_colour(cards).items()
    return "; ".join(f"{', '.join(map(card_name, group))} ({kind})" for kind, group in groups) or "no cards"


def briefing(view: View) -> list[str]:
    state = view.state
    lines = []
    if view.seat is not None:
        player = state.players[view.seat]
        if player.role:
            lines.append(f"{ROLES[player.role].name}: {ROLES[player.role].brief}.")
        if player.city:
            lines.append(f"Cubes in {card_name(player.city)}: {cube_summary(state, player.city) or 'none'}.")
        lines.append(f"Hand ({len(player.hand)} of {HAND_LIMIT}): {hand_summary(player.hand)}.")
    if view.seen:
        cards = ", ".join(f"{place} {card_name(card)}" for place, card in enumerate(view.seen, 1))
        lines.append(f"Top of the Player deck, known only to you: {cards}.")
    lines.append(
        f"Outbreaks {state.outbreaks} of {LAST_OUTBREAK}. Researched: {listed(state.researched) or 'none'}. "
        f"{counted(view.player_cards, 'Player card')} left."
    )
    return lines
