"""What Legacy adds to the map: panic, stickers, and whatever the story has put there."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from anyascii import anyascii

from games.pandemic.classic.cards import card_name
from games.pandemic.legacy.board import LINKS
from games.pandemic.legacy.state import State
from games.pandemic.legacy.story.format import Cargo, Structure
from games.pandemic.legacy.unlocked import Unlocked
from renderer.pandemic.base_map import BaseMap
from renderer.pandemic.classic.backdrop import CITY_AT, CROSSINGS, SIGNPOSTS, WIDTH, far_end, world
from renderer.pandemic.classic.pieces import PAWN, STATION
from renderer.pandemic.legacy import pieces
from renderer.pandemic.map import MapPieces
from renderer.shapes import Colour, Piece, Placed, Point


@cache
def base_map() -> BaseMap:
    return world(LINKS, PAWN.values())


class Marker(NamedTuple):
    """A piece that the story has added, with its name in the key and its cities."""

    piece: Piece
    name: str
    cities: list[str]


def _colour(unlocked: Unlocked, word: str) -> Colour:
    """Return a structure's or cargo's colour, which stays the same as other pieces come and go."""
    place = [other for other, thing in unlocked.known.items() if isinstance(thing, Structure | Cargo)].index(word)
    return pieces.STORY_COLOURS[place % len(pieces.STORY_COLOURS)]


def _letter(name: str) -> str:
    return anyascii(name)[:1].upper()


def markers(state: State) -> Iterator[Marker]:
    unlocked = state.unlocked
    for word, structure in unlocked.structures.items():
        piece = pieces.structure(structure.shape, _colour(unlocked, word), bool(structure.route))
        yield Marker(piece, structure.name, state.cities_with(word))
    for word, cargo in unlocked.cargo.items():
        yield Marker(pieces.crate(_letter(cargo.name), _colour(unlocked, word)), cargo.name, state.waiting[word])
        if cargo.to:
            yield Marker(pieces.flag(_letter(cargo.name), False), f"{cargo.name} goes to", list(cargo.to))
    for word, action in unlocked.actions.items():
        done = state.deeds.get(word, []) if action.once == "a city" else []
        if to_do := [city for city in action.cities if city not in done]:
            yield Marker(pieces.flag(_letter(action.name), False), action.name, to_do)
        if done:
            yield Marker(pieces.flag(_letter(action.name), True), f"{action.name}, done", done)
    for word, objective in unlocked.objectives.items():
        if objective.cities and word not in state.met:
            yield Marker(pieces.flag(_letter(objective.name), False), objective.name, list(objective.cities))


def route_ahead(state: State, structure: str) -> str:
    """List where a structure that follows a route will be in each player's next turn."""
    return ", ".join(card_name(state.cities_with(structure, turns)[0]) for turns in range(1, len(state.players) + 1))


def _ends(one: str, other: str) -> list[tuple[Point, Point]]:
    """Return the ends of a link's line, or of two lines if it wraps round the edge of the map."""
    (x, y), (far_x, far_y) = sorted((CITY_AT[one], CITY_AT[other]))
    if far_x - x <= WIDTH / 2:
        return [((x, y), (far_x, far_y))]
    edge = round(y + (far_y - y) * x / (x + WIDTH - far_x))
    return [((x, y), (0, edge)), ((far_x, far_y), (WIDTH, edge))]


class LegacyPieces(MapPieces[State]):
    """Places Legacy's own pieces on the map."""

    def ground_layer(self) -> list[Placed]:
        unlocked = self.state.unlocked
        placed: list[Placed] = [(pieces.GROUNDED, *CITY_AT[city]) for city in sorted(self.state.grounded)]
        for links, for_pawns in ((unlocked.lanes, True), (unlocked.flyways, False)):
            for (x, y), (far_x, far_y) in (ends for link in links for ends in _ends(*link)):
                placed.append((pieces.link(for_pawns, (0, 0), (far_x - x, far_y - y)), x, y))
        return placed

    def label_layer(self) -> list[Placed]:
        crosses: list[Placed] = []
        for one, other in self.state.unlocked.closes:
            for city, bound_for in [(one, other), (other, one)] if (one, other) in CROSSINGS else [(one, other)]:
                (x, y), (far_x, far_y) = CITY_AT[city], far_end(city, bound_for)
                crosses.append((pieces.CROSS, (x + far_x) / 2, (y + far_y) / 2))
        return [*SIGNPOSTS, *super().label_layer(), *crosses]

    def tokens(self) -> list[Placed]:
        levels = sorted(self.state.ledger.panic.items())
        return [self.beside(city, pieces.panic(level), 26, 30) for city, level in levels]

    def buildings(self) -> list[Placed]:
        state, ledger = self.state, self.state.ledger
        placed = [
            self.beside(city, pieces.STARTING_STATION if city in ledger.stickers else STATION, 38, 44)
            for city in sorted(state.stations)
        ]
        placed += [self.beside(city, marker.piece, 42, 42) for marker in markers(state) for city in marker.cities]
        return placed + [self.beside(city, pieces.RUIN, 30, 32) for city in ledger.ruins if city not in state.stations]

    def change_tags(self, city: str) -> list[str]:
        built = f"built {city}" in self.marks or (f"station {city}" in self.marks and city in self.state.stations)
        return super().change_tags(city) + (["new"] if built else [])
