"""Playing an Event, and the effects that the games have in common."""

from collections.abc import Callable, Mapping
from typing import Any

from games.move_parser import Argument, MoveParser
from games.pandemic import mover as movers
from games.pandemic.mover import Plan, name_slot
from games.pandemic.play import Play
from games.refusals import NotNow
from games.text import listed

Mover = movers.Mover[Any]
Effects = Mapping[str, Callable[[Mover], Plan]]
"""How to read and carry out each Event."""
EVENT = "the|my event card"


def play_event(effects: Effects, mover: Mover) -> Plan:
    box = mover.box
    held = box.tidy(mover.state.events_held(mover.seat))
    named = mover.words.look(box.event_words, before=EVENT)[0]
    if named and set(named).isdisjoint(held):
        raise NotNow(f"You don't hold {listed(map(box.card_name, named), 'or')}.")
    if not held:
        raise NotNow("You hold no Event.")
    objections = {card: why_unplayable(effects, mover, card, without=card) for card in held}
    if_none = " ".join(dict.fromkeys(filter(None, objections.values())))
    card = mover.words.pick(
        event_argument(mover, "Play which Event?", lambda card: objections.get(card, "Not held."), if_none, held)
    )
    mover.hand = [other for other in mover.hand if other != card]
    plan = effects[card](mover)

    def carry_out(play: Play[Any]) -> None:
        play.spend_event(mover.seat, card)
        play.log("event", seat=mover.seat, card=card)
        plan.carry_out(play)

    return Plan(carry_out, plan.affects, f"play {box.card_name(card)} and {plan.wish}")


def event_argument(
    mover: Mover, question: str, objection: movers.Objection, if_none: str, among: list[str]
) -> Argument:
    box = mover.box
    return Argument(
        question, box.event_words, objection, if_none, lambda e: box.events[e].brief, among, EVENT, "event card"
    )


def why_unplayable(effects: Effects, mover: Mover, card: str, without: str = "") -> str | None:
    """Return why an Event cannot be played now, or None. `without` is a card to leave out of the hand."""
    if card not in mover.state.events_open_to(mover.seat):
        return f"{mover.box.card_name(card)} must wait until this epidemic is over."
    trial = mover.fresh_copy()
    trial.hand = [held for held in mover.hand if held != without]
    return MoveParser.dead_end(lambda: effects[card](trial))


def moving(mover: Mover, pawns: list[int], city: str) -> Plan:

    def carry_out(play: Play[Any]) -> None:
        for pawn in pawns:
            play.move_pawn(pawn, city)
        play.log("sent", seat=mover.seat, pawns=pawns, city=city)

    return Plan(carry_out, tuple(pawns), f"move {listed(map(name_slot, pawns))} to {mover.box.card_name(city)}")


def move_any_pawn(mover: Mover) -> Plan:
    words = mover.words
    arg = mover.someone("Whose pawn?", lambda _: None).led_by("on|for|to_move")
    own_pawn = not words.sees(arg) and (words.next_is("to", "from") or words.sees(mover.box.city_words))
    pawn = mover.seat_of(words.accept(arg, mover.player.role) if own_pawn else words.pick(arg))
    start = mover.state.players[pawn].city
    there = f"{mover.names[pawn]} is in {mover.box.card_name(start)} already."
    city = mover.destination(start, mover.far_city("To which city?", lambda city: there if city == start else None))
    return moving(mover, [pawn], city)
