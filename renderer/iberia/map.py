"""The pieces on the map, with what changed lately marked."""

from collections import Counter
from collections.abc import Sequence
from math import dist

from games.pandemic.board import FULL_CITY
from games.pandemic.iberia.board import CITIES, REGIONS, link
from games.pandemic.iberia.state import State
from renderer.iberia import pieces
from renderer.iberia.backdrop import CITY_AT, REGION_AT, SOLID, labelled_map, roads
from renderer.lettering import width
from renderer.painting import Placed
from renderer.shapes import Piece, Polygon, corners
from renderer.spacing import inside


class MapPieces:
    def __init__(self, state: State, initials: Sequence[str]) -> None:
        self.state = state
        self.initials = initials
        self.marks = Counter(state.earlier_marks + state.marks)
        self.label_at, crowding = labelled_map()
        self.crowding = crowding.copy()
        self.tethers: list[Placed] = []

    def placed(self) -> list[Placed]:
        """From the bottom layer up. Whatever has least room chooses its spot first."""
        tokens, strays, pawns, hospitals = self._tokens(), self._stray_cubes(), self._pawns(), self._hospitals()
        tags = self._tags()
        return [
            *self._protected_region(),
            *self._railroads(),
            *self._halos(),
            *self.tethers,
            *self._cities(),
            *((pieces.region_number(region), *at) for region, at in REGION_AT.items()),
            *((pieces.label(c.name, c.port), *self.label_at[c.id]) for c in CITIES.values()),
            *tags,
            *tokens,
            *hospitals,
            *strays,
            *pawns,
        ]

    def _beside(self, city: str, piece: Piece, wide: float, high: float) -> Placed:
        x, y = CITY_AT[city]
        gap = pieces.CITY_RADIUS[self.state.cubes[CITIES[city].colour].get(city, 0)] + 3
        # Going further out costs more, lest a piece seem to belong to the next city.
        spots = [
            ((x + across * (gap + further + wide / 2), y + down * (gap + further + high / 2)), further * 7)
            for further in (0, 10, 22, 36)
            for across, down in corners(16, 1)
        ]
        spot = self.crowding.take(spots, wide, high, SOLID)
        self.tethers.append((pieces.tether((round(spot[0] - x), round(spot[1] - y))), x, y))
        return piece, *spot

    def _in_region(self, region: str, piece: Piece) -> Placed:
        (x, y), border = REGION_AT[region], [CITY_AT[city] for city in REGIONS[region].cities]
        near = [(x + across * gap, y + down * gap) for gap in (34, 44, 58) for across, down in corners(16, 1)]
        spots = [(spot, dist(spot, (x, y)) * 4) for spot in near if inside(spot, border)]
        return piece, *self.crowding.take(spots, 34, 42, SOLID)

    def _protected_region(self) -> list[Placed]:
        if not self.state.prevention:
            return []
        border = REGIONS[self.state.prevention].cities
        tint = Polygon(tuple(CITY_AT[city] for city in border), pieces.PROTECTED)
        return [((tint, *roads(map(link, border, border[1:] + border[:1]))), 0, 0)]

    def _railroads(self) -> list[Placed]:
        placed: list[Placed] = []
        for one, other in self.state.railroads:
            (x, y), (far_x, far_y) = CITY_AT[one], CITY_AT[other]
            placed.append((pieces.railroad((far_x - x, far_y - y), f"railroad {one} {other}" in self.marks), x, y))
        return placed

    def _halos(self) -> list[Placed]:
        worst = {city: max(self.state.cubes_in(city).values(), default=0) for city in CITIES}
        return [(pieces.trouble(cubes), *CITY_AT[city]) for city, cubes in worst.items() if cubes >= FULL_CITY - 1]

    def _cities(self) -> list[Placed]:
        return [
            (pieces.city(city.colour, self.state.cubes[city.colour].get(city.id, 0)), *CITY_AT[city.id])
            for city in CITIES.values()
        ]

    def _stray_cubes(self) -> list[Placed]:
        return [
            self._beside(city, pieces.stray_cubes(colour, cubes), 38, 38)
            for colour, infected in self.state.cubes.items()
            for city, cubes in sorted(infected.items())
            if colour != CITIES[city].colour
        ]

    def _pawns(self) -> list[Placed]:
        placed = []
        for seat, player in enumerate(self.state.players):
            if player.city:
                active = seat == self.state.active and self.state.turn > 0 and not self.state.ending
                pawn = pieces.pawn(player.role, self.initials[seat], active, f"moved {seat}" in self.marks)
                placed.append(self._beside(player.city, pawn, 34, 44))
        return placed

    def _hospitals(self) -> list[Placed]:
        return [
            self._beside(city, pieces.hospital(colour), 36, 40) for colour, city in sorted(self.state.hospitals.items())
        ]

    def _tokens(self) -> list[Placed]:
        placed: list[Placed] = []
        for region, tokens in sorted(self.state.tokens.items()):
            fresh = f"purified {region}" in self.marks or f"spent {region}" in self.marks
            placed.append(self._in_region(region, pieces.drop(tokens, fresh)))
        if self.state.prevention:
            placed.append(self._in_region(self.state.prevention, pieces.shield()))
        return placed

    def _tags(self) -> list[Placed]:
        placed = []
        for city in CITIES:
            gained, lost = self.marks[f"infected {city}"], self.marks[f"treated {city}"]
            news = [word.upper() for word in ("epidemic", "outbreak") if f"{word} {city}" in self.marks]
            news = news or [f"+{gained}"] * bool(gained) + [f"−{lost}"] * bool(lost)
            news += ["new"] * (f"hospital {city}" in self.marks and city in self.state.hospitals.values())
            if text := " ".join(news):
                placed.append(self._beside(city, pieces.tag(text), width(text, 19, True) + 12, 24))
        return placed
