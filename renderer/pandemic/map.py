"""The pieces on any Pandemic map, with what changed lately marked."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple

from games.pandemic.board import FULL_CITY
from games.pandemic.state import S
from renderer.pandemic import pieces
from renderer.pandemic.base_map import SOLID, BaseMap
from renderer.shapes import Bounds, Colour, Piece, Placed, Point, corners
from renderer.typography import width

DIRECTIONS = corners(16, 1)
REACH = 130
"""How far from its city a piece commonly extends, at most."""


class Pawn(NamedTuple):
    """A pawn's colour and initials."""

    colour: Colour
    letters: str


class Badge(NamedTuple):
    """A city's odds as drawn, with its size."""

    piece: Piece
    wide: int
    high: int


@lru_cache(maxsize=256)
def _steps(gap: int, wide: float, high: float) -> list[tuple[Point, float]]:
    """List the ways from a city to the spots round it. Further costs more, lest a piece seem to be the next city's."""
    return [
        ((across * (gap + further + wide / 2), down * (gap + further + high / 2)), further * 7)
        for further in (0, 10, 22, 36)
        for across, down in DIRECTIONS
    ]


class MapPieces(Generic[S]):
    """Places the pieces for one picture. A game adds its own by overriding the first five methods."""

    def __init__(self, base_map: BaseMap, state: S, pawns: Sequence[Pawn], badges: Mapping[str, Badge] | None) -> None:
        """Start a picture. `badges` replace the marks of recent change, as a map has no room for both."""
        self.base_map, self.state, self.pawns, self.badges = base_map, state, pawns, badges or {}
        self.cities = state.box.cities
        self.marks = Counter(state.earlier_marks + state.marks if badges is None else ())
        self.crowding = base_map.crowding.copy()
        self.leader_lines: list[Placed] = []
        self.in_sight = base_map.city_at
        """The cities in the picture or near it, and where they are."""

    def ground_layer(self) -> list[Placed]:
        """Return what lies under the cities."""
        return []

    def label_layer(self) -> list[Placed]:
        """Return the names and numbers, which lie over the cities and under the pieces."""
        return [(label, *self.base_map.label_at[city]) for city, label in self.base_map.labels.items()]

    def tokens(self) -> list[Placed]:
        return []

    def buildings(self) -> list[Placed]:
        return []

    def change_tags(self, city: str) -> list[str]:
        gained, lost = self.marks[f"infected {city}"], self.marks[f"treated {city}"]
        alerts = [word.upper() for word in ("epidemic", "outbreak") if f"{word} {city}" in self.marks]
        return alerts or [f"{sign}{cubes}" for sign, cubes in (("+", gained), ("−", lost)) if cubes]

    def placed_within(self, bounds: Bounds) -> list[Placed]:
        """Return the pieces for a close-up. No time is spent finding room for those that are out of sight."""
        left, top, right, bottom = bounds
        self.in_sight = {
            city: (x, y)
            for city, (x, y) in self.base_map.city_at.items()
            if left - REACH < x < right + REACH and top - REACH < y < bottom + REACH
        }
        return self.placed()

    def placed(self) -> list[Placed]:
        """Return every piece, from the bottom layer up. Those with least room choose their spots first."""
        tokens = self.tokens()
        badges = [self.beside(city, *badge) for city, badge in self.badges.items()]
        strays, pawns, buildings, tags = self._stray_cubes(), self._pawns(), self.buildings(), self._tags()
        under = [*self.ground_layer(), *self._halos(), *self.leader_lines, *self._cities(), *self.label_layer()]
        return [*under, *tags, *tokens, *buildings, *strays, *pawns, *badges]

    def own_cubes(self, city: str) -> int:
        return self.state.cubes[self.cities[city].colour].get(city, 0)

    def most_cubes(self, city: str) -> int:
        return max(self.state.cubes_in(city).values(), default=0)

    def beside(self, city: str, piece: Piece, wide: float, high: float) -> Placed:
        """Place a piece in the clearest spot next to a city."""
        return piece, *self._spot_beside(city, wide, high)

    def _spot_beside(self, city: str, wide: float, high: float) -> Point:
        x, y = self.base_map.city_at[city]
        if city not in self.in_sight:
            return x, y
        gap = pieces.CITY_RADIUS[self.own_cubes(city)] + 3
        spot = self.crowding.take(_steps(gap, wide, high), wide, high, SOLID, origin=(x, y))
        self.leader_lines.append((pieces.leader_line((round(spot[0] - x), round(spot[1] - y))), x, y))
        return spot

    def _halos(self) -> list[Placed]:
        worst = ((self.most_cubes(city), at) for city, at in self.in_sight.items())
        return [(pieces.warning_halo(cubes), *at) for cubes, at in worst if cubes >= FULL_CITY - 1]

    def _cities(self) -> list[Placed]:
        cities = self.in_sight.items()
        return [(pieces.city(self.cities[city].colour, self.own_cubes(city)), *at) for city, at in cities]

    def _stray_cubes(self) -> list[Placed]:
        return [
            self.beside(city, pieces.stray_cubes(colour, cubes), 38, 38)
            for colour, infected in self.state.cubes.items()
            for city, cubes in sorted(infected.items())
            if colour != self.cities[city].colour
        ]

    def _pawns(self) -> list[Placed]:
        placed = []
        for seat, player in enumerate(self.state.players):
            if player.city:
                active = seat == self.state.active and self.state.turn > 0 and not self.state.ending
                arrow = 18 if active else 0
                x, y = self._spot_beside(player.city, 34, 44 + arrow)
                placed += pieces.pawn(*self.pawns[seat], (x, y + arrow / 2), active, f"moved {seat}" in self.marks)
        return placed

    def _tags(self) -> list[Placed]:
        marked = {mark.rpartition(" ")[2] for mark in self.marks}
        tags = ((city, " ".join(self.change_tags(city))) for city in self.in_sight if city in marked)
        return [self.beside(city, pieces.tag(text), width(text, 19, True) + 12, 24) for city, text in tags if text]
