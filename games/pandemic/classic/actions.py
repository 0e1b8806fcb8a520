"""The actions other than moving, with what each role adds to them."""

from games.move_parser import Argument
from games.pandemic.board import COLOURS
from games.pandemic.classic.board import CITIES, STATIONS
from games.pandemic.classic.cards import BOX, CITY_WORDS, EVENTS, card_name
from games.pandemic.classic.play import Play
from games.pandemic.classic.travel import Mover
from games.pandemic.events import event_argument
from games.pandemic.hands import cards_to_spend, curing, is_giving, sharing
from games.pandemic.mover import CUBE_FROM, IN, Plan
from games.pandemic.treating import read_amount, removing
from games.refusals import IllegalMove
from games.text import listed

CARDS_TO_CURE, SCIENTISTS_CARDS = 5, 4
MOVING_FROM = "and|by moving|move the|it research station|one from"


def cards_to_cure(role: str) -> int:
    return SCIENTISTS_CARDS if role == "scientist" else CARDS_TO_CURE


def station_to_move(mover: Mover) -> str | None:
    """Read which research station to move. One must move if all are built, and none may otherwise."""
    stations = sorted(mover.state.stations)
    if len(stations) < STATIONS:
        if mover.words.sees(CITY_WORDS, before=MOVING_FROM):
            raise IllegalMove(f"Name one city. A research station is moved only once all {STATIONS} are built.")
        return None
    question = f"All {STATIONS} research stations are built. Move which one?"
    where = f"The research stations are in {listed(map(card_name, stations))}."
    arg = mover.city_among(question, stations, where)
    return mover.words.pick(arg.led_by(MOVING_FROM))


def build(mover: Mover, free: bool = False) -> Plan:
    here, name = mover.here, card_name(mover.here)
    mover.words.take("station", before="the research")
    names_the_site = mover.words.next_is("in", "at") or len(mover.state.stations) < STATIONS
    if not mover.skip_here() and names_the_site and mover.words.sees(CITY_WORDS, before=IN):
        raise IllegalMove(f"You can build only in the city you are in, {name}.")
    if objection := mover.state.why_no_station(here):
        raise IllegalMove(objection)
    pays = not (free or mover.player.role == "operations")
    if pays and here not in mover.hand:
        raise IllegalMove(f"A research station in {name} costs the {name} card, which you don't hold.")
    if pays:
        mover.skip_payment(here)
    moved_from = station_to_move(mover)

    def carry_out(play: Play) -> None:
        if pays:
            play.discard(mover.seat, here)
        play.build_station(mover.seat, here, moved_from)

    return Plan(carry_out)


def treat(mover: Mover) -> Plan:
    amount, words, here = read_amount(mover), mover.words, mover.here
    mover.colours_after_cities()
    mover.skip_here(CUBE_FROM)
    if words.look(CITY_WORDS, exactly=True, before=CUBE_FROM)[0]:
        raise IllegalMove(f"You can treat only the city you are in, {card_name(here)}.")
    colour = mover.cube_colour(here)
    mover.skip_here("from|in|at")
    cubes = mover.state.cubes[colour][here] if mover.player.role == "medic" or colour in mover.state.cured else 1
    amount.check(mover.state.cubes_in(here), colour, cubes)
    return removing(mover, [(here, colour)] * cubes)


def _cannot_pass(mover: Mover, card: str, giver: int) -> str | None:
    if card not in CITIES:
        return "Events cannot be shared."
    if card != mover.here and mover.state.players[giver].role != "researcher":
        return f"Only the Researcher can part with a card other than {card_name(mover.here)}, the city you are in."
    return None


def _partner(mover: Mover, question: str) -> Argument:
    def objection(seat: int) -> str | None:
        if seat == mover.seat:
            return "Name another player."
        elsewhere = mover.state.players[seat].city != mover.here
        return f"You must both be in {card_name(mover.here)}, and {mover.names[seat]} is not." if elsewhere else None

    return mover.someone(question, objection, f"Nobody else is in {card_name(mover.here)} to share a card with.")


def _player_last(mover: Mover, preposition: str) -> None:
    """Turn "give Ben Lima" round, into "give Lima to Ben"."""
    words = mover.words
    if mover.sees_a_player(preposition):
        length = words.look(mover.player_words, exactly=True, before=f"{preposition} the")[1]
        player, card = words.rest[:length], words.rest[length:]
        words.rest = [*card, *(player if words.next_is(preposition) else [preposition, *player])]


def give(mover: Mover) -> Plan:
    taker = _partner(mover, "To whom?").led_by("to")
    if not taker.legal():
        raise IllegalMove(taker.if_none)
    _player_last(mover, "to")
    none = f"You can give only the card of the city you are in, and you don't hold {card_name(mover.here)}."
    card = mover.pick_card(mover.own_card("Give which card?", lambda card: _cannot_pass(mover, card, mover.seat), none))
    return sharing(mover, card, mover.seat, mover.seat_of(mover.words.pick_or_assume(taker)))


def take(mover: Mover) -> Plan:
    state, giver = mover.state, _partner(mover, "From whom?")
    if not (partners := list(map(mover.seat_of, giver.legal()))):
        raise IllegalMove(giver.if_none)
    _player_last(mover, "from")
    holders = {card: seat for seat in partners for card in BOX.tidy(state.players[seat].hand)}

    def objection(card: str) -> str | None:
        nobody = f"Nobody else in {card_name(mover.here)} holds {mover.box.card_name(card)}."
        return _cannot_pass(mover, card, holders[card]) if card in holders else nobody

    def detail(card: str) -> str:
        return f"{BOX.card_kind(card)}, {mover.names[holders[card]]}"

    none = f"You can take only the card of the city you are in, and nobody with you holds {card_name(mover.here)}."
    card = mover.pick_card(mover.card("Take which card?", objection, none, detail, holders))
    holds = f"It is {mover.names[holders[card]]} who holds {card_name(card)}."
    holder = mover.someone("From whom?", lambda seat: None if seat == holders[card] else holds)
    mover.words.pick_or_assume(holder.led_by("from"))
    return sharing(mover, card, holders[card], mover.seat)


def share(mover: Mover) -> Plan:
    """Read "share" as a give or a take, for a typist who does not say which."""
    _player_last(mover, "with")
    named = [] if mover.sees_a_player("with") else mover.words.look(mover.own_card(""))[0]
    return give(mover) if is_giving(mover, any(card in mover.hand for card in named or [mover.here])) else take(mover)


def cure(mover: Mover) -> Plan:
    state, needed, hand = mover.state, cards_to_cure(mover.player.role), BOX.by_colour(mover.hand)
    if mover.here not in state.stations:
        where = listed(map(card_name, state.stations))
        raise IllegalMove(
            f"A cure is discovered at a research station, and {card_name(mover.here)} has none. Try {where}."
        )
    likeliest = max(COLOURS, key=lambda colour: (colour not in state.cured, len(hand.get(colour, ()))))
    colour = mover.named_disease() or likeliest
    mover.skip_here(bare=False)
    if colour in state.cured:
        raise IllegalMove(f"The {colour} disease is already cured.")
    if len(held := hand.get(colour, [])) < needed:
        raise IllegalMove(f"A cure takes {needed} City cards of its colour, and you hold {len(held)} {colour}.")
    return curing(mover, colour, cards_to_spend(mover, colour, held, needed), "cured")


def store(mover: Mover) -> Plan:
    if mover.state.stored:
        raise IllegalMove(f"You have already stored {card_name(mover.state.stored)}, and may store only one Event.")
    pile = [card for card in BOX.tidy(mover.state.player_discards) if card in EVENTS]

    def objection(card: str) -> str | None:
        return None if card in pile else f"{card_name(card)} is not in the discard pile."

    card = mover.words.pick(
        event_argument(mover, "Store which Event?", objection, "The discard pile has no Event.", pile)
    )

    def carry_out(play: Play) -> None:
        play.state.player_discards.remove(card)
        play.state.stored = card
        play.log("stored", seat=mover.seat, card=card)

    return Plan(carry_out)
