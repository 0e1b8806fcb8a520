"""Reading tile lays, and the numbered pickers that offer them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from games.interface import Unfinished
from games.move_parser import Argument
from games.rail.actions import Lay
from games.rail.board import SITES, TILES, hex_name
from games.rail.hexes import COMPASS, EDGES, Hex, clockwise_from_north, neighbours
from games.rail.notation.forms import Form, Said
from games.rail.notation.mover import Mover, like
from games.rail.notation.previews import building_preview, gains_in_run
from games.rail.notation.slots import Name
from games.rail.notation.spelling import tile_words
from games.rail.notation.words import COLOUR_WORDS, GAUGE_WORDS, HEX_WORDS, SHAPE_WORDS
from games.rail.pictures import HexPicker, TileOption, TileSheet
from games.rail.steps.track import Builder, directions, lay_cost, misfit
from games.rail.tiles import BROAD, GAUGES, JUNCTION, Tile, added_track, rotations
from games.rail.titles.g1858.data import money
from games.refusals import Ambiguous, IllegalMove, NotUnderstood
from games.text import listed, quoted

TILE = """(<tile> | <gauge> [gauge] | <shape> [curve] | <colour> | <rotation> | tile | track
    | city :city | town :town)"""
EXIT = "([the] <direction> | <neighbour:hex>)"
LAY = Form(
    f"""[[a|the] (tile|track)] | ([a|an|the] ({TILE} | <direction>))* [in|on|at] [hex] <hex>
    ([(with|to|as) [a|an]] {TILE} | [to|from|towards|toward|facing|joining|pointing|between] {EXIT} [and {EXIT}])*
    {{ for <price:amount>, for <actor> }}""",
    like("lay G8 57 north", "lay G8 straight") + " The directions are n, ne, se, s, sw and nw.",
)


@dataclass(frozen=True)
class TileDescription:
    """What was typed about the tile, each part of which may be left out."""

    tile: str | None = None
    rotation: int | None = None
    edges: frozenset[int] = frozenset()
    features: tuple[str, ...] = ()
    """Words for its gauges, shapes, colour and stops."""

    def met_by(self, old: Tile, tile: Tile) -> bool:
        return (
            self.tile in (None, tile.name)
            and self.rotation in (None, tile.rotation)
            and self.edges <= tile.exits
            and all(_has(feature, old, tile) for feature in self.features)
        )

    def words(self) -> list[str]:
        named = [self.tile, *self.features, self.rotation is not None and f"r{self.rotation}"]
        return [*(word for word in named if word), *(COMPASS[edge] for edge in sorted(self.edges))]


def _has(feature: str, old: Tile, tile: Tile) -> bool:
    if feature in GAUGE_WORDS:
        return any(path.gauge == GAUGE_WORDS[feature] for path in tile.paths)
    if feature in SHAPE_WORDS:
        return SHAPE_WORDS[feature] in _bends(old, tile)
    if feature in COLOUR_WORDS:
        return tile.colour == COLOUR_WORDS[feature]
    return bool(tile.cities if feature == "city" else tile.towns)


def _bends(old: Tile, tile: Tile) -> set[int]:
    """How many edges apart the ends are, of its only line or else of each line that it adds."""
    if len(tile.exits) == 2:
        lines = [sorted(tile.exits)]
    else:
        added = added_track(old, tile) or ()
        hubs = {path.to for path in added if path.to >= JUNCTION}
        lines = [[path.edge, path.to] for path in added if path.to < JUNCTION]
        lines += [[path.edge for path in tile.paths if path.to == hub] for hub in hubs]
    return {min(gap := abs(line[0] - line[1]), len(EDGES) - gap) for line in lines if len(line) == 2}


def lay(mover: Mover) -> str:
    builder = Builder(mover.state)
    said = mover.read(LAY, Argument("", HEX_WORDS, among=()))
    if "hex" not in said:
        raise _hex_picker(mover, builder)
    hex = mover.pick(Argument("Where?", HEX_WORDS, builder.hex_objection), said["hex"])
    typed, legal, old = _description(said, hex), list(builder.lays_in(hex)), mover.state.tile_at(hex)
    matching = [one for one in legal if typed.met_by(old, one.tile)]
    matching = _distinct([one for one in matching if one.tile.exits == typed.edges] or matching)
    if not matching:
        raise IllegalMove(_no_match_message(builder, hex, typed, legal))
    if len(matching) > 1 or typed == TileDescription():
        mover.keep(*typed.words())
        raise _tile_sheet(mover, hex, matching)
    if said["price"] not in (None, cost := lay_cost(mover.state, matching[0])):
        raise IllegalMove(f"That tile in {hex_name(hex)} costs {money(cost)} (rule 9.3).")
    return mover.do(matching[0])


def _distinct(lays: Iterable[Lay]) -> list[Lay]:
    """Drop the lays whose rotations look the same as an earlier one's."""
    found: dict[object, Lay] = {}
    for one in lays:
        found.setdefault((one.tile.name, one.tile.shape), one)
    return list(found.values())


def _description(said: Said, hex: Hex) -> TileDescription:
    tiles, rotation = said.every("tile"), said["rotation"]
    if tiles[1:] and tiles[1] in map(str, EDGES):
        raise NotUnderstood(f'For a rotation, write "r{tiles[1]}". Directions work too, as in: north south-east.')
    if rotation not in (None, *EDGES):
        raise NotUnderstood("A rotation is from r0 to r5. Directions work too, as in: north south-east.")
    edges = [COMPASS.index(str(direction)) for direction in said.every("direction")]
    # A button names a hex twice: "Valladolid (G8)".
    edges += [_edge_to(hex, name) for name in said.every("neighbour") if name.meanings != (hex,)]
    features = [word for kind in ("gauge", "shape", "colour") for word in said.every(kind)]
    features += [stop for stop in ("city", "town") if stop in said]
    return TileDescription(said["tile"].upper() if tiles else None, rotation, frozenset(edges), tuple(features))


def _edge_to(hex: Hex, name: Name) -> int:
    beside = [other for other in name.meanings if other in neighbours(hex)]
    if len(beside) == 1:
        return neighbours(hex).index(beside[0])
    if beside:
        raise Ambiguous(f"{quoted(' '.join(name.typed))} could be {listed(beside, 'or')}. Which do you mean?")
    around = listed(hex_name(other) for other in neighbours(hex) if other in SITES)
    raise IllegalMove(f"{hex_name(name.meanings[0])} is not next to {hex_name(hex)}, whose neighbours are {around}.")


def _no_match_message(builder: Builder, hex: Hex, typed: TileDescription, legal: Sequence[Lay]) -> str:
    old, tiles = builder.state.tile_at(hex), [TILES[typed.tile]] if typed.tile else TILES.values()
    wanted = [turned for tile in tiles for turned in rotations(tile) if typed.met_by(old, turned)]
    fit = [tile for tile in wanted if not misfit(hex, old, tile)]
    if closed := typed.edges - SITES[hex].open_edges:
        return f"Track cannot run {directions(closed)} from {hex_name(hex)}: it would have nowhere to go (rule 9.3)."
    if fit or (wanted and typed.tile):
        # Of several, the one that comes nearest to being legal has the most useful objection.
        nearest = next((tile for tile in fit if builder.only_lacks_money(Lay(hex, tile))), (fit or wanted)[0])
        why = builder.objection(Lay(hex, nearest)) or ""
    else:
        runs = f" that runs {directions(typed.edges)}" if typed.edges else " like that"
        why = f"There is no {f'way to turn tile {typed.tile}' if typed.tile else f'tile for {hex_name(hex)}'}{runs}."
    ways = [f'"{tile_words(hex, old, one.tile)}"' for one in _distinct(legal)]
    return why + (f" You could lay {listed(ways, 'or', most=4)} there." if ways else "")


def _hex_picker(mover: Mover, builder: Builder) -> Unfinished | IllegalMove:
    if not (hexes := tuple(builder.hexes())):
        return IllegalMove(f"{builder.operator} has nowhere to lay a tile that it can pay for.")
    choices = [mover.choice(hex, hex_name(hex)) for hex in hexes]
    return mover.ask("Lay track where?", choices, HexPicker(hexes), numbered=True)


def _tile_sheet(mover: Mover, hex: Hex, lays: Sequence[Lay]) -> Unfinished:
    state = mover.state
    effects = gains_in_run(state, lays)
    options = tuple(
        TileOption(one.tile.name, one.tile.rotation, lay_cost(state, one), gain)
        for one, gain in zip(lays, effects, strict=True)
    )
    old = state.tile_at(hex)
    choices = [
        mover.choice(tile_words(hex, old, one.tile), _tile_label(one.tile), building_preview(state, one, cost, gain))
        for one, (*_, cost, gain) in zip(lays, options, strict=True)
    ]
    return mover.ask(f"Which tile in {hex_name(hex)}?", choices, TileSheet(hex, options), numbered=True)


def _tile_label(tile: Tile) -> str:
    gauges = {path.gauge for path in tile.paths}
    gauge = "" if gauges == {BROAD} else " mixed" if len(gauges) > 1 else f" {GAUGES[min(gauges)]}"
    exits = "-".join(COMPASS[edge] for edge in sorted(tile.exits, key=clockwise_from_north))
    return f"{exits.upper()}{gauge}, tile {tile.name}"
