"""Laying and upgrading track (rule 9.3)."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from games.rail.actions import BANK, Lay
from games.rail.board import SITES, TILE_COUNTS, TILES, hex_name
from games.rail.companies import HOME_OF, PRIVATES
from games.rail.finance import pay, pay_with_help
from games.rail.hexes import DIRECTIONS, Hex, clockwise_from_north
from games.rail.map_state import mark_built, reach_of, reservations_in
from games.rail.state import State
from games.rail.tiles import BROAD, COLOURS, EMPTY, FIRST_STOP, METRE, Tile, added_track, rotations, stop_after
from games.rail.titles.g1858.data import METRE_PHASE, PHASES, SECOND_TILE, SECOND_TILE_WITH_METRE, money
from games.text import listed

TILES_A_TURN = 2


def directions(edges: frozenset[int] | set[int]) -> str:
    return listed(DIRECTIONS[edge] for edge in sorted(edges, key=clockwise_from_north))


def tiles_left(state: State) -> dict[str, int]:
    """Return how many are left of each tile whose number is limited."""
    laid = Counter(tile.name for tile in state.tiles.values())
    return {name: count - laid[name] for name, count in TILE_COUNTS.items()}


def _next_colour(tile: Tile) -> str | None:
    return COLOURS[COLOURS.index(tile.colour) + 1] if tile.colour in COLOURS[:-1] else None


def _contents(tile: Tile, label: str) -> str:
    if tile.cities:
        return f"a city marked {label}" if label else "an unmarked city"
    return ("plain track", "one town", "two towns")[tile.towns]


def misfit(hex: Hex, old: Tile, new: Tile) -> str | None:
    """Why a tile could never replace another in this hex, whoever laid it and when."""
    site, colour = SITES[hex], _next_colour(old)
    if new.colour != colour:
        return f"Tile {new.name} is {new.colour}, and {hex_name(hex)} takes a {colour} tile next (rule 9.3)."
    if (has := _contents(new, new.label)) != (needs := _contents(old, site.label_in(new.colour))):
        return f"Tile {new.name} has {has}, and {hex_name(hex)} needs {needs} (rule 9.3)."
    if added_track(old, new) is None:
        kept = f"all the track in {hex_name(hex)}, which runs {directions(old.exits)}"
        return f"Tile {new.name} that way round does not keep {kept} (rule 9.3)."
    if closed := new.exits - site.open_edges:
        return f"Track cannot run {directions(closed)} from {hex_name(hex)}: it would have nowhere to go (rule 9.3)."
    return None


@cache
def fitting(hex: Hex, old: Tile) -> tuple[Tile, ...]:
    """Every tile that could replace this one, in every rotation that would."""
    site, colour = SITES[hex], _next_colour(old)
    upgrades = _upgrades(old, colour, _contents(old, site.label_in(colour))) if colour else ()
    return tuple(tile for tile in upgrades if tile.exits <= site.open_edges)


@cache
def _upgrades(old: Tile, colour: str, contents: str) -> list[Tile]:
    alike = (tile for tile in TILES.values() if tile.colour == colour and _contents(tile, tile.label) == contents)
    turned = (turned for tile in alike for turned in rotations(tile))
    return [tile for tile in turned if old.exits <= tile.exits and added_track(old, tile) is not None]


def adds_only_metre(old: Tile, new: Tile) -> bool:
    added = added_track(old, new)
    return bool(added) and all(path.gauge == METRE for path in added or ())


def lay_cost(state: State, lay: Lay) -> int:
    turn, old = state.turn, state.tile_at(lay.hex)
    metre = adds_only_metre(old, lay.tile)
    at_home = turn.operator in PRIVATES and lay.hex in PRIVATES[turn.operator].homes
    terrain = 0 if old.colour != EMPTY or at_home else SITES[lay.hex].terrain_cost // (2 if metre else 1)
    if not turn.laid:
        return terrain
    return terrain + (SECOND_TILE_WITH_METRE if metre or turn.laid_metre else SECOND_TILE)


class Builder:
    """Works out where and what the private or company whose turn it is may lay."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.operator = state.turn.operator
        self.company = state.companies.get(self.operator)
        self.reach = reach_of(state, self.operator)
        self.bases = {hex for hex, _ in self.company.stations} if self.company else set(PRIVATES[self.operator].homes)
        self.left = tiles_left(state)

    def hex_objection(self, hex: Hex) -> str | None:
        state, old, name = self.state, self.state.tile_at(hex), hex_name(hex)
        colour = _next_colour(old)
        if not fitting(hex, old):
            return f"No tile can replace what is in {name} (rule 9.3)."
        if hex in state.turn.laid:
            return f"The second tile must go in a different hex from the first, which was {name} (rule 9.3)."
        if old.colour != EMPTY and not self.company:
            return f"{name} has track already, and a private cannot upgrade (rule 9.3)."
        if COLOURS.index(old.colour) >= COLOURS.index(PHASES[state.phase].newest_colour):
            first = min(number for number, phase in PHASES.items() if phase.newest_colour == colour)
            return f"{name} takes a {colour} tile next. Those come in phase {first}, and this is phase {state.phase}."
        holders = [private.symbol for private in HOME_OF[hex] if private.symbol not in state.closed]
        ours = any(self.operator in (private, state.owners.get(private)) for private in holders)
        if old.colour == EMPTY and holders and not ours:
            return f"{name} is kept for {listed(holders)} until it has a tile, or they close (rule 9.3)."
        if hex not in self.bases and hex not in self.reach.arrivals:
            return f"{self.operator} has no track that leads to {name} (rule 9.3)."
        return None

    def objection(self, lay: Lay) -> str | None:
        hex, old = lay.hex, self.state.tile_at(lay.hex)
        return self.hex_objection(hex) or misfit(hex, old, lay.tile) or self._tile_objection(lay)

    def only_lacks_money(self, lay: Lay) -> bool:
        return not (self._unsuitable(lay) or self._too_few_exits(lay)) and bool(self._too_dear(lay))

    def _tile_objection(self, lay: Lay) -> str | None:
        return self._unsuitable(lay) or self._too_few_exits(lay) or self._too_dear(lay)

    def _unsuitable(self, lay: Lay) -> str | None:
        state, hex, tile = self.state, lay.hex, lay.tile
        if state.phase < METRE_PHASE and any(path.gauge != BROAD for path in tile.paths):
            return f"Tile {tile.name} is metre gauge, which comes in phase {METRE_PHASE} (rule 9.2)."
        if not self.left.get(tile.name, 1):
            return f"Every tile {tile.name} is on the map. One comes back when it is upgraded (rule 9.3)."
        for private in HOME_OF[hex] if state.tile_at(hex).colour == EMPTY else ():
            binds = private.symbol not in state.closed and not isinstance(state.owners.get(private.symbol), str)
            if binds and (missing := set(private.homes[hex]) - tile.exits):
                return (
                    f"The first tile in {hex_name(hex)} must run {directions(missing)} for {private.symbol} (rule 9.3)."
                )
        if not self._reaches(hex, tile):
            what = "its city" if tile.cities else "any of its new track"
            return (
                f"With tile {tile.name} that way round, {self.operator} could not reach {what} on one gauge (rule 9.3)."
            )
        return None

    def _reaches(self, hex: Hex, tile: Tile) -> bool:
        if hex in self.bases:
            return True
        ends = self.reach.ends_on(hex, tile)
        if tile.cities:
            return any(end >= FIRST_STOP for end, _ in ends)
        added = added_track(self.state.tile_at(hex), tile) or ()
        return any(end == path.edge and gauge & path.gauge for path in added for end, gauge in ends)

    def _too_few_exits(self, lay: Lay) -> str | None:
        if not lay.tile.cities:
            return None
        for tile in fitting(lay.hex, self.state.tile_at(lay.hex)):
            if len(tile.exits) > len(lay.tile.exits) and not self._unsuitable(Lay(lay.hex, tile)):
                return (
                    f"A city takes the tile with the most exits that fits. In {hex_name(lay.hex)}, tile {tile.name} "
                    f"has {len(tile.exits)} and tile {lay.tile.name} has {len(lay.tile.exits)} (rule 9.3)."
                )
        return None

    def _too_dear(self, lay: Lay) -> str | None:
        cost, own = lay_cost(self.state, lay), self.state.cash[self.state.turn.seat]
        if cost <= own + (self.company.cash if self.company else 0):
            return None
        funds = (
            f"{self.operator} has {money(self.company.cash)} and its director {money(own)}"
            if self.company
            else f"{self.operator}'s owner has {money(own)}"
        )
        fee = ", with the fee for a second tile" if self.state.turn.laid else ""
        return f"{funds}; that tile in {hex_name(lay.hex)} costs {money(cost)}{fee} (rule 9.3)."

    def lays_in(self, hex: Hex) -> Iterator[Lay]:
        if not self.hex_objection(hex):
            lays = (Lay(hex, tile) for tile in fitting(hex, self.state.tile_at(hex)))
            yield from (lay for lay in lays if not self._tile_objection(lay))

    def hexes(self) -> Iterator[Hex]:
        """Where some tile may go, from west to east."""
        near = self.bases | set(self.reach.arrivals)
        return (hex for hex in SITES if hex in near and any(self.lays_in(hex)))


def lay_objection(state: State, lay: Lay) -> str | None:
    return Builder(state).objection(lay)


def put_tile(state: State, lay: Lay) -> None:
    """Put a tile on the map and move stations on to it, without paying or logging."""
    old = state.tile_at(lay.hex)
    state.tiles[lay.hex] = lay.tile
    for company in state.companies.values() if old.cities else ():
        company.stations = tuple(
            (hex, stop_after(old, stop, lay.tile) or 0) if hex == lay.hex else (hex, stop)
            for hex, stop in company.stations
        )


def _move_into_own_reservations(state: State, hex: Hex) -> None:
    """Let a station on a new tile take the space reserved by its company's own private, which frees another."""
    for company in state.companies.values():
        places = (place for place in company.stations if place[0] == hex)
        own = [
            one for place in places for one in reservations_in(state, place) if state.owners.get(one) == company.symbol
        ]
        state.spent_reservations += tuple((private, hex) for private in own[:1])


def lay_tile(state: State, lay: Lay) -> None:
    turn, old, cost = state.turn, state.tile_at(lay.hex), lay_cost(state, lay)
    helped = 0
    if turn.operator in state.companies:
        helped = pay_with_help(state, state.operating, cost)
    else:
        pay(state, turn.seat, BANK, cost)
    turn.laid += (lay.hex,)
    turn.laid_metre = adds_only_metre(old, lay.tile)
    put_tile(state, lay)
    _move_into_own_reservations(state, lay.hex)
    mark_built(state, lay.hex)
    details = {"hex": lay.hex, "tile": lay.tile.name, "rotation": lay.tile.rotation, "upgrade": old.colour != EMPTY}
    state.tell("lay", by=turn.operator, seat=turn.seat, cost=cost, helped=helped, **details)
