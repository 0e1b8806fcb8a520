"""The map in words."""

from collections import defaultdict
from collections.abc import Iterable

from games.interface import Names
from games.rail.board import SITES, hex_name
from games.rail.hexes import COMPASS, Hex, clockwise_from_north, neighbours
from games.rail.map_state import MADRID_CITIES, reservations_in, stations_in, vacant_spaces
from games.rail.rules import task
from games.rail.state import Stage, State
from games.rail.tiles import EMPTY, FIRST_STOP, GAUGES, JUNCTION, Path, Stop, Tile
from games.rail.titles.g1858.data import FRANCE, PHASES, money
from games.text import listed
from renderer.rail.homes import at_home_in, required_exits

LONGEST_ALT_TEXT = 1000


def alt(*sentences: str) -> str:
    """Join sentences into alt text, cut to a length that Discord takes."""
    text = " ".join(filter(None, sentences))
    return text if len(text) <= LONGEST_ALT_TEXT else text[: LONGEST_ALT_TEXT - 1].rsplit(" ", 1)[0] + "…"


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def round_and_phase(state: State) -> str:
    return f"{state.round_name}, phase {state.phase}"


def who_acts(state: State, names: Names) -> str:
    return "The game is over" if state.stage == Stage.OVER else f"{names[state.awaited]} to {task(state)}"


def compass(edges: Iterable[int], between: str = " ") -> str:
    """Spell edges as a move does, such as "n se"."""
    return between.join(COMPASS[edge] for edge in sorted(edges, key=clockwise_from_north))


def _exits(paths: Iterable[Path]) -> str:
    by_gauge = defaultdict(list)
    for path in paths:
        if path.edge < JUNCTION:
            by_gauge[path.gauge].append(path.edge)
    return ", ".join(f"{GAUGES[gauge]} {compass(edges)}" for gauge, edges in sorted(by_gauge.items()))


def _stop(tile: Tile, stop: Stop, value: int, holding: str) -> str:
    kind = {"offboard": "worth"}.get(stop.kind, stop.kind)
    if len(tile.cities) > 1:
        kind = f"{MADRID_CITIES[stop.number]} city"
    exits = _exits(path for path in tile.paths if path.to == FIRST_STOP + stop.number)
    return " ".join(filter(None, (kind, str(value or ""), holding))) + (f", {exits}" if exits else "")


def _plain_track(tile: Tile) -> str:
    if JUNCTION in tile.links:
        return f"junction, {_exits(tile.paths)}"
    return ", ".join(f"{GAUGES[path.gauge]} {compass(path[:2], '-')}" for path in tile.paths)


def _parts(tile: Tile, stops: Iterable[str]) -> list[str]:
    """Return a phrase for each of a tile's stops, or for its track if it has none."""
    if not tile.stops:
        return [_plain_track(tile)] if tile.paths else []
    if tile.towns == 2 and not tile.paths:
        return ["two towns"]
    return [", joined to ".join(stops)] if any(path.edge >= FIRST_STOP for path in tile.paths) else list(stops)


def tile_contents(tile: Tile) -> str:
    """Describe a tile that is not on the map."""
    stops = (
        _stop(tile, stop, stop.value, f"with {stop.slots} spaces" if stop.slots > 1 else "")
        for stop in tile.stops.values()
    )
    return "; ".join(_parts(tile, stops))


def _holding(state: State, hex: Hex, stop: Stop) -> str:
    if not stop.slots:
        return ""
    place = (hex, stop.number)
    spaces = [*stations_in(state, place), *["vacant"] * vacant_spaces(state, place)]
    reserved = f"; reserved for {privates}" if (privates := listed(reservations_in(state, place))) else ""
    return f"[{', '.join(spaces)}{reserved}]"


def contents(state: State, hex: Hex) -> list[str]:
    tile, france = state.tile_at(hex), FRANCE[PHASES[state.phase].newest_colour]
    stops = (
        _stop(tile, stop, france if stop.kind == "offboard" else stop.value, _holding(state, hex, stop))
        for stop in tile.stops.values()
    )
    return _parts(tile, stops)


def tile_name(state: State, hex: Hex) -> str:
    tile = state.tile_at(hex)
    label = f" ({tile.label})" if tile.label else ""
    if hex in state.tiles:
        return f"{tile.colour} tile {tile.name}{label}"
    return f"{'no tile' if tile.colour == EMPTY else f'printed {tile.colour}'}{label}"


def homes(state: State, hex: Hex) -> str:
    claims = (
        private + (f" (first tile must run {compass(exits)})" if (exits := required_exits(state, hex, private)) else "")
        for private in at_home_in(state, hex)
    )
    kept = "kept for" if state.tile_at(hex).colour == EMPTY else "home of"
    return f"{kept} {who}" if (who := listed(claims)) else ""


def terrain(state: State, hex: Hex) -> str:
    site = SITES[hex]
    costs = site.terrain and state.tile_at(hex).colour == EMPTY
    return f"{site.terrain.replace('water', 'river')} {money(site.terrain_cost)}" if costs else ""


def hex_line(state: State, hex: Hex) -> str:
    site, tile = SITES[hex], state.tile_at(hex)
    what = tile_name(state, hex) if tile.paths or tile.label or not tile.stops else ""
    impassable = f"impassable {compass(site.impassable)}" if site.impassable else ""
    province = f"in {site.province}" if tile.cities else ""
    parts = (what, *contents(state, hex), terrain(state, hex), homes(state, hex), impassable, province)
    return f"{f'{hex} {site.name}'.removesuffix('the port').strip()}: {'; '.join(filter(None, parts))}"


def last_built(state: State) -> str:
    return f"Last built: {listed(map(hex_name, dict.fromkeys(state.built)))}." if state.built else ""


def province_lines() -> list[str]:
    beside: dict[str, set[str]] = defaultdict(set)
    for hex, site in SITES.items():
        beside[site.province].update(SITES[neighbours(hex)[edge]].province for edge in site.borders)
    lines = (f"{province}: {', '.join(sorted(others))}" for province, others in sorted(beside.items()) if province)
    return ["Each province, and those that it borders:", *lines]


def hex_lines(state: State) -> list[str]:
    """Every hex, those with track first."""
    tracked, noted = ["With track (stations in brackets):"], ["Without track:"]
    bare = defaultdict(list)
    for hex in SITES:
        tile = state.tile_at(hex)
        if tile.paths or tile.stops or at_home_in(state, hex):
            (tracked if tile.paths else noted).append(hex_line(state, hex))
        else:
            bare[terrain(state, hex) or "open country"].append(hex)
    return [
        *tracked,
        *noted,
        *(f"{capitalised(kind)}: {' '.join(hexes)}" for kind, hexes in sorted(bare.items())),
    ]
