"""Reading tile lays and stations, and the numbered pickers that offer them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from games.interface import Unfinished
from games.prose import listed, quoted
from games.rail.g1858.actions import Lay, Station
from games.rail.g1858.best_run import gains
from games.rail.g1858.board import SITES, TILES, hex_name
from games.rail.g1858.economy import money
from games.rail.g1858.notation.mover import Mover
from games.rail.g1858.notation.spelling import city_words, tile_words
from games.rail.g1858.notation.words import CITY_WORDS, DIRECTION_WORDS, HEX_WORDS, MADRID_WORDS
from games.rail.g1858.pictures import CityOption, CityPicker, HexPicker, TileOption, TileSheet
from games.rail.g1858.railway import MADRID_CITIES, city_name
from games.rail.g1858.state import State
from games.rail.g1858.stations import legal_stations, station_cost
from games.rail.g1858.track import Builder, directions, lay_cost, misfit
from games.rail.hexes import COMPASS, Hex, Place, clockwise_from_north, neighbours
from games.rail.tiles import BROAD, DUAL, GAUGES, METRE, Tile, rotations
from games.reader import BREAK, FILLERS, Blank
from games.refusals import Ambiguous, IllegalMove, NotUnderstood

GAUGE_WORDS = {"broad": BROAD, "metre": METRE, "meter": METRE, "narrow": METRE, "dual": DUAL}
IDLE_WORDS = ("tile", "track", "towards", "toward", "facing", "joining", "pointing", "gauge", "hex")
ROTATION = re.compile(r"(?:r|rot|rotation|rotated)([0-9]{0,3})")


@dataclass
class Wish:
    """What was typed about the tile, each part of which may be left out."""

    tile: str | None = None
    rotation: int | None = None
    gauge: int | None = None
    edges: set[int] = field(default_factory=set)

    def met_by(self, tile: Tile) -> bool:
        return (
            self.tile in (None, tile.name)
            and self.rotation in (None, tile.rotation)
            and (self.gauge is None or any(path.gauge == self.gauge for path in tile.paths))
            and self.edges <= tile.exits
        )

    def words(self) -> list[str]:
        named = [self.tile, self.gauge and GAUGES[self.gauge], self.rotation is not None and f"r{self.rotation}"]
        return [*(word for word in named if word), *(COMPASS[edge] for edge in sorted(self.edges))]


def cost_and_gain(cost: int, gain: int | None) -> str:
    effect = "" if gain is None else f", run {gain:+}" if gain else ", same run"
    return (money(cost) if cost else "free") + effect


def lay(mover: Mover) -> str:
    builder = Builder(mover.state)
    mover.words.drop(*IDLE_WORDS)
    if mover.words.at_end:
        raise _hex_picker(mover, builder)
    rest = mover.words.rest
    # The first place named is the hex, and any others are its neighbours: "lay 57 on G8 towards Avila".
    at = next((at for at, word in enumerate(rest) if word.upper() not in TILES and word not in GAUGE_WORDS), 0)
    mover.words.rest = [*rest[at:], BREAK, *rest[:at]]
    hex = mover.words.pick(Blank("Where?", HEX_WORDS, builder.hex_objection))
    wish, legal = _wish(mover, hex), list(builder.lays_in(hex))
    matching = [one for one in legal if wish.met_by(one.tile)]
    matching = _distinct([one for one in matching if one.tile.exits == wish.edges] or matching)
    if not matching:
        raise IllegalMove(_why_not(builder, hex, wish, legal))
    if len(matching) > 1 or wish == Wish():
        mover.words.said += wish.words()
        raise _tile_sheet(mover, hex, matching)
    return mover.finish(matching[0])


def _distinct(lays: Iterable[Lay]) -> list[Lay]:
    """Without rotations that look the same."""
    found: dict[object, Lay] = {}
    for one in lays:
        found.setdefault((one.tile.name, one.tile.shape), one)
    return list(found.values())


def _wish(mover: Mover, hex: Hex) -> Wish:
    wish, rest = Wish(), mover.words.rest
    while rest:
        length = 1
        if (name := rest[0].upper()) in TILES and wish.tile in (None, name):
            wish.tile = name
        elif rest[0] in GAUGE_WORDS:
            wish.gauge = GAUGE_WORDS[rest[0]]
        elif turned := ROTATION.fullmatch(rest[0]):
            digit, length = (turned[1], 1) if turned[1] else ("".join(rest[1:2]), 2)
            if digit not in map(str, range(6)):
                raise NotUnderstood("A rotation is from r0 to r5. Directions work too, as in: north south-east.")
            wish.rotation = int(digit)
        elif rest[0] not in FILLERS:
            edge, length = _edge(hex, rest, wish)
            wish.edges.add(edge)
        del rest[:length]
    return wish


def _edge(hex: Hex, rest: list[str], wish: Wish) -> tuple[int, int]:
    """A direction or a neighbour, and how many words it takes."""
    found, length = DIRECTION_WORDS.match(rest, exactly=True)
    if found:
        return COMPASS.index(found[0]), length
    found, length = HEX_WORDS.match(rest)
    beside = [other for other in found if other in neighbours(hex)]
    if len(beside) == 1:
        return neighbours(hex).index(beside[0]), length
    if beside:
        raise Ambiguous(f"{quoted(' '.join(rest[:length]))} could be {listed(beside, 'or')}. Which do you mean?")
    if found:
        around = listed(hex_name(other) for other in neighbours(hex) if other in SITES)
        raise IllegalMove(f"{hex_name(found[0])} is not next to {hex_name(hex)}, whose neighbours are {around}.")
    if rest[0].isdigit() and wish.tile:
        raise NotUnderstood(f'For a rotation, write "r{rest[0][:1]}". Directions work too, as in: north south-east.')
    raise NotUnderstood(
        f"I know no tile, direction or neighbour {quoted(rest[0])}. The directions are n, ne, se, s, sw and nw."
    )


def _why_not(builder: Builder, hex: Hex, wish: Wish, legal: Sequence[Lay]) -> str:
    old, tiles = builder.state.tile_at(hex), [TILES[wish.tile]] if wish.tile else TILES.values()
    wanted = [turned for tile in tiles for turned in rotations(tile) if wish.met_by(turned)]
    fit = [tile for tile in wanted if not misfit(hex, old, tile)]
    if closed := wish.edges - SITES[hex].open_edges:
        return f"Track cannot run {directions(closed)} from {hex_name(hex)}: it would have nowhere to go (rule 9.3)."
    if fit or (wanted and wish.tile):
        # Of several, the one that comes nearest to being legal has the most telling objection.
        objections = [builder.objection(Lay(hex, tile)) or "" for tile in fit or wanted]
        why = next((one for one in objections if " costs " in one), objections[0])
    else:
        runs = f" that runs {directions(wish.edges)}" if wish.edges else " like that"
        why = f"There is no {f'way to turn tile {wish.tile}' if wish.tile else f'tile for {hex_name(hex)}'}{runs}."
    ways = [f'"{tile_words(hex, old, one.tile)}"' for one in _distinct(legal)]
    return why + (f" {listed(ways, 'or', most=4)} would go there." if ways else "")


def _hex_picker(mover: Mover, builder: Builder) -> Unfinished | IllegalMove:
    if not (hexes := tuple(builder.hexes())):
        return IllegalMove(f"{builder.operator} has nowhere to lay a tile that it can pay for.")
    choices = [mover.choice(hex, hex_name(hex)) for hex in hexes]
    return mover.ask("Lay track where?", choices, HexPicker(hexes), numbered=True)


def _tile_sheet(mover: Mover, hex: Hex, lays: Sequence[Lay]) -> Unfinished:
    state = mover.state
    effects = _gains(state, lays)
    options = tuple(
        TileOption(one.tile.name, one.tile.rotation, lay_cost(state, one), gain)
        for one, gain in zip(lays, effects, strict=True)
    )
    old = state.tile_at(hex)
    choices = [
        mover.choice(tile_words(hex, old, one.tile), _tile_label(one.tile), cost_and_gain(one.cost, one.gain))
        for one in options
    ]
    return mover.ask(f"Which tile in {hex_name(hex)}?", choices, TileSheet(hex, options), numbered=True)


def _tile_label(tile: Tile) -> str:
    gauges = {path.gauge for path in tile.paths}
    gauge = "" if gauges == {BROAD} else " mixed" if len(gauges) > 1 else f" {GAUGES[min(gauges)]}"
    exits = "-".join(COMPASS[edge] for edge in sorted(tile.exits, key=clockwise_from_north))
    return f"{exits.upper()}{gauge}, tile {tile.name}"


def _gains(state: State, actions: Sequence[Lay | Station]) -> Sequence[int | None]:
    unknown = [None] * len(actions)
    return unknown if state.turn.offer else gains(state, actions) or unknown


def station(mover: Mover) -> str:
    state, words = mover.state, mover.words
    legal = legal_stations(state)
    words.drop("station", "home", "free")
    if words.at_end:
        if not legal:
            raise IllegalMove(
                f"{state.actor} reaches no city with a space that it may take and can pay for (rule 9.4)."
            )
        raise _city_picker(mover, legal)
    if not words.sees(CITY_WORDS) and len(found := words.look(HEX_WORDS)[0]) == 1:
        raise IllegalMove(f"{hex_name(found[0])} has no city, and stations go only in cities (rule 9.4).")

    def places_in(hex: Hex) -> list[Place]:
        return sorted(((hex, city.number) for city in state.tile_at(hex).cities), key=lambda place: place not in legal)

    def objection(hex: Hex) -> str | None:
        # In Madrid, each city has its own objection.
        return None if len(places_in(hex)) > 1 and legal else mover.objection(Station(places_in(hex)[0]))

    hex = words.pick(Blank("Where?", CITY_WORDS, objection))
    places = places_in(hex)
    part = mover.take(MADRID_WORDS) if len(SITES[hex].printed.cities) > 1 else None
    if part and len(places) > 1:
        places = [place for place in places if MADRID_CITIES[place[1]] == part]
    elif len(open_here := [place for place in places if place in legal]) > 1:
        raise mover.ask(
            "Which of Madrid's cities?",
            [mover.choice(MADRID_CITIES[place[1]], city_name(state, place)) for place in open_here],
        )
    elif len(places) > 1 and not open_here:
        raise IllegalMove(" ".join(dict.fromkeys(mover.objection(Station(place)) or "" for place in places)))
    return mover.finish(Station(places[0]))


def _city_picker(mover: Mover, places: Sequence[Place]) -> Unfinished:
    state = mover.state
    effects = _gains(state, list(map(Station, places)))
    options = tuple(
        CityOption(place, station_cost(state, place), gain) for place, gain in zip(places, effects, strict=True)
    )
    choices = [
        mover.choice(city_words(state, place), city_name(state, place), cost_and_gain(cost, gain))
        for place, cost, gain in options
    ]
    return mover.ask(f"Where does {state.actor} put a station?", choices, CityPicker(options), numbered=True)
