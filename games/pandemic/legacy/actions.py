"""The standard actions other than moving, as changed by scars, upgrades, mutations and the story's rules."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from games.move_parser import Argument
from games.pandemic.board import COLOURS, FULL_CITY
from games.pandemic.classic import actions as classic
from games.pandemic.classic.cards import card_name
from games.pandemic.hands import cards_to_spend, curing
from games.pandemic.legacy.board import SUPPRESSED
from games.pandemic.legacy.state import State
from games.pandemic.legacy.story.format import Scar
from games.pandemic.legacy.travel import Mover, why_unaffordable
from games.pandemic.mover import CUBE_FROM, Plan
from games.pandemic.state import Asked
from games.pandemic.treating import read_amount, removing
from games.refusals import IllegalMove
from games.vocabulary import Vocabulary

SHARED = "share"
"""Stands in `State.used` for the free share of a card."""


def cubes_treated(state: State, seat: int, colour: str, there: int, cured: bool) -> int:
    everything = cured or state.players[seat].role == "medic" or state.mutation(colour) >= SUPPRESSED
    spared = not cured and colour in state.unlocked.lingers
    return min(there if everything else 1, there - spared)


def _treating(mover: Mover, city: str, colour: str) -> tuple[int, int]:
    """Return how many cubes a Treat would remove, and how many actions it would cost."""
    state, there = mover.state, mover.state.cubes[colour][city]
    cubes = cubes_treated(state, mover.seat, colour, there, colour in state.cured)
    return cubes, 1 + (there == FULL_CITY and state.traits(mover.seat).slow_treat)


def _why_untreatable(mover: Mover, city: str, colour: str) -> str | None:
    if city not in mover.state.cubes[colour]:
        return f"{card_name(city)} has no {mover.box.disease(colour)} cube to remove."
    cubes, actions = _treating(mover, city, colour)
    if not cubes:
        return f"A city's last {mover.box.disease(colour)} cube cannot be treated until that disease is cured."
    return why_unaffordable(mover, actions, "Treating three cubes")


def _city_to_treat(mover: Mover) -> str:
    words, here = mover.words, mover.here

    def objection(city: str) -> str | None:
        if city != here and not (nearby and city in mover.box.linked[here]):
            linked = ", and those linked to it" if nearby else ""
            return f"You can treat only the city you are in, {card_name(here)}{linked}."
        whys = [_why_untreatable(mover, city, colour) for colour in mover.state.cubes_in(city)]
        return None if not all(whys) else next(iter(whys), f"{card_name(city)} has no cubes to remove.")

    nearby = mover.state.traits(mover.seat).treats_nearby
    arg = mover.city("Treat which city?", objection, objection(here) or "", [here, *mover.box.linked[here]])
    arg = arg.led_by(CUBE_FROM)
    mover.colours_after_cities(bare=True)
    named = words.sees(arg) and not words.look(mover.box.colour_words, exactly=True)[0]
    if words.take_last("here|in_here|from_here") or not (named or (nearby and (words.for_menu or objection(here)))):
        words.accept(arg, here)
    else:
        mover.pick_city(arg)
    return words.said[-1] if nearby else words.said.pop()


def treat(mover: Mover) -> Plan:
    amount, city = read_amount(mover), _city_to_treat(mover)
    cubes_there = mover.state.cubes_in(city)
    which = Argument(
        f"Which colour in {card_name(city)}?",
        mover.box.colour_words,
        lambda colour: _why_untreatable(mover, city, colour),
        detail=lambda colour: f"{cubes_there[colour]} there",
    )
    colour = mover.pick_colour(which)
    if city == mover.here:
        mover.skip_here("from|in|at")
    cubes, actions = _treating(mover, city, colour)
    amount.check(cubes_there, colour, cubes)
    return removing(mover, [(city, colour)] * cubes, actions)


def build(mover: Any) -> Plan:
    """Read a Build. A Surveyor who holds the card is asked whether to use up the free station."""
    state, role = mover.state, mover.player.role
    free = state.traits(mover.seat).free_station and role not in state.surveyed
    if free and mover.here in mover.hand and not state.why_no_station(mover.here):
        ways = Vocabulary("way to pay", {"free": ("For no card, once a game",), "spend": ("Spend the card",)})
        free = mover.words.pick(Argument("How will you pay?", ways, before="for")) == "free"
    elif free:
        mover.words.take("free", before="for")
        mover.words.take_last("free|for_free")
    plan = classic.build(mover, free)
    return plan.then(lambda play: play.state.surveyed.append(role)) if free else plan


def can_share_free(mover: Mover) -> bool:
    state = mover.state
    return state.asked_of(mover.seat) == Asked.TURN and state.traits(mover.seat).free_share and SHARED not in state.used


def sharing(read: Callable[[Any], Plan], mover: Mover) -> Plan:
    """Read a give, take or share with `read`, and charge what this character pays for it."""
    free = can_share_free(mover)
    actions = 0 if free else 1 + mover.state.traits(mover.seat).slow_share
    if objection := why_unaffordable(mover, actions, "Sharing a card"):
        raise IllegalMove(objection)
    plan = replace(read(mover), actions=actions)
    return plan.then(lambda play: play.state.used.append(SHARED)) if free else plan


def can_cure_free(mover: Mover) -> bool:
    return mover.state.at_rest and bool(mover.state.free_cures(mover.seat))


def cure(mover: Mover) -> Plan:
    state, seat, words, hand = mover.state, mover.seat, mover.words, mover.box.by_colour(mover.hand)
    free, acting = state.free_cures(seat), state.asked_of(seat) == Asked.TURN and state.actions > 0

    def objection(colour: str) -> str | None:
        costly = not acting and colour not in free
        return state.why_no_cure(seat, colour) or (
            "That cure costs an action, which you don't have now." if costly else None
        )

    likeliest = max(COLOURS, key=lambda colour: (colour not in state.cured, len(hand.get(colour, ()))))
    arg = Argument("Which disease?", mover.box.colour_words, objection, objection(likeliest) or "")
    if named := mover.named_disease():
        colour = words.accept(arg, named)
    else:
        colour = words.accept(arg, legal[0]) if len(legal := arg.legal()) == 1 else words.pick(arg)
    mover.skip_here(bare=False)
    cards = cards_to_spend(mover, colour, hand[colour], state.cards_to_cure(seat, colour))
    return replace(curing(mover, colour, cards, "cured", last_wins=False), aside=colour in free)


def scar(mover: Mover) -> Plan:
    scars, lacking = mover.state.unlocked.every(Scar), mover.state.scars_open_to(mover.seat)
    arg = Argument(
        "Which scar?",
        Vocabulary("scar", {word: (one.name,) for word, one in scars.items()}),
        lambda word: None if word in lacking else "Your character has that scar already.",
        detail=lambda word: scars[word].brief,
    )
    chosen = mover.words.pick(arg)
    return Plan(lambda play: play.scar(mover.seat, chosen))
