"""The map as it stands: who has a station or a reservation where, and what each can reach."""

from games.rail.board import BOARD_1858, PLACE_NAMES, PRINTED
from games.rail.companies import HOME_OF, PRIVATES
from games.rail.hexes import Hex, Place
from games.rail.network import Network
from games.rail.reach import Reach, Start, trace
from games.rail.state import State
from games.rail.tiles import FIRST_STOP

MADRID_CITIES = {0: "west", 2: "north", 4: "east"}


def cities(state: State) -> list[Place]:
    return [
        (hex, city.number) for hex, printed in PRINTED.items() if printed.cities for city in state.tile_at(hex).cities
    ]


def city_name(state: State, place: Place) -> str:
    hex, stop = place
    return PLACE_NAMES[hex] + (f" {MADRID_CITIES[stop]}" if len(state.tile_at(hex).cities) > 1 else "")


def stations_in(state: State, place: Place) -> list[str]:
    return [symbol for symbol, company in state.companies.items() if place in company.stations]


def vacant_spaces(state: State, place: Place) -> int:
    return state.tile_at(place[0]).stops[place[1]].slots - len(stations_in(state, place))


def _home_city(state: State, private: str, hex: Hex) -> Place:
    """Return a private's city in a hex. Brown Madrid is one city, which takes over from all three."""
    stop = PRIVATES[private].cities[hex]
    return hex, stop if stop in state.tile_at(hex).stops else 0


def reserved_cities(state: State, private: str) -> list[Place]:
    hexes = () if private in state.closed else PRIVATES[private].cities
    return [_home_city(state, private, hex) for hex in hexes if (private, hex) not in state.spent_reservations]


def reservations_in(state: State, place: Place) -> list[str]:
    return [private.symbol for private in HOME_OF[place[0]] if place in reserved_cities(state, private.symbol)]


def network_of(state: State, operator: str) -> Network:
    own = frozenset(state.companies[operator].stations if operator in state.companies else ())
    taken = {place for company in state.companies.values() for place in company.stations}
    blocked = frozenset(place for place in taken - own if not vacant_spaces(state, place))
    citations = {"route": "rule 9.1", "gauge": "rule 9.2", "run": "rule 9.5"}
    return Network(BOARD_1858, PRINTED | state.tiles, own, blocked, state.phase, citations)


def reach_of(state: State, operator: str) -> Reach:
    """Trace what a company reaches from its stations, or a private from all the track in its home hexes."""
    network = network_of(state, operator)
    starts: list[Start] = [(hex, FIRST_STOP + stop) for hex, stop in sorted(network.stations)]
    for hex in PRIVATES[operator].homes if operator in PRIVATES else ():
        tile = state.tile_at(hex)
        if len(tile.cities) > 1:
            starts.append((hex, FIRST_STOP + PRIVATES[operator].cities[hex]))
        else:
            starts += [(hex, end) for end in tile.links]
    return trace(network, starts)


def connected_hexes(state: State, company: str) -> set[Hex]:
    """Return the hexes that a company is connected to. It can take a private that has a home among them."""
    return reach_of(state, company).hexes | {hex for hex, _ in state.companies[company].stations}


def mark_built(state: State, hex: Hex) -> None:
    earlier = state.built if state.built_in_turn == state.turn.number else ()
    state.built, state.built_in_turn, state.last_runner = (*earlier, hex), state.turn.number, ""
