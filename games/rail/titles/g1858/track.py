"""1858's own rules on track: two tiles a turn, two gauges, and privates that build (rule 9.3)."""

from games.rail.actions import Lay
from games.rail.building import Builder, directions, fitting, unavailable
from games.rail.hexes import Hex
from games.rail.map_state import reservations_in
from games.rail.specs import Private
from games.rail.state import State
from games.rail.tiles import BROAD, EMPTY, FIRST_STOP, METRE, Tile, added_track
from games.rail.title import TrackRules
from games.rail.titles.g1858.data import METRE_PHASE, SECOND_TILE, SECOND_TILE_WITH_METRE
from games.text import listed


def _adds_only_metre(old: Tile, new: Tile) -> bool:
    added = added_track(old, new)
    return bool(added) and all(path.gauge == METRE for path in added or ())


def _cost(state: State, lay: Lay) -> int:
    turn, old = state.turn, state.tile_at(lay.hex)
    metre, private = _adds_only_metre(old, lay.tile), state.title.privates.get(turn.operator)
    at_home = private and lay.hex in private.homes
    terrain = 0 if old.colour != EMPTY or at_home else old.terrain_cost // (2 if metre else 1)
    if not turn.laid:
        return terrain
    return terrain + (SECOND_TILE_WITH_METRE if metre or turn.laid_metre else SECOND_TILE)


def _too_dear(state: State, lay: Lay) -> str | None:
    turn, money = state.turn, state.title.money
    cost, own, company = _cost(state, lay), state.cash[turn.seat], state.companies.get(turn.operator)
    if cost <= own + (company.cash if company else 0):
        return None
    funds = (
        f"{turn.operator} has {money(company.cash)} and its director {money(own)}"
        if company
        else f"{turn.operator}'s owner has {money(own)}"
    )
    fee = ", with the fee for a second tile" if turn.laid else ""
    return f"{funds}; that tile in {state.title.board.hex_name(lay.hex)} costs {money(cost)}{fee} (rule 9.3)."


def _kept_for(state: State, hex: Hex) -> list[Private]:
    """List the open privates that have a home in a hex, as long as it is empty."""
    privates = state.title.privates.values() if state.tile_at(hex).colour == EMPTY else ()
    return [private for private in privates if hex in private.homes and private.symbol not in state.closed]


def _hex_objection(state: State, hex: Hex) -> str | None:
    operator, name = state.turn.operator, state.title.board.hex_name(hex)
    if hex in state.turn.laid:
        return f"The second tile must go in a different hex from the first, which was {name} (rule 9.3)."
    if state.tile_at(hex).colour != EMPTY and operator not in state.companies:
        return f"{name} has track already, and a private cannot upgrade (rule 9.3)."
    holders = [private.symbol for private in _kept_for(state, hex)]
    if holders and not any(operator in (private, state.owners.get(private)) for private in holders):
        return f"{name} is kept for {listed(holders)} until it has a tile, or they close (rule 9.3)."
    return None


def _unsuitable(builder: Builder, lay: Lay) -> str | None:
    state, hex, tile = builder.state, lay.hex, lay.tile
    if state.phase < METRE_PHASE and any(path.gauge != BROAD for path in tile.paths):
        return f"Tile {tile.name} is metre gauge, which comes in phase {METRE_PHASE} (rule 9.2)."
    for private in _kept_for(state, hex):
        missing = set(private.homes[hex]) - tile.exits
        if missing and not isinstance(state.owners.get(private.symbol), str):
            way = f"must run {directions(state.title.board, missing)} for {private.symbol}"
            return f"The first tile in {state.title.board.hex_name(hex)} {way} (rule 9.3)."
    if not _reaches(builder, hex, tile):
        what = "its city" if tile.cities else "any of its new track"
        return (
            f"With tile {tile.name} that way round, {builder.operator} could not reach {what} on one gauge (rule 9.3)."
        )
    return None


def _reaches(builder: Builder, hex: Hex, tile: Tile) -> bool:
    if hex in builder.bases:
        return True
    ends = builder.reach.ends_on(hex, tile)
    if tile.cities:
        return any(end >= FIRST_STOP for end, _ in ends)
    added = added_track(builder.state.tile_at(hex), tile) or ()
    return any(end == path.edge and gauge & path.gauge for path in added for end, gauge in ends)


def _too_few_exits(builder: Builder, lay: Lay) -> str | None:
    state, hex, exits = builder.state, lay.hex, len(lay.tile.exits)
    for tile in fitting(state, hex) if lay.tile.cities else ():
        if len(tile.exits) > exits and not (unavailable(state, tile) or _unsuitable(builder, Lay(hex, tile))):
            return (
                f"A city takes the tile with the most exits that fits. In {state.title.board.hex_name(hex)}, "
                f"tile {tile.name} has {len(tile.exits)} and tile {lay.tile.name} has {exits} (rule 9.3)."
            )
    return None


def _after_lay(state: State, old: Tile, lay: Lay) -> None:
    """Note the gauge, and move a station into the space reserved by its company's own private, which frees another."""
    state.turn.laid_metre = _adds_only_metre(old, lay.tile)
    for company in state.companies.values() if old.cities else ():
        reserved = (one for place in company.stations if place[0] == lay.hex for one in reservations_in(state, place))
        own = [private for private in reserved if state.owners.get(private) == company.symbol]
        state.spent_reservations += tuple((private, lay.hex) for private in own[:1])


TRACK_RULES = TrackRules(
    tile_objection=lambda builder, lay: _unsuitable(builder, lay) or _too_few_exits(builder, lay),
    cost=_cost,
    too_dear=_too_dear,
    tiles_a_turn=2,
    hex_objection=_hex_objection,
    afterwards=_after_lay,
)
