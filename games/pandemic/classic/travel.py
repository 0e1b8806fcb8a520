"""Moving a pawn: the four ways that anyone can, and those of the Dispatcher and the Operations Expert."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from games.move_parser import Argument
from games.pandemic import going
from games.pandemic import mover as movers
from games.pandemic.classic.board import CITIES
from games.pandemic.classic.cards import CITY_WORDS, card_name
from games.pandemic.classic.play import Play
from games.pandemic.classic.state import State
from games.pandemic.mover import Plan, name_slot
from games.pandemic.routes import Leg, Network
from games.refusals import Ambiguous, IllegalMove
from games.text import counted, listed
from games.vocabulary import Vocabulary

Mover = movers.Mover[State]

WAYS = {
    "drive": ("Drive or ferry", "ferry", "walk"),
    "direct": ("Direct flight", "fly direct", "take a direct flight"),
    "charter": ("Charter flight", "charter a flight", "take a charter flight"),
    "shuttle": ("Shuttle flight", "take the shuttle", "take a shuttle flight"),
    "join": ("Join another pawn", "meet"),
}
WAY_WORDS = Vocabulary("way of moving", WAYS)
DISPATCHED_WAYS = Vocabulary("way of moving", {"go": ("Quickest way",), **WAYS})
BY_WAY = "by|via|on|with|to a|the"
FREE_WAYS = ("drive", "shuttle", "join")


@dataclass(frozen=True)
class Journey:
    """The rules for moving one pawn, paid for by whoever is moving it."""

    mover: Mover
    pawn: int
    supposed_start: str = ""
    """Where the pawn would be by then, for a later leg of a route."""

    @property
    def start(self) -> str:
        return self.supposed_start or self.mover.state.players[self.pawn].city

    def cannot_set_out(self, way: str) -> str | None:
        mover, start = self.mover, card_name(self.start)
        match way:
            case "direct" if not any(card in CITIES and card != self.start for card in mover.hand):
                return "A direct flight costs the card of the city you fly to, and you hold none to fly to."
            case "charter" if self.start not in mover.hand:
                return f"A charter flight from {start} costs the {start} card, which you don't hold."
            case "shuttle" if self.start not in mover.state.shuttle_stops:
                return f"A shuttle flies between research stations, and {start} has none."
            case "shuttle" if len(mover.state.shuttle_stops) < 2:
                return f"A shuttle flies between research stations, and {start} has the only one."
            case "join" if mover.player.role != "dispatcher":
                return "Only the Dispatcher can send a pawn to join another."
            case "join" if all(player.city == self.start for player in mover.state.players):
                return f"Every pawn is in {start} already."
        return None

    def objection(self, way: str, city: str) -> str | None:
        return self.why_not_to(way, city) or self.cannot_set_out(way)

    def why_not_to(self, way: str, city: str) -> str | None:
        """Say why this way of moving does not lead to a city, even if the pawn can set out."""
        state, name = self.mover.state, card_name(city)
        if city == self.start:
            return f"{'You are' if self.pawn == self.mover.seat else 'That pawn is'} already in {name}."
        match way:
            case "drive" if city not in state.box.linked[self.start]:
                links = listed(map(card_name, state.box.linked[self.start]))
                return f"{name} is not linked to {card_name(self.start)}, whose links are to {links}."
            case "direct" if city not in self.mover.hand:
                return f"A direct flight to {name} costs the {name} card, which you don't hold."
            case "shuttle" if city not in state.shuttle_stops:
                return f"A shuttle flies between research stations, and {name} has none."
            case "join" if all(player.city != city for player in state.players):
                return f"No pawn is in {name}."
        return None

    def card_for(self, way: str, city: str) -> str | None:
        return {"direct": city, "charter": self.start}.get(way)

    def fare(self, way: str, city: str) -> str:
        """Name the card that this way of moving costs, or return "" if it is free."""
        card = self.card_for(way, city)
        return f"the {card_name(card)} card" if card else ""

    def actions(self, way: str) -> int:
        return 1

    def price(self, way: str, city: str) -> str:
        return listed(filter(None, (counted(self.actions(way), "action"), self.fare(way, city))))

    def legs(self, way: str, city: str) -> list[Leg]:
        """Describe a legal move as a leg of a route, once for each card that could pay for it."""
        state, card = self.mover.state, self.card_for(way, city) or ""
        role = state.players[self.pawn].role
        move = f"{way} {city}" if self.pawn == self.mover.seat and way != "join" else f"dispatch {role} {way} {city}"
        fare = f"{WAYS[way][0].lower()} with {self.fare(way, city)}" if card else ""
        clears = role == "medic" and set(state.cured) & set(state.cubes_in(city))
        return [
            Leg(move, city, self.actions(way), card, fare, f"clears cured cubes in {card_name(city)}" if clears else "")
        ]

    def why_no_way(self, city: str) -> str:
        name, start = card_name(city), card_name(self.start)
        special = f' Or say "special {city}" for your special flight.' if self.mover.player.role == "operations" else ""
        if self.pawn != self.mover.seat:
            special = f' For a journey of several moves, say "go {self.mover.state.players[self.pawn].role} {city}".'
        return f"{self.objection('drive', city)} A flight there needs the {name} or {start} card.{special}"

    def by(self, way: str) -> Plan:
        """Read the destination of a journey whose way of moving is known."""
        mover = self.mover
        if objection := self.cannot_set_out(way):
            raise IllegalMove(objection)
        question, objection_to = f"{WAYS[way][0]} to where?", partial(self.objection, way)
        if way in ("direct", "charter"):
            arg = mover.far_city(question, objection_to, cost=partial(self.price, way))
        else:
            arg = mover.city(question, objection_to)
        city = mover.destination(self.start, arg)
        if card := self.card_for(way, city):
            mover.skip_payment(card)
        return self.plan(way, city, card)

    def somehow(self, paying: bool) -> tuple[str, Plan]:
        """Read a destination and choose the way. It spends a card only if `paying`, and only if just one would do."""
        mover = self.mover
        city = mover.destination(self.start, mover.city("To where?", lambda city: self.objection("", city)))
        ways = [way for way in (*FREE_WAYS, "direct", "charter") if not self.objection(way, city)]
        if not ways:
            raise IllegalMove(self.why_no_way(city))
        ways.sort(key=lambda way: bool(self.fare(way, city)))
        cards = {way: card for way in ways if (card := self.card_for(way, city))}
        # "fly to Lima with Atlanta"
        bare = bool(self.fare(ways[0], city))
        if paid := next((way for way in cards if mover.skip_payment(cards[way], bare=bare)), None):
            ways, paying = [paid], True
        if self.fare(ways[0], city) and (len(ways) > 1 or not paying):
            whose = "" if self.pawn == mover.seat else f"dispatch {mover.state.players[self.pawn].role} "
            options = (f'"{whose}{way} {city}" for {self.fare(way, city)}' for way in ways)
            raise Ambiguous(f"Going to {card_name(city)} costs a card. Say {listed(options, 'or')}.")
        return ways[0], self.plan(ways[0], city, cards.get(ways[0]))

    def plan(self, way: str, city: str, card: str | None) -> Plan:
        seat, pawn = self.mover.seat, self.pawn

        def carry_out(play: Play) -> None:
            if card:
                play.discard(seat, card)
            play.state.flew |= way == "special"
            play.move_pawn(pawn, city)
            play.log("went" if pawn == seat else "dispatched", seat=seat, pawn=pawn, by=way, city=city, card=card)

        return Plan(carry_out, (pawn,), f"move {name_slot(pawn)} to {card_name(city)}")


class World(Network):
    """The legs of a route on the world map."""

    def __init__(self, mover: movers.Mover[Any], kind: type[Journey] = Journey, pawn: int | None = None) -> None:
        super().__init__(mover, pawn)
        self.kind = kind

    def legs_from(self, city: str, paying: bool = True) -> Iterator[Leg]:
        mover, state = self.mover, self.mover.state
        journey, cards = self.kind(mover, self.pawn, city), [card for card in mover.hand if paying and card in CITIES]
        ends = {
            "drive": state.box.linked[city],
            "shuttle": state.shuttle_stops if city in state.shuttle_stops else (),
            "join": [player.city for player in state.players if player is not state.players[self.pawn]],
            "direct": cards,
            "charter": CITIES if city in cards else (),
        }
        for way, cities in ends.items():
            for end in cities if cities and not journey.cannot_set_out(way) else ():
                if not journey.why_not_to(way, end):
                    yield from journey.legs(way, end)
        if mover.player.role == "operations" and city in state.stations and not state.flew:
            for card in cards:
                fare = f"special flight with the {card_name(card)} card"
                yield from (Leg(f"special {end} {card}", end, 1, card, fare) for end in CITIES if end != city)

    def why_closed(self, city: str) -> str:
        journey = self.kind(self.mover, self.pawn)
        if city not in self.mover.box.linked[self.start] or self.pawn != self.mover.seat:
            return super().why_closed(city)
        toll = f'Going to {card_name(city)} costs {journey.fare("drive", city)}. Say "drive {city}".'
        return journey.objection("drive", city) or toll

    def read_leg(self, way: str, mover: movers.Mover[Any]) -> Plan:
        if way == "special":
            return special_flight(mover)
        return dispatch(mover, kind=self.kind) if way == "dispatch" else self.kind(mover, mover.seat).by(way)


def _names_a_pawn(mover: Mover) -> bool:
    """Whether another's pawn is named: "move Ben to Lima", not "move to Ben". Naming one's own is skipped."""
    words = mover.words
    if not mover.sees_a_player():
        return False
    if words.skip(mover.player_words, mover.player.role, before="the", after="pawn"):
        return False
    if mover.player.role != "dispatcher":
        raise IllegalMove("Only the Dispatcher can move another player's pawn.")
    return True


def own_journey(way: str, mover: Mover, kind: type[Journey] = Journey) -> Plan:
    words = mover.words
    if way != "join" and not _names_a_pawn(mover):
        return kind(mover, mover.seat).by(way)
    words.said[-1] = "dispatch"
    whose = mover.someone("Whose pawn?", lambda _: None)
    role = words.accept(whose, mover.player.role) if way == "join" else words.pick(whose)
    words.said.append(way)
    return kind(mover, mover.seat_of(role)).by(way)


def _way_first(mover: Mover) -> bool:
    """Whether a way of moving is named, which is then the next word: "to Cairo by shuttle"."""
    words = mover.words
    words.rest[:0] = words.clause(("by", "via"), WAY_WORDS, before="a|the")
    if named := bool(words.look(WAY_WORDS, exactly=True, before=BY_WAY)[0]):
        words.take(BY_WAY)
    return named


def go(paying: bool, mover: Mover, kind: type[Journey] = Journey) -> Plan:
    words = mover.words
    if _names_a_pawn(mover):
        words.said[-1] = "dispatch"
        return dispatch(mover, paying, kind, routed=not paying)
    if _way_first(mover):
        words.said.pop()
        return own_journey(words.pick(Argument("How?", WAY_WORDS)), mover, kind)
    if not paying and going.needs_a_route(network := World(mover, kind)):
        return going.read_route(network)
    words.said[-1] = "drive"
    way, plan = kind(mover, mover.seat).somehow(paying)
    words.said[:1] = ["dispatch", mover.player.role, way] if way == "join" else [way]
    return plan


def go_to(mover: Mover, kind: type[Journey] = Journey) -> Plan:
    """Read "goto Ben" as "go to Ben", since the "to" is what makes a player's name a place."""
    mover.words.rest.insert(0, "to")
    return go(False, mover, kind)


def dispatch(mover: Mover, paying: bool = False, kind: type[Journey] = Journey, *, routed: bool = False) -> Plan:
    """Read the Dispatcher's move of a pawn. It is a single move unless it is `routed`, or says "go"."""
    words = mover.words

    def idle(pawn: int) -> str | None:
        objections = [kind(mover, pawn).cannot_set_out(way) for way in (["join"] if pawn == mover.seat else WAYS)]
        return objections[0] if all(objections) else None

    pawn = mover.seat_of(words.pick(mover.someone("Whose pawn?", idle)))
    journey, network = kind(mover, pawn), World(mover, kind, pawn)

    def objection(way: str) -> str | None:
        if way == "go":
            return None if going.within_reach(network) else "That pawn cannot reach another city this turn."
        return journey.cannot_set_out(way)

    if words.at_end or _way_first(mover):
        among = ["join"] if pawn == mover.seat else None  # the other ways have buttons of their own
        return journey.by(words.pick(Argument("How?", DISPATCHED_WAYS, objection, among=among)))
    if (words.take("go") or routed) and going.needs_a_route(network):
        return going.read_route(network)
    before_the_city = len(words.said)
    way, plan = journey.somehow(paying)
    words.said.insert(before_the_city, way)
    return plan


def special_flight(mover: Mover) -> Plan:
    if mover.here not in mover.state.stations:
        raise IllegalMove(f"Your special flight leaves from a research station, and {card_name(mover.here)} has none.")
    if mover.state.flew:
        raise IllegalMove("You can take your special flight only once a turn.")
    if not any(card in CITIES for card in mover.hand):
        raise IllegalMove("Your special flight costs a City card, and you hold none.")
    journey = Journey(mover, mover.seat)
    words = mover.words
    if (
        "to" in words.rest[1:]
        and words.look(CITY_WORDS)[0] != [mover.here]
        and not words.next_is("from", "with", "using", "paying")
    ):
        raise Ambiguous('Say where you fly to and then the card that you pay with: "special CITY with CARD".')
    arg = mover.far_city("Fly to where?", partial(journey.objection, ""), cost=lambda _: "1 action and any City card")
    city = mover.destination(mover.here, arg)
    card = mover.pay(lambda card: None if card in CITIES else "The flight costs a City card, not an Event.")
    return journey.plan("special", city, card)
