"""What Iberia adds to the map: regions, water, railroads and hospitals."""

from math import dist

from games.pandemic.iberia.board import REGIONS, link
from games.pandemic.iberia.state import State
from renderer.label_placement import inside
from renderer.pandemic.base_map import SOLID
from renderer.pandemic.iberia import pieces
from renderer.pandemic.iberia.backdrop import CITY_AT, REGION_AT, roads
from renderer.pandemic.map import MapPieces
from renderer.pandemic.pieces import DISEASE, PROTECTED, building
from renderer.shapes import Piece, Placed, Polygon, corners


class IberiaPieces(MapPieces[State]):
    """Places Iberia's own pieces on the map."""

    def ground_layer(self) -> list[Placed]:
        return [*self._protected_region(), *self._railroads()]

    def label_layer(self) -> list[Placed]:
        return [*((pieces.region_number(region), *at) for region, at in REGION_AT.items()), *super().label_layer()]

    def tokens(self) -> list[Placed]:
        placed: list[Placed] = []
        for region, tokens in sorted(self.state.tokens.items()):
            fresh = f"purified {region}" in self.marks or f"spent {region}" in self.marks
            placed.append(self._in_region(region, pieces.drop(tokens, fresh)))
        if self.state.prevention:
            placed.append(self._in_region(self.state.prevention, pieces.shield()))
        return placed

    def buildings(self) -> list[Placed]:
        hospitals = sorted(self.state.hospitals.items())
        return [self.beside(city, building(DISEASE[colour]), 36, 40) for colour, city in hospitals]

    def change_tags(self, city: str) -> list[str]:
        built = f"hospital {city}" in self.marks and city in self.state.hospitals.values()
        tags = {"patient": f"patient {city}" in self.marks, "new": built}
        return super().change_tags(city) + [tag for tag, applies in tags.items() if applies]

    def _in_region(self, region: str, piece: Piece) -> Placed:
        (x, y), border = REGION_AT[region], [CITY_AT[city] for city in REGIONS[region].cities]
        near = [(x + across * gap, y + down * gap) for gap in (34, 44, 58) for across, down in corners(16, 1)]
        spots = [(spot, dist(spot, (x, y)) * 4) for spot in near if inside(spot, border)]
        return piece, *self.crowding.take(spots, 34, 42, SOLID)

    def _protected_region(self) -> list[Placed]:
        if not self.state.prevention:
            return []
        border = REGIONS[self.state.prevention].cities
        tint = Polygon(tuple(CITY_AT[city] for city in border), PROTECTED)
        return [((tint, *roads(map(link, border, border[1:] + border[:1]))), 0, 0)]

    def _railroads(self) -> list[Placed]:
        placed: list[Placed] = []
        for one, other in self.state.railroads:
            (x, y), (far_x, far_y) = CITY_AT[one], CITY_AT[other]
            placed.append((pieces.railroad((far_x - x, far_y - y), f"railroad {one} {other}" in self.marks), x, y))
        return placed
