"""The map as it stands: who has a station or a reservation where, and what each can reach."""

from functools import lru_cache

from games.rail.hexes import Hex, Place, clockwise_from_north
from games.rail.network import Network
from games.rail.reach import Reach, Start, trace
from games.rail.state import State
from games.rail.tiles import FIRST_STOP, Tile, stop_after
from games.rail.title import Title

Stations = tuple[Place, ...]


def cities(state: State) -> list[Place]:
    printed = state.title.board.printed
    return [(hex, city.number) for hex in printed if printed[hex].cities for city in state.tile_at(hex).cities]


def city_part(state: State, place: Place) -> str:
    """Return the word that tells a city from the others in its hex, such as "north-east", or "" if it is alone."""
    (hex, stop), board = place, state.title.board
    tile = state.tile_at(hex)
    if len(tile.cities) < 2:
        return ""
    if parts := board.hexes[hex].city_parts:
        return parts[stop]
    exits = tile.exits_of(stop)
    return board.grid.directions[min(exits, key=clockwise_from_north)] if exits else ""


def city_name(state: State, place: Place) -> str:
    return f"{state.title.board.names[place[0]]} {city_part(state, place)}".strip()


def stations_in(state: State, place: Place) -> list[str]:
    return [symbol for symbol, company in state.companies.items() if place in company.stations]


def vacant_spaces(state: State, place: Place) -> int:
    return state.tile_at(place[0]).stops[place[1]].slots - len(stations_in(state, place))


def _city_now(state: State, hex: Hex, printed_stop: int) -> Place:
    """Return the city that has taken over from a printed one."""
    return hex, stop_after(state.title.board.printed[hex], printed_stop, state.tile_at(hex)) or 0


def reserved_cities(state: State, private: str) -> list[Place]:
    """List the cities in which a private still reserves a space."""
    stops = {} if private in state.closed else state.title.privates[private].cities
    return [
        _city_now(state, hex, stop) for hex, stop in stops.items() if (private, hex) not in state.spent_reservations
    ]


def home_cities(state: State, company: str) -> list[Place]:
    """List the cities that are reserved for a company's home station. There are none once it is placed."""
    spec, started = state.title.companies[company], state.companies.get(company)
    if not spec.home or (started and any(hex == spec.home for hex, _ in started.stations)):
        return []
    if spec.home_stop is None:
        return [(spec.home, city.number) for city in state.tile_at(spec.home).cities]
    return [_city_now(state, spec.home, spec.home_stop)]


def reservations_in(state: State, place: Place) -> list[str]:
    """List the privates and companies that reserve a space in a city."""
    hex, title = place[0], state.title
    privates = (symbol for symbol, private in title.privates.items() if hex in private.cities)
    companies = (symbol for symbol, company in title.companies.items() if hex == company.home)
    return [
        *(private for private in privates if place in reserved_cities(state, private)),
        *(company for company in companies if place in home_cities(state, company)),
    ]


def network_of(state: State, operator: str) -> Network:
    """Return the map as a company or private sees it."""
    own = state.companies[operator].stations if operator in state.companies else ()
    everyones = tuple([company.stations for company in state.companies.values()])
    return _network(state.title, state.phase, tuple(state.tiles.items()), own, everyones)


@lru_cache(maxsize=8)  # a turn asks for the same one many times, and it remembers the legs that it has found
def _network(
    title: Title, phase: int, laid: tuple[tuple[Hex, Tile], ...], own: Stations, everyones: tuple[Stations, ...]
) -> Network:
    tiles = title.board.printed | dict(laid)
    taken = [place for stations in everyones for place in stations]
    full = [place for place in taken if taken.count(place) >= tiles[place[0]].stops[place[1]].slots]
    return Network(title.board, tiles, frozenset(own), frozenset(full).difference(own), phase, title.citations)


def reach_of(state: State, operator: str, closed: int = 0) -> Reach:
    """Trace what a company reaches from its stations, or a private from all the track in its home hexes.

    `closed` has the bits of any hex sides to keep off.
    """
    network = network_of(state, operator)
    if operator in state.title.companies:
        return _reach_from_stations(network, closed)
    private, starts = state.title.privates[operator], list[Start]()
    for hex in private.homes:
        tile = state.tile_at(hex)
        ends = [FIRST_STOP + private.cities[hex]] if len(tile.cities) > 1 else tile.links
        starts += [(hex, end) for end in ends]
    return trace(network, starts, closed)


@lru_cache(maxsize=8)  # the station step asks whether to wait, and then checks the station, on the same network
def _reach_from_stations(network: Network, closed: int) -> Reach:
    return trace(network, [(hex, FIRST_STOP + stop) for hex, stop in sorted(network.stations)], closed)


def connected_hexes(state: State, company: str) -> set[Hex]:
    """Return the hexes in which a company has a station or can run on some track."""
    return reach_of(state, company).hexes | {hex for hex, _ in state.companies[company].stations}


def mark_built(state: State, hex: Hex) -> None:
    """Note a hex for the map to highlight, with the others built on in this turn."""
    earlier = state.built if state.built_in_turn == state.turn.number else ()
    state.built, state.built_in_turn, state.last_runner = (*earlier, hex), state.turn.number, ""
    oldest = min((before for before, _ in state.moved_when), default=0)
    unseen = (built for built in state.built_when if built[1] > oldest and built[0] != hex)
    state.built_when = (*unseen, (hex, state.turn.number))


def mark_moved(state: State) -> None:
    """Note that the awaited player has moved in this turn."""
    seat, moved = state.awaited, state.moved_when or ((0, 0),) * state.players
    if (latest := moved[seat][1]) != state.turn.number:
        state.moved_when = (*moved[:seat], (latest, state.turn.number), *moved[seat + 1 :])


def built_since_moving(state: State, seat: int) -> list[Hex]:
    """List the hexes built on since the last turn, before this one, in which a player did more than pass."""
    before, latest = state.moved_when[seat] if state.moved_when else (0, 0)
    since = before if latest == state.turn.number else latest
    return [hex for hex, turn in state.built_when if turn > since]
