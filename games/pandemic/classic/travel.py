"""Moving a pawn: the four ways that anyone can, and those of the Dispatcher and the Operations Expert."""

from dataclasses import dataclass

from games.pandemic import mover as movers
from games.pandemic.classic.board import CITIES, LINKED
from games.pandemic.classic.cards import CITY_WORDS, card_name
from games.pandemic.classic.play import Play
from games.pandemic.classic.state import State
from games.pandemic.mover import Plan, whoever
from games.prose import listed
from games.reader import Blank
from games.refusals import Ambiguous, IllegalMove
from games.vocabulary import Vocabulary

Mover = movers.Mover[State]

WAYS = {
    "drive": ("Drive or ferry", "ferry", "walk"),
    "direct": ("Direct flight", "fly direct"),
    "charter": ("Charter flight", "charter a flight"),
    "shuttle": ("Shuttle flight",),
    "join": ("Join another pawn", "meet"),
}
WAY_WORDS = Vocabulary("way of moving", WAYS)
FREE_WAYS = ("drive", "shuttle", "join")


@dataclass(frozen=True)
class Journey:
    """Of one pawn, paid for by whoever is moving it."""

    mover: Mover
    pawn: int

    @property
    def start(self) -> str:
        return self.mover.state.players[self.pawn].city

    def cannot_set_out(self, way: str) -> str | None:
        mover, start = self.mover, card_name(self.start)
        match way:
            case "direct" if not any(card in CITIES and card != self.start for card in mover.hand):
                return "A direct flight costs the card of the city you fly to, and you hold none to fly to."
            case "charter" if self.start not in mover.hand:
                return f"A charter flight from {start} costs the {start} card, which you don't hold."
            case "shuttle" if self.start not in mover.state.stations:
                return f"A shuttle flies between research stations, and {start} has none."
            case "shuttle" if len(mover.state.stations) < 2:
                return f"A shuttle flies between research stations, and {start} has the only one."
            case "join" if mover.player.role != "dispatcher":
                return "Only the Dispatcher can send a pawn to join another."
            case "join" if all(player.city == self.start for player in mover.state.players):
                return f"Every pawn is in {start} already."
        return None

    def objection(self, way: str, city: str) -> str | None:
        state, name = self.mover.state, card_name(city)
        if city == self.start:
            return f"{'You are' if self.pawn == self.mover.seat else 'That pawn is'} already in {name}."
        match way:
            case "drive" if city not in LINKED[self.start]:
                links = listed(map(card_name, LINKED[self.start]))
                return f"{name} is not linked to {card_name(self.start)}, whose links are to {links}."
            case "direct" if city not in self.mover.hand:
                return f"A direct flight to {name} costs the {name} card, which you don't hold."
            case "shuttle" if city not in state.stations:
                return f"A shuttle flies between research stations, and {name} has none."
            case "join" if all(player.city != city for player in state.players):
                return f"No pawn is in {name}."
        return self.cannot_set_out(way)

    def by(self, way: str) -> Plan:
        mover, words = self.mover, self.mover.words
        if objection := self.cannot_set_out(way):
            raise IllegalMove(objection)
        self._skip_start()
        if way == "join" and mover.sees_a_player:
            found, length = words.look(mover.player_words, exactly=True)
            words.rest[:length] = mover.state.players[mover.seat_of(found[0])].city.split("-")
        city = words.pick(mover.city(f"{WAYS[way][0]} to where?", lambda city: self.objection(way, city)))
        card = {"direct": city, "charter": self.start}.get(way)
        if card and words.next_is("with", "using", "paying"):
            words.skip(CITY_WORDS, card)
        return self.plan(way, city, card)

    def somehow(self, paying: bool) -> tuple[str, Plan]:
        """For a typist who does not say how. It spends a card only if `paying`, and only if just one could do it."""
        words = self.mover.words
        self._skip_start()
        city = words.pick(self.mover.city("To where?", lambda city: self.objection("", city)))
        ways = [way for way in (*FREE_WAYS, "direct", "charter") if not self.objection(way, city)]
        if ways and ways[0] not in FREE_WAYS and words.sees(CITY_WORDS):  # "fly to Lima with Atlanta"
            cards = {"direct": city, "charter": self.start}
            ways = [way for way in ways if words.skip(CITY_WORDS, cards[way])] or ways
        name, start = card_name(city), card_name(self.start)
        if not ways:
            special = ' Or say "special" for your own flight.' * (self.mover.player.role == "operations")
            raise IllegalMove(
                f"{self.objection('drive', city)} A flight there needs the {name} or {start} card.{special}"
            )
        if ways[0] not in FREE_WAYS and (len(ways) > 1 or not paying):
            options = (f'"{way} {city}" for the {name if way == "direct" else start} card' for way in ways)
            raise Ambiguous(f"Going to {name} costs a card. Say {listed(options, 'or')}.")
        return ways[0], self.plan(ways[0], city, {"direct": city, "charter": self.start}.get(ways[0]))

    def _skip_start(self) -> None:
        words = self.mover.words
        if words.next_is("from") and not words.skip(CITY_WORDS, self.start):
            raise IllegalMove(f"The pawn sets out from {card_name(self.start)}, where it is.")
        words.place_first()

    def plan(self, way: str, city: str, card: str | None) -> Plan:
        seat, pawn = self.mover.seat, self.pawn

        def carry_out(play: Play) -> None:
            if card:
                play.discard(seat, card)
            play.state.flew |= way == "special"
            play.move_pawn(pawn, city)
            play.tell("went" if pawn == seat else "dispatched", seat=seat, pawn=pawn, by=way, city=city, card=card)

        return Plan(carry_out, (pawn,), f"move {whoever(pawn)} to {card_name(city)}")


def own_journey(way: str, mover: Mover) -> Plan:
    return Journey(mover, mover.seat).by(way)


def go(paying: bool, mover: Mover) -> Plan:
    words = mover.words
    if mover.sees_a_player:
        if mover.player.role != "dispatcher":
            raise IllegalMove("Only the Dispatcher can move another player's pawn.")
        words.said[-1] = "dispatch"
        return dispatch(mover)
    words.said[-1] = "drive"
    way, plan = Journey(mover, mover.seat).somehow(paying)
    words.said[:1] = ["dispatch", mover.player.role, way] if way == "join" else [way]
    return plan


def dispatch(mover: Mover) -> Plan:
    words = mover.words

    def way_objection(pawn: int, way: str) -> str | None:
        return Journey(mover, pawn).cannot_set_out(way)

    def idle(pawn: int) -> str | None:
        return way_objection(pawn, "join") if pawn == mover.seat else None

    pawn = mover.seat_of(words.pick(mover.someone("Whose pawn?", idle)))
    journey = Journey(mover, pawn)
    if words.at_end or words.look(WAY_WORDS, exactly=True)[0]:
        among = ["join"] if pawn == mover.seat else None  # the other ways have buttons of their own
        return journey.by(words.pick(Blank("How?", WAY_WORDS, lambda way: way_objection(pawn, way), among=among)))
    if mover.sees_a_player:
        words.said.append("join")
        return journey.by("join")
    way, plan = journey.somehow(paying=False)
    words.said.insert(-1, way)
    return plan


def special_flight(mover: Mover) -> Plan:
    if mover.here not in mover.state.stations:
        raise IllegalMove(f"Your special flight leaves from a research station, and {card_name(mover.here)} has none.")
    if mover.state.flew:
        raise IllegalMove("You can take your special flight only once a turn.")
    if not any(card in CITIES for card in mover.hand):
        raise IllegalMove("Your special flight costs a City card, and you hold none.")
    journey = Journey(mover, mover.seat)
    mover.words.place_first()
    city = mover.words.pick(mover.city("Fly to where?", lambda city: journey.objection("", city)))
    card = mover.pay(lambda card: None if card in CITIES else "The flight costs a City card, not an Event.")
    return journey.plan("special", city, card)
