"""Moving a pawn, with the limits and costs that panic and the story add."""

from typing import Any

from games.pandemic import mover as movers
from games.pandemic.classic import travel
from games.pandemic.classic.board import CITIES
from games.pandemic.classic.cards import card_name
from games.pandemic.legacy.base_play import BasePlay
from games.pandemic.legacy.board import PANIC_NAMES, RIOTING, toll
from games.pandemic.legacy.state import State
from games.pandemic.mover import PAYING, Plan
from games.pandemic.routes import Leg
from games.text import counted, listed

Mover = movers.Mover[State]

PAID_FLIGHTS = ("direct", "charter")
FLIGHTS = (*PAID_FLIGHTS, "shuttle")


def why_unaffordable(mover: Mover, actions: int, action: str) -> str | None:
    if actions <= mover.state.actions:
        return None
    return f"{action} costs you {counted(actions, 'action')}, and you have {mover.state.actions} left."


class Journey(travel.Journey):
    """One pawn's move. The scars and upgrades that count are those of the player who moves it."""

    mover: Mover  # type: ignore[assignment]

    def actions(self, way: str) -> int:
        return 1 + (way in PAID_FLIGHTS and self.mover.state.traits(self.mover.seat).slow_flight)

    def _panic(self, city: str) -> int:
        state = self.mover.state
        return 0 if state.traits(self.mover.seat).ignores_panic else state.panic(city)

    def _closed(self, way: str, city: str) -> str | None:
        if way in PAID_FLIGHTS and self._panic(city) >= RIOTING:
            return f"{card_name(city)} is {PANIC_NAMES[self._panic(city)]}: no direct or charter flight goes in or out."
        if way in FLIGHTS and city in self.mover.state.grounded:
            return f"All flights in and out of {card_name(city)} are grounded this turn."
        return None

    def _tolls(self, city: str) -> list[str]:
        return [card for card in self.mover.hand if self.mover.box.colour_of(card) == CITIES[city].colour]

    def _own_objection(self, way: str) -> str | None:
        state = self.mover.state
        if way in PAID_FLIGHTS and (cargo := state.carried[self.pawn]) and state.unlocked.cargo[cargo].fragile:
            return f"{state.unlocked.name(cargo)} cannot go by direct or charter flight."
        return self._closed(way, self.start) or why_unaffordable(self.mover, self.actions(way), "That flight")

    def cannot_set_out(self, way: str) -> str | None:
        if objection := super().cannot_set_out(way) or self._own_objection(way):
            return objection
        state = self.mover.state
        ends = {"drive": state.box.linked[self.start], "direct": self.mover.hand, "shuttle": state.shuttle_stops}
        if way in ends and all(self._barred(way, city) for city in ends[way] if city in CITIES and city != self.start):
            return f"Every city that can be reached that way from {card_name(self.start)} is closed to you."
        return None

    def _barred(self, way: str, city: str) -> str | None:
        if way == "drive" and len(held := self._tolls(city)) < toll(self._panic(city)):
            state = PANIC_NAMES[self._panic(city)]
            return f"{card_name(city)} is {state}: driving in costs {self.fare(way, city)}, and you hold {len(held)}."
        return self._closed(way, city)

    def why_not_to(self, way: str, city: str) -> str | None:
        reachable = city != self.start and (way != "drive" or city in self.mover.box.linked[self.start])
        return (reachable and self._barred(way, city)) or super().why_not_to(way, city)

    def fare(self, way: str, city: str) -> str:
        if way == "drive" and (cards := toll(self._panic(city))):
            return counted(cards, f"{CITIES[city].colour} card")
        return super().fare(way, city)

    def _stowaways(self, way: str) -> list[str]:
        """The colours that would travel with the pawn."""
        state = self.mover.state
        return [c for c in dict.fromkeys(state.unlocked.stows_away) if way in FLIGHTS and self.start in state.cubes[c]]

    def legs(self, way: str, city: str) -> list[Leg]:
        """Add tolls and stowaways. A toll of two cards is no part of any route, and is paid with "drive"."""
        state, (leg,) = self.mover.state, super().legs(way, city)
        if way == "drive" and (due := toll(self._panic(city))):
            return [
                leg._replace(move=f"{leg.move} {card}", card=card, fare=f"a toll of the {card_name(card)} card")
                for card in self._tolls(city)
                if due == 1
            ]
        if way == "direct" and state.traits(self.mover.seat).keeps_flight_card:
            leg = leg._replace(fare=f"{leg.fare}, which you keep")
        cleared = state.cured if state.players[self.pawn].role == "medic" else ()
        if colours := listed(state.box.disease(colour) for colour in self._stowaways(way) if colour not in cleared):
            leg = leg._replace(harm=f"may carry {colours} to {card_name(city)}")
        return [leg]

    def why_no_way(self, city: str) -> str:
        held = [way for way, card in zip(PAID_FLIGHTS, (city, self.start), strict=True) if card in self.mover.hand]
        return (held and self.objection(held[0], city)) or super().why_no_way(city)

    def _pay_toll(self, city: str) -> list[str]:
        mover, due, held = self.mover, toll(self._panic(city)), self._tolls(city)
        paid: list[str] = []

        def objection(card: str) -> str | None:
            return None if card in held and card not in paid else f"Driving in costs {self.fare('drive', city)}."

        while len(paid) < due:
            arg = mover.own_card("Pay with which card?", objection).led_by("and" if paid else PAYING)
            forced = len(held) == due and not mover.words.sees(arg)
            paid.append(mover.words.accept(arg, arg.legal()[0]) if forced else mover.words.pick(arg))
        return paid

    def plan(self, way: str, city: str, card: str | None) -> Plan:
        state, seat = self.mover.state, self.mover.seat
        paid = self._pay_toll(city) if way == "drive" else []
        plan = super().plan(way, city, None if way == "direct" and state.traits(seat).keeps_flight_card else card)
        stowaways = self._stowaways(way)

        def carry_out(play: BasePlay) -> None:
            plan.carry_out(play)
            play.pay(seat, paid)
            play.add_cubes(((city, colour) for colour in stowaways), "A stowaway")

        return Plan(carry_out, plan.affects, plan.wish, self.actions(way))


class World(travel.World):
    """The legs of a route, with Legacy's limits and costs."""

    def __init__(self, mover: movers.Mover[Any]) -> None:
        super().__init__(mover, Journey)
