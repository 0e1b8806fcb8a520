"""Legacy's changes to the board: panic, scars, lost characters, and the story's cubes and structures."""

from collections.abc import Iterable
from typing import Any

from games.pandemic.board import FULL_CITY
from games.pandemic.classic import play
from games.pandemic.classic.board import CITIES, STATIONS
from games.pandemic.legacy.board import FALLEN, RIOTING, SCAR_SLOTS
from games.pandemic.legacy.campaign import Campaign
from games.pandemic.legacy.state import LegacyDecks, State
from games.pandemic.legacy.story.format import STATION, Event
from games.pandemic.legacy.story.opening import OPENING
from games.pandemic.legacy.unlocked import CIVILIANS
from games.pandemic.state import Asked, take_one


class BasePlay(play.WorldPlay[State]):
    """The part of `Play` that changes the board. It is separate to avoid an import cycle with `deck`."""

    decks: LegacyDecks

    @property
    def origin(self) -> Campaign:
        return self.decks.origin

    def log(self, kind: str, **details: Any) -> None:
        """Log an event, with the names of any story cards and diseases in it, since narration sees only the log."""
        cards = [details.get("card"), *(details["cards"] if isinstance(details.get("cards"), list) else ())]
        known = self.state.unlocked.known
        titles = {card: known[card].name for card in cards if card in known and card not in OPENING}
        if "colour" in details or kind in ("seeded", "eased", "prevented"):
            titles |= self.state.box.disease_names
        super().log(kind, **details, **({"titles": titles} if titles else {}))

    def turn_infection_card(self, from_bottom: bool) -> str:
        city = super().turn_infection_card(from_bottom)
        self.state.looked = min(max(0, self.state.looked - (not from_bottom)), len(self.decks.infection))
        return city

    def intensify(self) -> None:
        self.state.looked = 0
        super().intensify()

    def spend_event(self, seat: int, card: str) -> None:
        """Discard a funded Event. An unfunded Event's move discards its City card instead."""
        if not self.state.unlocked.lookup(Event, card).stickers:
            super().spend_event(seat, card)

    def recover(self, seat: int, card: str) -> None:
        super().recover(seat, card)
        self.log("recovered", seat=seat, card=card)

    def change_panic(self, city: str, change: int) -> None:
        before = self.state.panic(city)
        self.state.ledger.change_panic(city, change)
        self.apply_panic(city, before)

    def apply_panic(self, city: str, before: int) -> None:
        """Log a city's new panic level, and destroy the station or characters that it costs."""
        state, level = self.state, self.state.panic(city)
        if level == before:
            return
        if destroyed := level >= RIOTING and city in state.stations:
            state.stations.remove(city)
        self.log("panic", city=city, level=level, rose=level > before, destroyed=destroyed)
        for seat in self.seats_in(city) if level == FALLEN and not state.ending else ():
            self.lose_character(seat)

    def seats_in(self, city: str) -> list[int]:
        return [seat for seat, player in enumerate(self.state.players) if player.city == city]

    def before_outbreak(self, city: str) -> None:
        """Raise the panic in a city that is breaking out, and scar or lose the characters there."""
        state = self.state
        if city in state.cities_with_power("calms"):
            return
        falls = state.panic(city) == FALLEN - 1
        self.change_panic(city, 1)
        for seat in () if falls else self.seats_in(city):
            role, due = state.players[seat].role, state.scars_due.count(seat)
            if role in CIVILIANS or len(state.ledger.scars.get(role, ())) + due >= SCAR_SLOTS:
                self.lose_character(seat)
            else:
                state.scars_due.append(seat)

    def lose_character(self, seat: int) -> None:
        state, player = self.state, self.state.players[seat]
        name = state.ledger.names.get(player.role, "")
        self.log("character-lost", player=seat, role=state.unlocked.name(player.role), name=name, city=player.city)
        if player.role not in CIVILIANS:
            state.ledger.lost.append(player.role)
        self.discard(seat, *player.hand)
        player.role = CIVILIANS[seat]
        state.scars_due = [other for other in state.scars_due if other != seat]

    def ask_for_scars(self) -> None:
        state = self.state
        state.scars_due = [seat for seat in state.scars_due if state.scars_open_to(seat)]
        asked = {ask.seat for ask in state.asks if ask.kind == Asked.SCAR}
        if seats := sorted(set(state.scars_due) - asked):
            self.ask(Asked.SCAR, seats)

    def scar(self, seat: int, scar: str) -> None:
        state, role = self.state, self.state.players[seat].role
        state.scars_due.remove(seat)
        state.ledger.scars[role] = (*state.ledger.scars.get(role, ()), scar)
        self.log("scarred", seat=seat, scar=state.unlocked.name(scar))

    def add_cubes(self, cubes: Iterable[tuple[str, str]], cause: str) -> None:
        """Add a cube for each city and colour, where there is room. This never causes an outbreak or a loss."""
        state, placed = self.state, []
        for city, colour in cubes:
            there = state.cubes[colour].get(city, 0)
            if there < FULL_CITY and state.cubes_left(colour) and city not in state.protectors(colour):
                state.cubes[colour][city] = there + 1
                self.mark("infected", city)
                placed.append([city, colour])
        if placed:
            self.log("seeded", cubes=placed, cause=cause)

    def remove_cubes(self, cities: Iterable[str], cause: str) -> None:
        """Remove a cube from each city's largest pile."""
        removed = []
        for city in cities:
            if cubes := self.state.cubes_in(city):
                colour = max(cubes, key=cubes.__getitem__)
                take_one(self.state.cubes[colour], city)
                self.mark("treated", city)
                removed.append([city, colour])
        if removed:
            self.log("eased", cubes=removed, cause=cause)

    def place(self, structure: str, city: str) -> bool:
        """Place a structure if there is room for it, and return whether there was."""
        state = self.state
        if structure == STATION:
            if room := len(state.stations) < STATIONS and not state.why_no_station(city):
                state.stations.append(city)
            return room
        kind, built = state.unlocked.structures.get(structure), state.structures.get(structure, [])
        if not kind or city in built or len(built) >= kind.supply:
            return False
        state.structures[structure] = [*built, city]
        if kind.lasting:
            state.ledger.structures[structure] = (*built, city)
        return True

    def infect(self, cities: Iterable[str], cause: str) -> None:
        self.add_cubes(((city, CITIES[city].colour) for city in cities), cause)
