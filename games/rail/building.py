"""Where the operating company may lay which tile. A title's `TrackRules` add its own conditions to the shared ones."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from games.rail.abilities import BlocksHexes, TerrainDiscount
from games.rail.actions import Lay, PrivateLay
from games.rail.board import Board, contents
from games.rail.hexes import Hex, clockwise_from_north
from games.rail.map_state import reach_of
from games.rail.reach import Reach
from games.rail.state import State
from games.rail.tiles import COLOURS, Tile, added_track, next_colour, stop_after
from games.text import listed


def directions(board: Board, edges: Iterable[int]) -> str:
    words = board.grid.directions
    return listed(words[edge] for edge in sorted(edges, key=clockwise_from_north))


def in_box(state: State, name: str) -> bool:
    """Whether a tile is in this game at all. Some come only with an optional rule."""
    option = state.title.board.tile_set.options.get(name)
    return not option or state.title.site.optional_rules[option] in state.title.variant.options


def tiles_left(state: State) -> dict[str, int]:
    """Return how many are left of each of this game's tiles whose number is limited."""
    laid, counts = Counter(tile.name for tile in state.tiles.values()), state.title.board.tile_set.counts
    return {name: count - laid[name] for name, count in counts.items() if in_box(state, name)}


def fitting(state: State, hex: Hex) -> tuple[Tile, ...]:
    """Return every tile that has the right shape to go in a hex next, in every rotation that has."""
    board = state.title.board
    return board.tile_set.fitting(board.hexes[hex], state.tile_at(hex))


def why_not_fit(state: State, hex: Hex, new: Tile) -> str | None:
    """Say why a tile could never replace what is in this hex, whoever laid it and when."""
    if new in fitting(state, hex):
        return None
    board, old, rule = state.title.board, state.tile_at(hex), state.title.cite("track")
    site, name, colour = board.hexes[hex], board.hex_name(hex), next_colour(old)
    if not fitting(state, hex):
        return f"No tile can replace what is in {name}{rule}."
    if new.colour != colour:
        return f"Tile {new.name} is {new.colour}, and {name} takes a {colour} tile next{rule}."
    if (has := contents(new, new.label)) != (needs := contents(old, site.label_in(new.colour))):
        return f"Tile {new.name} has {has}, and {name} needs {needs}{rule}."
    if added_track(old, new) is None:
        kept = f"all the track in {name}, which runs {directions(board, old.exits)}"
        apart = ", with its cities apart" if len(new.cities) > 1 else ""
        return f"Tile {new.name} that way round does not keep {kept}{apart}{rule}."
    closed = directions(board, new.exits - site.open_edges)
    return f"Track cannot run {closed} from {name}: it would have nowhere to go{rule}."


def too_early(state: State, hex: Hex) -> str | None:
    """Say why the phase does not allow the colour that a hex takes next."""
    title, old = state.title, state.tile_at(hex)
    if COLOURS.index(old.colour) < COLOURS.index(state.this_phase.newest_colour):
        return None
    colour = next_colour(old)
    first = next(phase.name for phase in title.phases.values() if phase.newest_colour == colour)
    when = f"Those come in phase {first}, and this is phase {state.this_phase.name}"
    return f"{title.board.hex_name(hex)} takes a {colour} tile next. {when}."


def unavailable(state: State, tile: Tile) -> str | None:
    """Say why the box has no such tile to give."""
    name, rule = tile.name, state.title.cite("track")
    if not in_box(state, name):
        return f"Tile {name} comes with an optional rule that this game does not use{rule}."
    count = state.title.board.tile_set.counts.get(name)
    if count and [laid.name for laid in state.tiles.values()].count(name) >= count:
        return f"Every tile {name} is on the map. One comes back when it is upgraded{rule}."
    return None


def terrain_cost(state: State, lay: Lay) -> int:
    """Return the cost shown on what a tile covers, less any discount from the operating company's privates."""
    old = state.tile_at(lay.hex)
    if not (cost := old.terrain_cost):
        return 0
    for _, owner, discount in state.powers(TerrainDiscount):
        if owner == state.turn.operator and old.terrain == (discount.terrain,):
            cost -= discount.amount
    return max(cost, 0)


def lay_cost(state: State, lay: Lay) -> int:
    return terrain_cost(state, lay) if isinstance(lay, PrivateLay) else state.title.track.cost(state, lay)


def treasury_lacks(state: State, lay: Lay) -> str | None:
    """Say why the operating company cannot pay for a tile out of its treasury."""
    if not (cost := lay_cost(state, lay)) or cost <= state.operating.cash:
        return None
    title, company = state.title, state.operating
    price = f"a tile in {title.board.hex_name(lay.hex)} costs {title.money(cost)}"
    return f"{company.symbol} has {title.money(company.cash)}; {price}{title.cite('track')}."


class Builder:
    """Works out where and what the private or company whose turn it is may lay."""

    def __init__(self, state: State) -> None:
        self.state, self.operator = state, state.turn.operator
        self._rules, self._board = state.title.track, state.title.board
        company = state.companies.get(self.operator)
        homes = (hex for hex, _ in company.stations) if company else state.title.privates[self.operator].homes
        self.bases = set(homes)
        """The hexes in which it needs no connection."""

    @cached_property
    def reach(self) -> Reach:
        return reach_of(self.state, self.operator)

    def hex_objection(self, hex: Hex) -> str | None:
        """Say why no tile may be laid in a hex."""
        state, name, rule = self.state, self._board.hex_name(hex), self.state.title.cite("track")
        if len(state.turn.laid) >= self._rules.tiles_a_turn:
            return f"{self.operator} has laid its tile for this turn{rule}."
        if not fitting(state, hex):
            return f"No tile can replace what is in {name}{rule}."
        if objection := self._rules.hex_objection(state, hex) or too_early(state, hex):
            return objection
        for private, owner, blocks in state.powers(BlocksHexes):
            if hex in blocks.hexes and isinstance(owner, int):
                return f"Nobody may build in {name} while a player owns the private {private}{rule}."
        if hex not in self.bases and hex not in self.reach.arrivals:
            return f"{self.operator} has no track that leads to {name}{rule}."
        return None

    def objection(self, lay: Lay) -> str | None:
        return self.hex_objection(lay.hex) or why_not_fit(self.state, lay.hex, lay.tile) or self._tile_objection(lay)

    def only_lacks_money(self, lay: Lay) -> bool:
        return not self._unsuitable(lay) and bool(self._rules.too_dear(self.state, lay))

    def _tile_objection(self, lay: Lay) -> str | None:
        return self._unsuitable(lay) or self._rules.too_dear(self.state, lay)

    def _unsuitable(self, lay: Lay) -> str | None:
        if lay.tile.name in self._board.tile_set.private_only:
            return f"Tile {lay.tile.name} can be laid only by a private's power{self.state.title.cite('privates')}."
        return unavailable(self.state, lay.tile) or self._rules.tile_objection(self, lay)

    def lays_in(self, hex: Hex) -> Iterator[Lay]:
        if not self.hex_objection(hex):
            lays = (Lay(hex, tile) for tile in fitting(self.state, hex))
            yield from (lay for lay in lays if not self._tile_objection(lay))

    def _near(self) -> Iterator[Hex]:
        return (hex for hex in self._board.hexes if hex in self.bases or hex in self.reach.arrivals)

    def hexes(self) -> Iterator[Hex]:
        """Yield the hexes in which some tile may go, in the order of their names."""
        return (hex for hex in self._near() if any(self.lays_in(hex)))

    def lays(self) -> Iterator[Lay]:
        return (lay for hex in self._near() for lay in self.lays_in(hex))


def put_tile(state: State, lay: Lay) -> None:
    """Put a tile on the map and move stations on to it, without paying or logging."""
    old = state.tile_at(lay.hex)
    state.tiles[lay.hex] = lay.tile
    for company in state.companies.values() if len(old.cities) > 1 else ():
        company.stations = tuple(
            (hex, stop_after(old, stop, lay.tile) or 0) if hex == lay.hex else (hex, stop)
            for hex, stop in company.stations
        )
