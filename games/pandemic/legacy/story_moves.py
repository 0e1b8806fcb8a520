"""The moves that a story's rules can bring: its own actions, structures and cargo."""

from games.move_parser import Argument
from games.pandemic.classic.board import CITIES
from games.pandemic.classic.cards import card_name
from games.pandemic.legacy.base_play import BasePlay
from games.pandemic.legacy.state import State
from games.pandemic.legacy.story.format import STATION, Action
from games.pandemic.legacy.travel import Mover
from games.pandemic.mover import Plan, name_slot
from games.refusals import IllegalMove
from games.text import listed
from games.vocabulary import Vocabulary


def _is_free(mover: Mover, costs: str) -> bool:
    return costs == "nothing" or mover.state.traits(mover.seat).resourceful


def _payment(mover: Mover, costs: str, label: str) -> list[str]:
    mover.skip_here(bare=False)
    if _is_free(mover, costs):
        return []
    here = CITIES[mover.here]
    price, fitting = {
        "city card": (f"the {here.name} card", [here.id]),
        "colour card": (f"a {here.colour} card", [city.id for city in CITIES.values() if city.colour == here.colour]),
        "any card": ("a City card", list(CITIES)),
    }[costs]
    cost = f"{label} here costs {price}"
    card = mover.pay(lambda card: None if card in fitting else f"{cost}.", f"{cost}, which you don't hold.")
    mover.hand.remove(card)
    return [card]


def build(word: str, mover: Mover) -> Plan:
    structure, here = mover.state.unlocked.structures[word], mover.here
    if here in (built := mover.state.cities_with(word)):
        raise IllegalMove(f"{card_name(here)} has its {structure.name} already.")
    if len(built) >= structure.supply:
        raise IllegalMove(f"No {structure.name} is left to build: there are only {structure.supply}.")
    paid = _payment(mover, structure.costs, f"A {structure.name}")

    def carry_out(play: BasePlay) -> None:
        play.place(word, here)
        play.mark("built", here)
        play.log("built", seat=mover.seat, what=structure.name, city=here)
        play.pay(mover.seat, paid)

    return Plan(carry_out)


def places_for(state: State, action: Action, turns_on: int = 0) -> list[str]:
    cities = state.cities_with(action.at, turns_on) if action.at else CITIES
    return [city for city in cities if city in (action.cities or CITIES)]


def _why_not(mover: Mover, word: str, action: Action) -> str | None:
    state, here, name = mover.state, mover.here, card_name(mover.here)
    if here not in (places := places_for(state, action)):
        cities = listed(map(card_name, places), "or")
        if not action.at:
            return f"{action.name} can be done only in {cities}."
        where = f"in {cities}" if cities else "and there is none to use yet"
        return f"{action.name} can be done only at the {state.unlocked.name(action.at)}, {where}."
    if action.once == "a city" and here in state.deeds.get(word, ()):
        return f"That has been done in {name} already."
    if action.once == "a turn" and word in state.used:
        return "That can be done only once a turn."
    match action.does:
        case "calm" if not state.panic(here):
            return f"{name} has no panic to calm."
        case "recover" if here not in state.player_discards:
            return f"The {name} card is not in the discard pile."
        case "send" if sum(card in CITIES for card in mover.hand) <= (not _is_free(mover, action.costs)):
            return "You hold no City card to send."
    return None


def act(word: str, mover: Mover) -> Plan:
    action, seat, here, words = mover.state.unlocked.actions[word], mover.seat, mover.here, mover.words
    if objection := _why_not(mover, word, action):
        raise IllegalMove(objection)
    paid = _payment(mover, action.costs, action.name)
    card, taker = "", seat
    if action.does == "send":
        sendable = mover.own_card("Send which card?", lambda c: None if c in CITIES else "Events cannot be sent.")
        card = words.pick(sendable)
        others = mover.someone("To whom?", lambda other: "Name another player." if other == seat else None)
        taker = mover.seat_of(words.pick_or_assume(others.led_by("to")))

    def carry_out(play: BasePlay) -> None:
        state = play.state
        state.deeds[word] = sorted({*state.deeds.get(word, ()), here})
        state.used.append(word)
        play.log("acted", seat=seat, what=action.name, city=here)
        play.pay(seat, paid)
        match action.does:
            case "calm":
                play.change_panic(here, -1)
            case "sweep":
                play.remove_cubes([here, *state.box.linked[here]], action.name)
            case "recover":
                play.recover(seat, here)
            case "send":
                play.hand_over(seat, [card], seat, taker)

    return Plan(carry_out, (taker,), f"send {card_name(card)} to {name_slot(taker)}" if card else "")


def load(mover: Mover) -> Plan:
    state, here = mover.state, mover.here
    if carried := state.carried[mover.seat]:
        raise IllegalMove(f"You carry {state.unlocked.name(carried)} already, and have room for no more.")
    none = f"There is nothing to load in {card_name(here)}."
    kinds = Vocabulary("cargo", {word: (cargo.name,) for word, cargo in state.unlocked.cargo.items()})
    word = mover.words.pick_or_assume(
        Argument("Load what?", kinds, lambda w: None if here in state.waiting[w] else none, none, before="a|the")
    )
    mover.skip_here("in|at|from")

    def carry_out(play: BasePlay) -> None:
        play.state.waiting[word].remove(here)
        play.state.carried[mover.seat] = word
        play.log("loaded", seat=mover.seat, what=state.unlocked.name(word), city=here)

    return Plan(carry_out)


def destinations(state: State, cargo: str) -> list[str]:
    return list(
        state.unlocked.cargo[cargo].to or dict.fromkeys([*state.cities_with(STATION), *state.cities_with_power("lab")])
    )


def deliver(mover: Mover) -> Plan:
    state = mover.state
    if not (word := state.carried[mover.seat]):
        raise IllegalMove("You carry nothing to deliver.")
    name = state.unlocked.name(word)
    mover.words.skip(Vocabulary("cargo", {word: (name,)}), before="the|my")
    mover.skip_here("in|at|to")
    if mover.here not in (cities := destinations(state, word)):
        raise IllegalMove(f"{name} must go to {listed(map(card_name, cities), 'or') or 'a research station'}.")

    def carry_out(play: BasePlay) -> None:
        play.state.carried[mover.seat] = ""
        play.state.delivered.append(word)
        play.log("delivered", seat=mover.seat, what=name, city=mover.here)

    return Plan(carry_out)
