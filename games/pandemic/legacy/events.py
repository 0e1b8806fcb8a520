"""Reads and plays funded and unfunded Events."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from games.move_parser import MoveParser
from games.pandemic.classic.board import CITIES
from games.pandemic.classic.cards import card_name
from games.pandemic.classic.events import EFFECTS
from games.pandemic.events import Effects
from games.pandemic.legacy.base_play import BasePlay
from games.pandemic.legacy.story.format import Event
from games.pandemic.legacy.travel import Mover
from games.pandemic.legacy.unlocked import Unlocked
from games.pandemic.mover import CUBE_FROM, PAYING, Plan
from games.pandemic.state import Asked
from games.pandemic.treating import removing
from games.refusals import IllegalMove

CLASSIC = {
    "airlift": "airlift",
    "forecast": "forecast",
    "grant": "government-grant",
    "quiet night": "one-quiet-night",
    "resilience": "resilient-population",
}


def _gaining(mover: Mover, cards: list[str], actions: int) -> Plan:
    def carry_out(play: BasePlay) -> None:
        play.pay(mover.seat, cards)
        play.state.actions += actions
        play.log("gained", player=play.state.active, actions=actions)

    return Plan(carry_out)


def _require_action_phase(mover: Mover) -> None:
    if all(ask.kind != Asked.TURN for ask in mover.state.asks):
        raise IllegalMove("Actions can be gained only until the active player ends their turn.")


def _actions(count: int, mover: Mover) -> Plan:
    _require_action_phase(mover)
    return _gaining(mover, [], count)


def _cards_for_actions(count: int, mover: Mover) -> Plan:
    _require_action_phase(mover)
    none = "You hold no City card to discard."
    cards: list[str] = []
    while len(cards) < count:
        arg = mover.own_card("Discard which card?", lambda card: None if card in CITIES else none, none)
        arg = arg.led_by("and" if cards else PAYING)
        if cards and not mover.words.wants(arg, "No more"):
            break
        cards.append(mover.words.pick(arg))
        mover.hand.remove(cards[-1])
    return _gaining(mover, cards, len(cards))


def _remove_cubes(count: int, mover: Mover) -> Plan:
    def objection(city: str) -> str | None:
        return None if mover.cubes_besides(city, cubes) else f"{card_name(city)} has no cubes to remove."

    cubes: list[tuple[str, str]] = []
    arg = mover.city("Remove a cube from which city?", objection, "There are no cubes on the board.")
    arg = arg.led_by(f"and {CUBE_FROM}")
    mover.colours_after_cities()
    while len(cubes) < count and (not cubes or mover.words.wants(arg, "No more")):
        city = mover.words.pick(arg)
        cubes.append((city, mover.cube_colour(city, cubes)))
    return removing(mover, cubes)


def _cards_for_cubes(count: int, mover: Mover) -> Plan:
    def cities_with(card: str) -> list[str]:
        colour = mover.box.colour_of(card)
        return [city for city in CITIES if colour in mover.cubes_besides(city, cubes)]

    def no_cube(city: str) -> str | None:
        colour = CITIES[cards[-1]].colour
        lacking = f"{card_name(city)} has no {mover.box.disease(colour)} cube."
        return None if colour in mover.cubes_besides(city, cubes) else lacking

    none = "You need another City card to discard, of a colour that has cubes on the board."
    cards: list[str] = []
    cubes: list[tuple[str, str]] = []
    while len(cards) < count:
        arg = mover.own_card("Discard which card?", lambda card: None if cities_with(card) else none, none)
        arg = arg.led_by(f"and {PAYING}")
        if cards and not mover.words.wants(arg, "No more"):
            break
        cards.append(mover.words.pick(arg))
        mover.hand.remove(cards[-1])
        where = mover.city("Remove a cube from which city?", no_cube).led_by(f"for|to_remove {CUBE_FROM}")
        cubes.append((mover.pick_city(where), CITIES[cards[-1]].colour))
    return Plan(lambda play: play.pay(mover.seat, cards)).then(removing(mover, cubes).carry_out)


def _calm(count: int, mover: Mover) -> Plan:
    def objection(city: str) -> str | None:
        return None if mover.state.panic(city) else f"{card_name(city)} has no panic to calm."

    arg = mover.city("Calm which city?", objection, "No city has any panic.")
    city = mover.pick_city(replace(arg, detail=lambda city: f"panic {mover.state.panic(city)}", before="in|at|on|for"))
    return Plan(lambda play: play.change_panic(city, -count))


def _recover(_: int, mover: Mover) -> Plan:
    pile = mover.box.tidy(card for card in mover.state.player_discards if card in CITIES)

    def objection(card: str) -> str | None:
        return None if card in pile else f"The {card_name(card)} card is not in the discard pile."

    arg = mover.city("Take which card?", objection, "The discard pile has no City card.", pile)
    card = mover.words.pick(replace(arg, detail=mover.box.card_kind, before="for|on the", after="card"))
    return Plan(lambda play: play.recover(mover.seat, card))


OWN: dict[str, Callable[[int, Mover], Plan]] = {
    "actions": _actions,
    "cards for actions": _cards_for_actions,
    "remove cubes": _remove_cubes,
    "cards for cubes": _cards_for_cubes,
    "calm": _calm,
    "recover": _recover,
}


def _effect(event: Event, mover: Mover) -> Plan:
    return EFFECTS[CLASSIC[event.does]](mover) if event.does in CLASSIC else OWN[event.does](event.count, mover)


def _stickered_card(word: str, event: Event, mover: Mover) -> list[str]:
    """Read which City card an unfunded Event is played from. Only a player who holds several must say."""
    cards, words = mover.state.cards_bearing(mover.seat, word), mover.words

    def objection(card: str) -> str | None:
        if card not in cards:
            return f"That card has no {event.name} sticker."
        trial = mover.fresh_copy()
        trial.hand.remove(card)
        return MoveParser.dead_end(lambda: _effect(event, trial))

    if len(cards) > 1:
        arg = mover.own_card("Play it from which card?", objection, objection(cards[0]) or "")
        cards = [words.pick(arg.led_by("with|using|from"))]
    elif words.next_is("with", "using"):
        mover.skip_payment(cards[0])
    mover.hand.remove(cards[0])
    return cards


def _read(word: str, event: Event, mover: Mover) -> Plan:
    spent = _stickered_card(word, event, mover) if event.stickers else []
    plan = _effect(event, mover)

    def carry_out(play: BasePlay) -> None:
        play.pay(mover.seat, spent)
        if event.does == "forecast":
            play.state.looked = 0  # or a lookout would see the new order
        plan.carry_out(play)

    return replace(plan, carry_out=carry_out)


def effects_in(unlocked: Unlocked) -> Effects:
    return {word: partial(_read, word, unlocked.lookup(Event, word)) for word in unlocked.box.events}
