"""A move in progress: a private copy of the position, and the ways that its pieces can be moved."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Generic

from games.chance import Chance
from games.interface import LogEvent, Outcome
from games.pandemic.piles import after_turning, piles_of, store_piles, topped
from games.pandemic.position import Position
from games.pandemic.state import Ask, Asked, S, take_one


class Play(Generic[S]):
    """A move being carried out on a copy of the position, with the log events that it produces."""

    def __init__(self, position: Position[S], chance: Chance) -> None:
        self.state: S = position.state.copy()
        self.decks = replace(
            position.decks, player=list(position.decks.player), infection=list(position.decks.infection)
        )
        self.chance = chance
        self.log_events: list[LogEvent] = []
        self.revealed = False

    def outcome(self, move: str) -> Outcome[Position[S]]:
        return Outcome(Position(self.state, self.decks), move, tuple(self.log_events), self.revealed)

    def log(self, kind: str, **details: Any) -> None:
        self.log_events.append({"kind": kind, **details})

    def mark(self, *words: str) -> None:
        """Note a change for the picture to highlight."""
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

    def after_a_move(self) -> None:
        """Apply whatever follows by itself from where the pieces now stand. Games override this."""

    def between_cards(self) -> None:
        """Apply whatever waits until no card is half resolved. Games override this."""

    def finish_game(self) -> None:
        """Apply whatever follows the end of the game. Games override this."""

    def end_game(self, ending: str, **details: Any) -> None:
        state = self.state
        state.ending = ending
        state.asks, state.steps, state.spread, state.pause = [], [], None, None
        self.log("ending", ending=ending, **details)

    def turn_infection_card(self, from_bottom: bool) -> str:
        if not self.decks.infection:
            self.intensify()
        city = self.decks.infection.pop(-1 if from_bottom else 0)
        store_piles(self.state, after_turning(piles_of(self.state), city, from_bottom))
        return city

    def intensify(self) -> None:
        store_piles(self.state, topped(piles_of(self.state), self.state.infection_discards))
        self.decks.infection[:0] = self.chance.shuffled(self.state.infection_discards)
        self.state.infection_discards = []

    def discard(self, seat: int, *cards: str) -> None:
        for card in cards:
            self.state.players[seat].hand.remove(card)
            self.state.player_discards.append(card)

    def pay(self, seat: int, cards: list[str]) -> None:
        """Discard these cards, and log it if there are any."""
        self.discard(seat, *cards)
        if cards:
            self.log("discarded", seat=seat, cards=cards)

    def recover(self, seat: int, card: str) -> None:
        self.state.player_discards.remove(card)
        self.state.players[seat].hand.append(card)

    def spend_event(self, seat: int, card: str) -> None:
        self.discard(seat, card)

    def hand_over(self, seat: int, cards: list[str], giver: int, taker: int) -> None:
        """Pass cards from one hand to another, and log it as the doing of `seat`."""
        for card in cards:
            self.state.players[giver].hand.remove(card)
            self.state.players[taker].hand.append(card)
        self.log("shared", seat=seat, giver=giver, taker=taker, cards=cards)

    def move_pawn(self, seat: int, city: str) -> None:
        player = self.state.players[seat]
        if player.city:
            self.mark("moved", str(seat))
        player.city = city

    def remove_cube(self, seat: int, city: str, colour: str) -> None:
        take_one(self.state.cubes[colour], city)
        self.mark("treated", city)
        self.log("treated", seat=seat, city=city, colour=colour)
