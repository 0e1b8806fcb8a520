"""The actions other than moving, with what each role adds to them."""

from games.pandemic.board import COLOURS
from games.pandemic.classic.board import CITIES, STATIONS
from games.pandemic.classic.cards import BOX, CITY_WORDS, COLOUR_WORDS, EVENTS, card_name
from games.pandemic.classic.play import Play
from games.pandemic.classic.travel import Mover
from games.pandemic.events import event_blank
from games.pandemic.hands import cards_to_spend, curing, sharing
from games.pandemic.mover import Plan
from games.prose import listed
from games.reader import Blank
from games.refusals import IllegalMove

CARDS_TO_CURE, SCIENTISTS_CARDS = 5, 4


def cards_to_cure(role: str) -> int:
    return SCIENTISTS_CARDS if role == "scientist" else CARDS_TO_CURE


def station_to_move(mover: Mover) -> str | None:
    """One must move if all are built, and none may otherwise."""
    stations = sorted(mover.state.stations)
    if len(stations) < STATIONS:
        if mover.words.sees(CITY_WORDS):
            raise IllegalMove(f"Name one city. A research station is moved only once all {STATIONS} are built.")
        return None
    mover.words.drop("moving", "move")
    question = f"All {STATIONS} research stations are built. Move which one?"
    where = f"The research stations are in {listed(map(card_name, stations))}."
    return mover.words.pick(mover.city(question, lambda city: None if city in stations else where, among=stations))


def build(mover: Mover, free: bool = False) -> Plan:
    here, name = mover.here, card_name(mover.here)
    if not mover.words.skip(CITY_WORDS, here) and mover.words.sees(CITY_WORDS) and len(mover.state.stations) < STATIONS:
        raise IllegalMove(f"You can build only in the city you are in, {name}.")
    if objection := mover.state.why_no_station(here):
        raise IllegalMove(objection)
    pays = not (free or mover.player.role == "operations")
    if pays and here not in mover.hand:
        raise IllegalMove(f"A research station in {name} costs the {name} card, which you don't hold.")
    moved_from = station_to_move(mover)

    def carry_out(play: Play) -> None:
        if pays:
            play.discard(mover.seat, here)
        play.build_station(mover.seat, here, moved_from)

    return Plan(carry_out)


def colour_to_treat(mover: Mover) -> str:
    words, here = mover.words, mover.here
    mover.colours_after_cities()
    words.skip(CITY_WORDS, here)
    if words.look(CITY_WORDS, exactly=True)[0]:
        raise IllegalMove(f"You can treat only the city you are in, {card_name(here)}.")
    colour = mover.cube_colour(here)
    words.skip(CITY_WORDS, here)
    return colour


def treat(mover: Mover) -> Plan:
    everything, here = mover.words.drop("all"), mover.here
    colour = colour_to_treat(mover)
    cubes = mover.state.cubes[colour][here] if mover.player.role == "medic" or colour in mover.state.cured else 1

    if everything and cubes < mover.state.cubes[colour][here]:
        raise IllegalMove('Each "treat" removes one cube, unless its colour is cured. Put ; between them.')

    def carry_out(play: Play) -> None:
        for _ in range(cubes):
            play.remove_cube(mover.seat, here, colour)

    return Plan(carry_out)


def _cannot_pass(mover: Mover, card: str, giver: int) -> str | None:
    if card not in CITIES:
        return "Events cannot be shared."
    if card != mover.here and mover.state.players[giver].role != "researcher":
        return f"Only the Researcher can part with a card other than {card_name(mover.here)}, the city you are in."
    return None


def _partner(mover: Mover, question: str) -> Blank:
    def objection(seat: int) -> str | None:
        if seat == mover.seat:
            return "Name another player."
        elsewhere = mover.state.players[seat].city != mover.here
        return f"You must both be in {card_name(mover.here)}, and {mover.names[seat]} is not." if elsewhere else None

    return mover.someone(question, objection, f"Nobody else is in {card_name(mover.here)} to share a card with.")


def _player_last(mover: Mover) -> None:
    """Turn "give Ben Lima" round."""
    if mover.sees_a_player:
        rest, length = mover.words.rest, mover.words.look(mover.player_words, exactly=True)[1]
        mover.words.rest = [*rest[length:], "to", *rest[:length]]


def _card(mover: Mover, blank: Blank) -> str:
    """A player's name must not be read as the start of a city's."""
    legal = blank.legal()
    if not mover.sees_a_player:
        return mover.words.pick_or_assume(blank)
    if len(legal) != 1:
        raise mover.words.asking(blank)
    return mover.words.accept(blank, legal[0])


def give(mover: Mover) -> Plan:
    taker = _partner(mover, "To whom?")
    if not taker.legal():
        raise IllegalMove(taker.if_none)
    _player_last(mover)
    none = f"You can give only the card of the city you are in, and you don't hold {card_name(mover.here)}."
    card = _card(mover, mover.own_card("Give which card?", lambda card: _cannot_pass(mover, card, mover.seat), none))
    return sharing(mover, card, mover.seat, mover.seat_of(mover.words.pick_or_assume(taker)))


def take(mover: Mover) -> Plan:
    state, giver = mover.state, _partner(mover, "From whom?")
    if not (partners := list(map(mover.seat_of, giver.legal()))):
        raise IllegalMove(giver.if_none)
    _player_last(mover)
    holders = {card: seat for seat in partners for card in BOX.tidy(state.players[seat].hand)}

    def objection(card: str) -> str | None:
        nobody = f"Nobody else in {card_name(mover.here)} holds {mover.box.card_name(card)}."
        return _cannot_pass(mover, card, holders[card]) if card in holders else nobody

    def detail(card: str) -> str:
        return f"{BOX.card_kind(card)}, {mover.names[holders[card]]}"

    none = f"You can take only the card of the city you are in, and nobody with you holds {card_name(mover.here)}."
    card = _card(mover, Blank("Take which card?", mover.box.card_words, objection, none, detail, holders))
    holds = f"It is {mover.names[holders[card]]} who holds {card_name(card)}."
    mover.words.pick_or_assume(mover.someone("From whom?", lambda seat: None if seat == holders[card] else holds))
    return sharing(mover, card, holders[card], mover.seat)


def share(mover: Mover) -> Plan:
    """For a typist who does not say which way."""
    _player_last(mover)
    named = [] if mover.sees_a_player else mover.words.look(CITY_WORDS)[0]
    giving = any(card in mover.hand for card in named or [mover.here])
    mover.words.said[-1] = "give" if giving else "take"
    return give(mover) if giving else take(mover)


def cure(mover: Mover) -> Plan:
    state, needed, hand = mover.state, cards_to_cure(mover.player.role), BOX.by_colour(mover.hand)
    if mover.here not in state.stations:
        where = listed(map(card_name, state.stations))
        raise IllegalMove(
            f"A cure is discovered at a research station, and {card_name(mover.here)} has none. Try {where}."
        )
    colour = max(COLOURS, key=lambda colour: (colour not in state.cured, len(hand.get(colour, ()))))
    if mover.words.look(COLOUR_WORDS, exactly=True)[0]:
        colour = mover.words.pick(Blank("Which disease?", COLOUR_WORDS))
        mover.words.said.pop()
    if mover.words.next_is("in", "at"):
        mover.words.skip(CITY_WORDS, mover.here)
    if colour in state.cured:
        raise IllegalMove(f"The {colour} disease is already cured.")
    if len(held := hand.get(colour, [])) < needed:
        raise IllegalMove(f"A cure takes {needed} City cards of its colour, and you hold {len(held)} {colour}.")
    return curing(mover, colour, cards_to_spend(mover, colour, held, needed), "cured")


def store(mover: Mover) -> Plan:
    if mover.state.stored:
        raise IllegalMove(f"You store {card_name(mover.state.stored)} already, and may store only one Event.")
    pile = [card for card in BOX.tidy(mover.state.player_discards) if card in EVENTS]

    def objection(card: str) -> str | None:
        return None if card in pile else f"{card_name(card)} is not in the discard pile."

    card = mover.words.pick(event_blank(mover, "Store which Event?", objection, "The discard pile has no Event.", pile))

    def carry_out(play: Play) -> None:
        play.state.player_discards.remove(card)
        play.state.stored = card
        play.tell("stored", seat=mover.seat, card=card)

    return Plan(carry_out)
