"""Moving by carriage, train and ship."""

from collections.abc import Iterator

from games.move_parser import Argument
from games.pandemic import going
from games.pandemic.board import neighbours, reachable
from games.pandemic.iberia.board import CITIES, LINKED
from games.pandemic.iberia.cards import CITY_WORDS, card_name, colour_of
from games.pandemic.iberia.play import Mover, Play
from games.pandemic.mover import PAYING, TO, Plan, name_slot
from games.pandemic.routes import Leg, Network
from games.pandemic.state import Asked
from games.refusals import IllegalMove
from games.text import listed
from games.vocabulary import Vocabulary

VEHICLES = Vocabulary("vehicle", {"carriage": ("road",), "train": ("rail", "railroad"), "ship": ("boat", "sea")})


def carriage(mover: Mover) -> Plan:
    def objection(city: str) -> str | None:
        if city in LINKED[mover.here]:
            return None
        return _already_there(mover, city) or f"{card_name(city)} is not linked to {_with_links(mover.here)}"

    city = _destination(mover, mover.city("By carriage to where?", objection, among=LINKED[mover.here]))
    return _journey(mover, "carriage", city)


def train(mover: Mover) -> Plan:
    stops = _stops(mover)
    if not stops:
        raise IllegalMove(f'No railroad leaves {card_name(mover.here)}. Build one with "railroad", or go by carriage.')

    def objection(city: str) -> str | None:
        if city in stops:
            return None
        ends = listed(map(card_name, stops), most=8)
        return _already_there(mover, city) or f"The railroad reaches {ends}, but not {card_name(city)}."

    city = _destination(mover, mover.city("By train to where?", objection, among=stops))
    return _journey(mover, "train", city, passenger=_passenger(mover, "railwayman", "train"))


def ship(mover: Mover) -> Plan:
    if not CITIES[mover.here].port:
        raise IllegalMove(f"Ships sail from port to port, and {card_name(mover.here)} is not a port.")
    free = mover.player.role == "sailor"
    held = {colour_of(card) for card in mover.hand}

    def objection(city: str) -> str | None:
        port = CITIES[city]
        if not port.port:
            return f"Ships sail from port to port, and {port.name} is not a port."
        if not free and port.colour not in held and city != mover.here:
            return f"A ship to {port.name} costs a {port.colour} City card, and you hold none."
        return _already_there(mover, city)

    no_fare = "A ship costs a City card of the colour of the port you sail to, and you hold no City card."

    def cost(city: str) -> str:
        return "no card" if free else f"costs a {CITIES[city].colour} card"

    city = _destination(mover, mover.far_city("By ship to which port?", objection, no_fare, cost))
    colour, card = CITIES[city].colour, None
    if not free:
        wrong = f"A ship to {card_name(city)} costs a {colour} City card."
        card = mover.pay(lambda card: None if colour_of(card) == colour else wrong)
    elif mover.words.sees(mover.own_card(""), before=PAYING) and not mover.words.sees(
        mover.player_words, before="with the"
    ):
        raise IllegalMove(f'The Sailor pays no card. Just say "ship {city}".')
    return _journey(mover, "ship", city, card, _passenger(mover, "sailor", "ship"))


VEHICLE_MOVES = {"carriage": carriage, "train": train, "ship": ship}


class Peninsula(Network):
    """The legs of a route in Iberia. Nobody takes a passenger on one."""

    def legs_from(self, city: str, paying: bool = True) -> Iterator[Leg]:
        mover = self.mover
        yield from (Leg(f"carriage {end}", end) for end in LINKED[city])
        yield from (Leg(f"train {end}", end) for end in sorted(reachable(city, neighbours(mover.state.railroads))))
        for port in CITIES.values() if CITIES[city].port else ():
            if not port.port or port.id == city:
                continue
            if mover.player.role == "sailor":
                yield Leg(f"ship {port.id}", port.id)
                continue
            for card in mover.hand if paying else ():
                if colour_of(card) == port.colour:
                    yield Leg(f"ship {port.id} {card}", port.id, 1, card, f"ship with the {card_name(card)} card")

    def read_leg(self, way: str, mover: Mover) -> Plan:
        return VEHICLE_MOVES[way](mover)


def go(mover: Mover) -> Plan:
    """Read a journey that does not say how to travel. It never spends a card unasked."""
    mover.words.take("me|my_pawn")
    if named := mover.words.clause(("by", "via"), VEHICLES):
        mover.words.said[-1] = named[0]
        return VEHICLE_MOVES[named[0]](mover)
    if mover.state.asked_of(mover.seat) == Asked.TURN and going.needs_a_route(network := Peninsula(mover)):
        return going.read_route(network)
    stops = _stops(mover)
    sails = mover.player.role == "sailor" and CITIES[mover.here].port
    ports = [city.id for city in CITIES.values() if sails and city.port]
    mover.set_out(mover.here)
    found, length = mover.words.look(CITY_WORDS, before=TO)
    passenger = length < len(mover.words.rest)
    vehicles = [("train", train, stops), ("ship", ship, ports)]
    if passenger and sails:  # the Sailor's passenger can go only by sea
        vehicles.reverse()
    for word, means, cities in vehicles:
        if set(found) & set(cities) and (passenger or not set(found) & set(LINKED[mover.here])):
            mover.words.said[-1] = word
            return means(mover)
    if len(found) == 1 and found[0] not in (mover.here, *LINKED[mover.here]):
        by_sea = CITIES[mover.here].port and CITIES[found[0]].port
        advice = f' To pay a card and sail, say "ship {found[0]}".' if by_sea else ""
        raise IllegalMove(f"No link or railroad joins {card_name(found[0])} to {_with_links(mover.here)}{advice}")
    mover.words.said[-1] = "carriage"
    return carriage(mover)


def _destination(mover: Mover, arg: Argument) -> str:
    mover.set_out(mover.here)
    return mover.words.pick(arg.led_by(TO))


def _stops(mover: Mover) -> list[str]:
    return sorted(reachable(mover.here, neighbours(mover.state.railroads)))


def _with_links(city: str) -> str:
    return f"{card_name(city)}. A carriage goes to {listed(map(card_name, LINKED[city]), 'or')}."


def _already_there(mover: Mover, city: str) -> str | None:
    return f"You are already in {card_name(city)}." if city == mover.here else None


def _passenger(mover: Mover, role: str, vehicle: str) -> int | None:
    def objection(seat: int) -> str | None:
        if mover.player.role != role:
            return f"Only the {role.title()} takes a passenger by {vehicle}."
        if mover.state.asked_of(mover.seat) == Asked.MOBILIZE:
            return "Nobody takes a passenger during Government Mobilization."
        if seat == mover.seat:
            return "A passenger must be another player."
        if mover.state.players[seat].city != mover.here:
            return f"A passenger must start with you, and {mover.names[seat]} is not in {card_name(mover.here)}."
        return None

    arg = mover.someone("Take a passenger?", objection).led_by("with|taking|bringing")
    if mover.player.role != role and not mover.words.sees(arg):
        return None
    return mover.seat_of(mover.words.pick(arg)) if mover.words.wants(arg, "Travel alone") else None


def _journey(mover: Mover, by: str, city: str, card: str | None = None, passenger: int | None = None) -> Plan:
    seat = mover.seat
    passengers = () if passenger is None else (passenger,)

    def carry_out(play: Play) -> None:
        if card:
            play.discard(seat, card)
        for pawn in (seat, *passengers):
            play.move_pawn(pawn, city)
        play.log("went", seat=seat, by=by, city=city, card=card, passenger=passenger)

    company = listed(map(name_slot, passengers))
    return Plan(carry_out, passengers, f"take {company} by {by} to {card_name(city)}")
