"""What Pandemic adds to the map: research stations, the quarantine and the way across the Pacific."""

from games.pandemic.classic.board import LINKED
from games.pandemic.classic.state import State
from renderer.pandemic.classic import pieces
from renderer.pandemic.classic.backdrop import CITY_AT, SIGNPOSTS, far_end
from renderer.pandemic.map import MapPieces
from renderer.shapes import Placed


def quarantined(state: State) -> list[str]:
    """List the cities that the Quarantine Specialist protects, their own first."""
    specialist = state.player_with("quarantine")
    return [specialist.city, *LINKED[specialist.city]] if specialist else []


class WorldPieces(MapPieces[State]):
    """Places Pandemic's own pieces on the map."""

    def ground_layer(self) -> list[Placed]:
        cities = quarantined(self.state)
        placed: list[Placed] = []
        for city in cities[1:]:
            (x, y), (far_x, far_y) = CITY_AT[cities[0]], far_end(cities[0], city)
            placed.append((pieces.cordon((far_x - x, far_y - y)), x, y))
        for city in cities:
            placed.append((pieces.quarantine(pieces.QUARANTINE_RADIUS[self.most_cubes(city)]), *CITY_AT[city]))
        return placed

    def label_layer(self) -> list[Placed]:
        return [*SIGNPOSTS, *super().label_layer()]

    def buildings(self) -> list[Placed]:
        return [self.beside(city, pieces.STATION, 36, 40) for city in sorted(self.state.stations)]

    def change_tags(self, city: str) -> list[str]:
        built = f"station {city}" in self.marks and city in self.state.stations
        return super().change_tags(city) + (["new"] if built else [])
