"""The track step, and the two common rules on which tiles a company may use."""

from games.rail.abilities import LaysTiles, When
from games.rail.actions import BANK, Lay, Pass
from games.rail.building import Builder, lay_cost, put_tile, terrain_cost, treasury_lacks
from games.rail.finance import pay, pay_with_help
from games.rail.map_state import mark_built, reach_of
from games.rail.rounds import Rule, Step
from games.rail.state import Asked, State
from games.rail.steps.passing import SKIP
from games.rail.steps.private_sales import company_can_buy
from games.rail.steps.stations import lift_homes
from games.rail.tiles import EMPTY, added_track
from games.rail.title import TrackRules


def _unconnected(builder: Builder, lay: Lay) -> str | None:
    if lay.hex in builder.bases or not lay.tile.exits.isdisjoint(builder.reach.arrivals[lay.hex]):
        return None
    rule = builder.state.title.cite("track")
    return f"Tile {lay.tile.name} that way round does not join any track that {builder.operator} reaches{rule}."


def _useless(builder: Builder, lay: Lay) -> str | None:
    """Say why a tile gives a company nothing new. Any joined city will do, as its upgrade always raises its value."""
    if (objection := _unconnected(builder, lay)) or lay.tile.stops:
        return objection
    state, hex, arrivals = builder.state, lay.hex, builder.reach.arrivals[lay.hex]
    old, sides = state.tile_at(hex), state.title.board.track_bits[hex]
    for path in added_track(old, lay.tile) or ():
        for way_in, way_out in ((path.edge, path.to), (path.to, path.edge)):
            # The way out is no use if the company has to cross that side to come round to the way in.
            if way_in in arrivals and (
                way_out not in old.exits
                or way_in in reach_of(state, builder.operator, sides[way_out]).arrivals.get(hex, ())
            ):
                return None
    reason = f"{builder.operator} could not reach any of its new track, as an upgrade requires"
    return f"With tile {lay.tile.name} that way round, {reason}{state.title.cite('track')}."


PERMISSIVE = TrackRules(_unconnected, terrain_cost, treasury_lacks)
"""One tile a turn, which need only join the company's track."""
SEMI_RESTRICTIVE = TrackRules(_useless, terrain_cost, treasury_lacks)
"""One tile a turn, which must give the company new track or a better city."""


def build(state: State, lay: Lay, by: str, seat: int, **extra: str) -> None:
    """Pay for a tile, put it on the map, and log it with any extra details."""
    old, cost, helped = state.tile_at(lay.hex), lay_cost(state, lay), 0
    if cost and state.turn.operator in state.companies:
        helped = pay_with_help(state, state.operating, cost)
    else:
        pay(state, seat, BANK, cost)
    put_tile(state, lay)
    mark_built(state, lay.hex)
    details = {"hex": lay.hex, "tile": lay.tile.name, "rotation": lay.tile.rotation, "upgrade": old.colour != EMPTY}
    state.tell("lay", by=by, seat=seat, cost=cost, helped=helped, **details, **extra)
    if len(old.cities) > 1 and not old.paths:
        lift_homes(state, lay.hex)


def lay_tile(state: State, lay: Lay) -> None:
    turn, old = state.turn, state.tile_at(lay.hex)
    build(state, lay, turn.operator, turn.seat)
    turn.laid += (lay.hex,)
    for private, _, power in state.powers(LaysTiles):
        if power.joined and lay.hex in power.hexes and private not in state.used_powers:
            state.used_powers += (private,)
    state.title.track.afterwards(state, old, lay)


def _waits(state: State) -> bool:
    """Whether the company has a tile left to lay, or a private's tile that belongs to this step could still follow."""
    turn = state.turn
    if len(turn.laid) < state.title.track.tiles_a_turn:
        return True
    for private, owner, power in state.powers(LaysTiles):
        if private in state.used_powers or power.with_station:
            continue
        if power.when == When.TRACK_STEP and (owner == turn.operator or company_can_buy(state, private)):
            return True
        if power.when == When.BETWEEN_TURNS and owner == turn.seat:
            return True
    return False


LAY = Rule(lay_tile, lambda state, lay: Builder(state).objection(lay), lambda state: Builder(state).lays(), True)
TRACK = Step(Asked.TRACK, "lay track", {Lay: LAY, Pass: SKIP}, _waits)
