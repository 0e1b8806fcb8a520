"""The map in words."""

from collections import defaultdict
from collections.abc import Iterable

from games.interface import Names
from games.rail.board import Board
from games.rail.hexes import EDGES, Hex, clockwise_from_north
from games.rail.map_state import built_since_moving, city_part, reservations_in, stations_in, vacant_spaces
from games.rail.rules import task
from games.rail.state import Stage, State
from games.rail.tiles import EMPTY, FIRST_STOP, GAUGES, JUNCTION, Path, Stop, Tile
from games.text import listed
from renderer.rail.claims import live_claims

LONGEST_ALT_TEXT = 1000


def alt(*sentences: str) -> str:
    """Join sentences into alt text, cut to a length that Discord takes."""
    text = " ".join(filter(None, sentences))
    return text if len(text) <= LONGEST_ALT_TEXT else text[: LONGEST_ALT_TEXT - 1].rsplit(" ", 1)[0] + "…"


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def round_and_phase(state: State) -> str:
    return f"{state.round_name}, phase {state.this_phase.name}"


def who_acts(state: State, names: Names) -> str:
    return "The game is over" if state.stage == Stage.OVER else f"{names[state.awaited]} to {task(state)}"


def compass(board: Board, edges: Iterable[int], between: str = " ") -> str:
    """Spell edges as a move does, such as "n se"."""
    return between.join(board.grid.compass[edge] for edge in sorted(edges, key=clockwise_from_north))


def _gauge(board: Board, gauge: int) -> str:
    return f"{GAUGES[gauge]} " if board.has_gauges else ""


def _exits(board: Board, paths: Iterable[Path]) -> str:
    by_gauge = defaultdict(list)
    for path in paths:
        if path.edge < JUNCTION:
            by_gauge[path.gauge].append(path.edge)
    return ", ".join(f"{_gauge(board, gauge)}{compass(board, edges)}" for gauge, edges in sorted(by_gauge.items()))


def _stop(board: Board, tile: Tile, stop: Stop, value: int, holding: str, which: str = "") -> str:
    kind = {"offboard": "worth"}.get(stop.kind, stop.kind)
    exits = _exits(board, (path for path in tile.paths if path.to == FIRST_STOP + stop.number))
    return " ".join(filter(None, (which, kind, str(value or ""), holding))) + (f", {exits}" if exits else "")


def _plain_track(board: Board, tile: Tile) -> str:
    """Describe the track that passes no stop."""
    if JUNCTION in tile.links:
        return f"junction, {_exits(board, tile.paths)}"
    plain = (path for path in tile.paths if path.to < JUNCTION)
    return ", ".join(f"{_gauge(board, path.gauge)}{compass(board, path[:2], '-')}" for path in plain)


def _parts(board: Board, tile: Tile, stops: Iterable[str]) -> list[str]:
    """Return a phrase for each of a tile's stops, and one for any track that passes none."""
    if tile.towns == 2 and not tile.paths:
        return ["two towns"]
    if any(path.edge >= FIRST_STOP for path in tile.paths):
        return [", joined to ".join(stops)]
    plain = _plain_track(board, tile)
    return [*stops, *([f"bypass {plain}" if tile.stops else plain] if plain else [])]


def tile_contents(board: Board, tile: Tile) -> str:
    """Describe a tile that is not on the map."""
    stops = (
        _stop(board, tile, stop, stop.value, f"with {stop.slots} spaces" if stop.slots > 1 else "")
        for stop in tile.stops.values()
    )
    return "; ".join(_parts(board, tile, stops))


def _holding(state: State, hex: Hex, stop: Stop) -> str:
    if not stop.slots:
        return ""
    place = (hex, stop.number)
    spaces = [*stations_in(state, place), *["vacant"] * vacant_spaces(state, place)]
    reserved = f"; reserved for {privates}" if (privates := listed(reservations_in(state, place))) else ""
    return f"[{', '.join(spaces)}{reserved}]"


def contents(state: State, hex: Hex) -> list[str]:
    board, tile = state.title.board, state.tile_at(hex)
    stops = (
        _stop(board, tile, stop, stop.value_in(state.phase), _holding(state, hex, stop), city_part(state, (hex, at)))
        for at, stop in tile.stops.items()
    )
    return _parts(board, tile, stops)


def tile_name(state: State, hex: Hex) -> str:
    tile = state.tile_at(hex)
    label = f" ({tile.label})" if tile.label else ""
    if hex in state.tiles:
        return f"{tile.colour} tile {tile.name}{label}"
    return f"{'no tile' if tile.colour == EMPTY else f'printed {tile.colour}'}{label}"


def claims(state: State, hex: Hex) -> str:
    """Say which privates have a home in a hex, block it, or may lay a tile there."""
    live, board = live_claims(state, hex), state.title.board
    homes = (
        claim.private + (f" (first tile must run {compass(board, claim.exits)})" if claim.exits else "")
        for claim in live
        if claim.is_home
    )
    kinds = {
        "kept for" if state.tile_at(hex).colour == EMPTY else "home of": listed(homes),
        "blocked by": listed(claim.private for claim in live if claim.blocks),
        "a tile can be laid with": listed(claim.private for claim in live if claim.lays),
    }
    return "; ".join(f"{kind} {who}" for kind, who in kinds.items() if who)


def terrain(state: State, hex: Hex) -> str:
    tile = state.tile_at(hex)
    kinds = listed({"water": "river"}.get(kind, kind) for kind in tile.terrain) or "building cost"
    return f"{kinds} {state.title.money(tile.terrain_cost)}" if tile.terrain_cost else ""


def hex_line(state: State, hex: Hex) -> str:
    board, tile = state.title.board, state.tile_at(hex)
    site = board.hexes[hex]
    what = tile_name(state, hex) if tile.paths or tile.label or not tile.stops else ""
    impassable = f"impassable {compass(board, site.impassable)}" if site.impassable else ""
    province = f"in {site.province}" if tile.cities and site.province else ""
    parts = (what, *contents(state, hex), terrain(state, hex), claims(state, hex), impassable, province)
    is_port = any(stop.kind == "port" for stop in tile.stops.values())
    return f"{hex if is_port else f'{hex} {site.name}'.strip()}: {'; '.join(filter(None, parts))}"


def _new_to_awaited(state: State) -> list[Hex]:
    return [] if state.stage == Stage.OVER else built_since_moving(state, state.awaited)


def newly_built(state: State) -> list[Hex]:
    """List the hexes built on since the awaited player last moved or, if none, in the last turn that built."""
    return _new_to_awaited(state) or list(dict.fromkeys(state.built))


def last_built(state: State, names: Names, most: int | None = None) -> str:
    hexes = listed(map(state.title.board.hex_name, newly_built(state)), most=most)
    when = f"Built since {names[state.awaited]} last moved" if _new_to_awaited(state) else "Last built"
    return f"{when}: {hexes}." if hexes else ""


def bearings(board: Board) -> str:
    """Explain the coordinates, by listing the neighbours of the first hex that has all six."""
    hex = next(hex for hex, around in board.beyond.items() if all(around))
    edges = sorted(EDGES, key=clockwise_from_north)
    around = ", ".join(f"{board.beyond[hex][edge]} ({board.grid.compass[edge]})" for edge in edges)
    ways = "south and numbers east" if board.grid.pointy else "east and numbers south"
    return f"Letters run {ways}: around {hex} are {around}."


def province_lines(board: Board) -> list[str]:
    beside: dict[str, set[str]] = defaultdict(set)
    for hex, site in board.hexes.items():
        beside[site.province].update(board.hexes[board.grid.neighbours(hex)[edge]].province for edge in site.borders)
    lines = [f"{province}: {', '.join(sorted(others))}" for province, others in sorted(beside.items()) if province]
    return lines and ["Each province, and those that it borders:", *lines]


def hex_lines(state: State) -> list[str]:
    """Describe every hex, those with track first."""
    tracked, noted = ["With track (stations in brackets):"], ["Without track:"]
    bare = defaultdict(list)
    for hex, site in state.title.board.hexes.items():
        tile = state.tile_at(hex)
        if tile.paths or tile.stops or live_claims(state, hex) or site.impassable:
            (tracked if tile.paths else noted).append(hex_line(state, hex))
        else:
            bare[terrain(state, hex) or "open country"].append(hex)
    return [
        *tracked,
        *noted,
        *(f"{capitalised(kind)}: {' '.join(hexes)}" for kind, hexes in sorted(bare.items())),
    ]
