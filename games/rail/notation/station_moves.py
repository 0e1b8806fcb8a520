"""Reading stations, and the numbered picker that offers them."""

from collections.abc import Sequence

from games.interface import Unfinished
from games.move_parser import Argument
from games.rail.actions import Station
from games.rail.hexes import Hex, Place
from games.rail.map_state import city_name, city_part
from games.rail.notation.forms import Form
from games.rail.notation.mover import Mover, like
from games.rail.notation.previews import building_preview, gains_in_run
from games.rail.notation.slots import Name
from games.rail.notation.spelling import city_words
from games.rail.pictures import CityOption, CityPicker
from games.rail.state import State
from games.rail.steps.stations import legal_stations, station_cost
from games.refusals import IllegalMove
from games.text import listed

CITY = "(<city> [<city>] [<part>] | <part> <city>)"
"""A city may be named twice, as a button names it: "Valladolid (G8)"."""
STATION = Form(
    f"""[free :free | home] [station|token]
    {{ [in|on|at] ({CITY} | <other_hex>), for <price:amount>, for <actor>, (with|using) <power> }}""",
    like("station {city}", "token {hex}"),
)


def station(mover: Mover) -> str:
    state, legal, rule = mover.state, legal_stations(mover.state), mover.cite("stations")
    said = mover.read(STATION, Argument("", mover.known.cities, among=dict.fromkeys(hex for hex, _ in legal)))
    offer = state.turn.offer
    if "power" in said and not (offer and offer.private in said["power"].meanings):
        raise IllegalMove(f"{said['power']} offers no station now. It can offer one only as it lays its tile{rule}.")
    if "other_hex" in said:
        name = state.title.board.hex_name(said["other_hex"].meanings[0])
        raise IllegalMove(f"{name} has no city, and stations go only in cities{rule}.")
    if "city" in said:
        return station_in(mover, said["city"], said["part"], 0 if "free" in said else said["price"])
    if not legal:
        raise IllegalMove(f"{state.actor} reaches no city with a space that it may take and can pay for{rule}.")
    raise _city_picker(mover, legal)


def station_in(mover: Mover, city: Name, part: Name | None, price: int | None = None) -> str:
    """Place a station in a named hex. `part` tells its cities apart, and `price` is what the player expects to pay."""
    state, legal, board = mover.state, legal_stations(mover.state), mover.state.title.board

    def places_in(hex: Hex) -> list[Place]:
        return sorted(((hex, city.number) for city in state.tile_at(hex).cities), key=lambda place: place not in legal)

    def objection(hex: Hex) -> str | None:
        # In a hex with several cities, each has its own objection.
        return None if len(places_in(hex)) > 1 and legal else mover.objection(Station(places_in(hex)[0]))

    hex = mover.pick(Argument("Where?", mover.known.cities, objection), city)
    places = places_in(hex)
    if part and len(board.printed[hex].cities) == 1:
        raise IllegalMove(f'{board.hex_name(hex)} has one city, so leave out "{" ".join(part.typed)}".')
    if part and len(places) > 1:
        places = _towards(state, places, str(part))
    if len(open_here := [place for place in places if place in legal]) > 1:
        raise mover.ask(
            f"Which of {board.names[hex]}'s cities?",
            [mover.choice(city_part(state, place), city_name(state, place)) for place in open_here],
        )
    if len(places) > 1 and not open_here:
        raise IllegalMove(" ".join(dict.fromkeys(mover.objection(Station(place)) or "" for place in places)))
    if places[0] in legal and price not in (None, cost := station_cost(state, places[0])):
        name = city_name(state, places[0])
        raise IllegalMove(f"A station in {name} costs {mover.money(cost)}{mover.cite('stations')}.")
    return mover.do(Station(places[0]))


def _towards(state: State, places: Sequence[Place], direction: str) -> list[Place]:
    """Return the cities of one hex that a direction names: by their own name, or else by where their track runs."""
    tile, directions = state.tile_at(places[0][0]), state.title.board.grid.directions

    def exits(stop: int) -> list[str]:
        return [directions[edge] for edge in tile.exits_of(stop)]

    found = (
        [place for place in places if city_part(state, place) == direction]
        or [place for place in places if direction in exits(place[1])]
        or [place for place in places if direction in city_part(state, place).split("-")]
    )
    if not found:
        parts = listed((city_part(state, place) for place in places), "or")
        raise IllegalMove(f"No city in {state.title.board.hex_name(places[0][0])} lies {direction}. Say {parts}.")
    return found


def _city_picker(mover: Mover, places: Sequence[Place]) -> Unfinished:
    state = mover.state
    effects = gains_in_run(state, list(map(Station, places)))
    options = tuple(
        CityOption(place, station_cost(state, place), gain) for place, gain in zip(places, effects, strict=True)
    )
    choices = [
        mover.choice(
            city_words(state, place), city_name(state, place), building_preview(state, Station(place), cost, gain)
        )
        for place, cost, gain in options
    ]
    return mover.ask(f"Where does {state.actor} put a station?", choices, CityPicker(options), numbered=True)
