"""A move in progress: a private copy of the position, and the ways that its pieces can be moved."""

from collections.abc import Iterable
from typing import Any

from games.chance import Chance
from games.interface import Happening, Outcome
from games.pandemic.decks import Decks
from games.pandemic.iberia.board import CITIES, link
from games.pandemic.iberia.position import Position
from games.pandemic.iberia.state import Ask, Asked, take_one


class Play:
    def __init__(self, position: Position, chance: Chance) -> None:
        self.state = position.state.copy()
        self.decks = Decks(list(position.decks.player), list(position.decks.infection))
        self.chance = chance
        self.happenings: list[Happening] = []
        self.revealed = False

    def outcome(self, move: str) -> Outcome[Position]:
        return Outcome(Position(self.state, self.decks), move, tuple(self.happenings), self.revealed)

    def tell(self, kind: str, **details: Any) -> None:
        self.happenings.append({"kind": kind, **details})

    def mark(self, *words: str) -> None:
        self.state.marks.append(" ".join(words))

    def next_serial(self) -> int:
        self.state.serial += 1
        return self.state.serial

    def ask(self, kind: Asked, seats: Iterable[int]) -> None:
        serial = self.next_serial()
        self.state.asks += [Ask(kind, seat, serial) for seat in seats]

    def answered(self, kind: Asked, seat: int | None = None) -> None:
        """Close that seat's decision of this kind, or everybody's."""
        self.state.asks = [ask for ask in self.state.asks if ask.kind != kind or seat not in (None, ask.seat)]

    def end_game(self, ending: str, **details: Any) -> None:
        state = self.state
        state.ending = ending
        state.asks, state.steps, state.spread, state.pause = [], [], None, None
        self.tell("ending", ending=ending, **details)

    def discard(self, seat: int, card: str) -> None:
        self.state.players[seat].hand.remove(card)
        self.state.player_discards.append(card)

    def recover(self, seat: int, card: str) -> None:
        self.state.player_discards.remove(card)
        self.state.players[seat].hand.append(card)

    def hand_over(self, card: str, giver: int, taker: int) -> None:
        self.state.players[giver].hand.remove(card)
        self.state.players[taker].hand.append(card)

    def move_pawn(self, seat: int, city: str) -> None:
        player = self.state.players[seat]
        if player.city:
            self.mark("moved", str(seat))
        player.city = city
        if player.role == "nurse":
            self.state.prevention = ""
            self.ask(Asked.PREVENT, [seat])

    def remove_cube(self, seat: int, city: str, colour: str) -> None:
        take_one(self.state.cubes[colour], city)
        self.mark("treated", city)
        self.tell("treated", seat=seat, city=city, colour=colour)

    def add_tokens(self, seat: int, region: str, wanted: int, card: str | None = None) -> None:
        tokens = min(wanted, self.state.tokens_left)
        self.state.tokens[region] = self.state.tokens.get(region, 0) + tokens
        self.mark("purified", region)
        self.tell("purified", seat=seat, region=region, tokens=tokens, card=card)

    def lay_railroads(self, seat: int, links: list[tuple[str, str]]) -> None:
        for ends in links:
            self.state.railroads.append(link(*ends))
            self.mark("railroad", *link(*ends))
        self.tell("railroads", seat=seat, links=[list(ends) for ends in links])

    def place_hospital(self, seat: int, city: str) -> None:
        colour = CITIES[city].colour
        self.tell("hospital", seat=seat, city=city, moved_from=self.state.hospitals.get(colour))
        self.state.hospitals[colour] = city
        self.mark("hospital", city)
