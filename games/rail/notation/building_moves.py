"""Reading tile lays, and the numbered pickers that offer them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from games.interface import Unfinished
from games.move_parser import Argument
from games.rail.actions import Lay, PrivateLay
from games.rail.board import Board
from games.rail.building import Builder, directions, fitting, lay_cost
from games.rail.hexes import EDGES, Hex, clockwise_from_north
from games.rail.notation.forms import Form, Said
from games.rail.notation.mover import Mover, like
from games.rail.notation.powers import must_control, power_lays, why_no_lay
from games.rail.notation.previews import building_preview, gains_in_run
from games.rail.notation.slots import Name
from games.rail.notation.spelling import tile_words
from games.rail.notation.words import COLOUR_WORDS, GAUGE_WORDS, SHAPE_WORDS
from games.rail.pictures import HexPicker, TileOption, TileSheet
from games.rail.state import Asked
from games.rail.tiles import BROAD, GAUGES, JUNCTION, Tile, added_track, rotations
from games.refusals import Ambiguous, IllegalMove, NotUnderstood
from games.text import listed, quoted

TILE = """(<tile> | <gauge> [gauge] | <shape> [curve] | <colour> | <rotation> | tile | track
    | city :city | town :town)"""
EXIT = "([the] <direction> | <neighbour:hex>)"
BY_PRIVATE = "(with|using|via) [the|my] [private] <power> [power]"
LAY = Form(
    f"""[{BY_PRIVATE}] ([[a|the] (tile|track)] | ([a|an|the] ({TILE} | <direction>))* [[in|on|at] [hex] <hex>
    ([(with|to|as) [a|an]] {TILE} | [to|from|towards|toward|facing|joining|pointing|between] {EXIT} [and {EXIT}])*])
    {{ for <price:amount>, for <actor>, {BY_PRIVATE} }}""",
    like("lay {hex} 57 {direction}", "lay {hex} straight") + " The directions are {compass}.",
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

    def words(self, compass: Sequence[str]) -> list[str]:
        named = [self.tile, *self.features, self.rotation is not None and f"r{self.rotation}"]
        return [*(word for word in named if word), *(compass[edge] for edge in sorted(self.edges))]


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
    """Read a tile: the operating company's own, or one that a private's power lays."""
    state, board = mover.state, mover.state.title.board
    said = mover.read(LAY, Argument("", mover.known.hexes, among=()))
    private = mover.meaning(Argument("", mover.known.powers), said["power"]) if "power" in said else ""
    if private:
        must_control(mover, private)
        mover.keep("with", private)
    by_power = [one for one in power_lays(state, mover.seat) if private in ("", one.private)]
    builds = state.asked == Asked.TRACK and mover.seat == state.awaited and not private
    builder = Builder(state) if builds else None
    hex = _hex(mover, said, builder, by_power, private)
    typed, old = _description(mover, said, hex), state.tile_at(hex)
    own = list(builder.lays_in(hex)) if builder else []
    legal = [*own, *(one for one in by_power if one.hex == hex)]
    matching = [one for one in legal if typed.met_by(old, one.tile)]
    matching = distinct([one for one in matching if one.tile.exits == typed.edges] or matching)
    if not matching:
        raise IllegalMove(_no_match_message(mover, builder, hex, typed, legal))
    if typed != TileDescription():  # a company's own tile needs no word, and a private's does
        matching = [one for one in matching if one in own] or matching
    if len(matching) > 1 or typed == TileDescription():
        mover.keep(*typed.words(board.grid.compass))
        raise _tile_sheet(mover, hex, matching, private)
    (chosen,) = matching
    if said["price"] not in (None, cost := lay_cost(state, chosen)):
        raise IllegalMove(f"That tile in {board.hex_name(hex)} costs {mover.money(cost)}{mover.cite('track')}.")
    plainly_meant = private or state.asked == Asked.PRIVATE_TRACK or typed.tile in board.tile_set.private_only
    if isinstance(chosen, PrivateLay) and not plainly_meant:
        question = f"That tile would use {chosen.private}'s power, which works only once. Go ahead?"
        mover.keep(*typed.words(board.grid.compass))
        raise mover.ask(question, [mover.choice(f"with {chosen.private}", f"Lay it with {chosen.private}")])
    return mover.do(chosen)


def _hex(mover: Mover, said: Said, builder: Builder | None, by_power: Sequence[PrivateLay], private: str) -> Hex:
    """Return the hex that was named, or the only one in which a private can lay, or else ask."""
    state = mover.state

    def objection(hex: Hex) -> str | None:
        if any(one.hex == hex for one in by_power):
            return None
        return builder.hex_objection(hex) if builder else why_no_lay(mover, private, hex)

    where = Argument("Where?", mover.known.hexes, objection)
    if "hex" in said:
        return mover.pick(where, said["hex"])
    tile = mover.known.tiles.get(said["tile"], "")
    special = tile in state.title.board.tile_set.private_only
    own = builder.hexes() if builder and not special else ()
    hexes = tuple(dict.fromkeys((*own, *(one.hex for one in by_power if not special or tile == one.tile.name))))
    if not hexes:
        nowhere = f"{state.actor} has nowhere to lay a tile that it can pay for."
        raise IllegalMove(nowhere if builder and not special else why_no_lay(mover, private))
    if len(hexes) == 1 and not builder:
        return mover.words.accept(where, hexes[0])
    if (tile and not special) or any(kind in said for kind in ("direction", "rotation", "shape", "gauge", "colour")):
        raise NotUnderstood(f"Name the hex as well. {mover.advice(LAY)}")
    mover.keep(tile)
    choices = [mover.choice(hex, state.title.board.hex_name(hex)) for hex in hexes]
    raise mover.ask("Lay track where?", choices, HexPicker(hexes), numbered=True)


def distinct(lays: Iterable[Lay]) -> list[Lay]:
    """Drop the lays whose rotations look the same as an earlier one's."""
    found: dict[object, Lay] = {}
    for one in lays:
        found.setdefault((type(one), one.tile.name, one.tile.shape), one)
    return list(found.values())


def _description(mover: Mover, said: Said, hex: Hex) -> TileDescription:
    board, tiles, rotation = mover.state.title.board, said.every("tile"), said["rotation"]
    directions_too = f"Directions work too, as in: {board.grid.directions[3]} south-east."
    if tiles[1:] and tiles[1] in map(str, EDGES):
        raise NotUnderstood(f'For a rotation, write "r{tiles[1]}". {directions_too}')
    if rotation not in (None, *EDGES):
        raise NotUnderstood(f"A rotation is from r0 to r5. {directions_too}")
    edges = [board.grid.compass.index(str(direction)) for direction in said.every("direction")]
    # A button names a hex twice: "Valladolid (G8)".
    edges += [_edge_to(board, hex, name) for name in said.every("neighbour") if name.meanings != (hex,)]
    features = [word for kind in ("gauge", "shape", "colour") for word in said.every(kind)]
    features += [stop for stop in ("city", "town") if stop in said]
    return TileDescription(mover.known.tiles.get(said["tile"]), rotation, frozenset(edges), tuple(features))


def _edge_to(board: Board, hex: Hex, name: Name) -> int:
    around = board.beyond[hex]
    beside = [other for other in name.meanings if other in around]
    if len(beside) == 1:
        return around.index(beside[0])
    if beside:
        raise Ambiguous(f"{quoted(' '.join(name.typed))} could be {listed(beside, 'or')}. Which do you mean?")
    neighbours = listed(board.hex_name(other) for other in around if other)
    far = board.hex_name(name.meanings[0])
    raise IllegalMove(f"{far} is not next to {board.hex_name(hex)}, whose neighbours are {neighbours}.")


def _no_match_message(
    mover: Mover, builder: Builder | None, hex: Hex, typed: TileDescription, legal: Sequence[Lay]
) -> str:
    state, board = mover.state, mover.state.title.board
    old, box, name = state.tile_at(hex), board.tile_set.tiles, board.hex_name(hex)
    tiles = [box[typed.tile]] if typed.tile else box.values()
    wanted = [turned for tile in tiles for turned in rotations(tile) if typed.met_by(old, turned)]
    fit = [tile for tile in wanted if tile in fitting(state, hex)]
    if closed := typed.edges - board.hexes[hex].open_edges:
        nowhere = f"it would have nowhere to go{mover.cite('track')}"
        return f"Track cannot run {directions(board, closed)} from {name}: {nowhere}."
    if builder and (fit or (wanted and typed.tile)):
        # Of several, the one that comes nearest to being legal has the most useful objection.
        nearest = next((tile for tile in fit if builder.only_lacks_money(Lay(hex, tile))), (fit or wanted)[0])
        why = builder.objection(Lay(hex, nearest)) or ""
    elif fit or (wanted and typed.tile):
        why = mover.objection(replace(legal[0], tile=(fit or wanted)[0])) or ""
    else:
        runs = f" that runs {directions(board, typed.edges)}" if typed.edges else " like that"
        why = f"There is no {f'way to turn tile {typed.tile}' if typed.tile else f'tile for {name}'}{runs}."
    ways = dict.fromkeys(f'"{tile_words(board, hex, old, one.tile)}"' for one in distinct(legal))
    return why + (f" You could lay {listed(ways, 'or', most=4)} there." if ways else "")


def _tile_sheet(mover: Mover, hex: Hex, lays: Sequence[Lay], named: str) -> Unfinished:
    """Return the numbered picker of these lays. `named` is the private that the move so far has named, if any."""
    state, board = mover.state, mover.state.title.board
    options, choices = [], []
    for one, gain in zip(lays, gains_in_run(state, lays), strict=True):
        cost, words = lay_cost(state, one), tile_words(board, hex, state.tile_at(hex), one.tile)
        power = f" with {one.private}" if isinstance(one, PrivateLay) and not named else ""
        options.append(TileOption(one.tile.name, one.tile.rotation, cost, gain))
        label = tile_label(board, one.tile) + power
        choices.append(mover.choice(words + power, label, building_preview(state, one, cost, gain)))
    return mover.ask(f"Which tile in {board.hex_name(hex)}?", choices, TileSheet(hex, tuple(options)), numbered=True)


def tile_label(board: Board, tile: Tile) -> str:
    gauges = {path.gauge for path in tile.paths}
    gauge = "" if gauges == {BROAD} else " mixed" if len(gauges) > 1 else f" {GAUGES[min(gauges)]}"
    exits = "-".join(board.grid.compass[edge] for edge in sorted(tile.exits, key=clockwise_from_north))
    return f"{exits.upper()}{gauge}, tile {tile.name}"
