"""Reading stations, and the numbered picker that offers them."""

from collections.abc import Sequence

from games.interface import Unfinished
from games.move_parser import Argument
from games.rail.actions import Station
from games.rail.board import SITES, hex_name
from games.rail.hexes import Hex, Place
from games.rail.map_state import MADRID_CITIES, city_name
from games.rail.notation.forms import Form
from games.rail.notation.mover import Mover, like
from games.rail.notation.previews import building_preview, gains_in_run
from games.rail.notation.slots import Name
from games.rail.notation.spelling import city_words
from games.rail.notation.words import CITY_WORDS
from games.rail.pictures import CityOption, CityPicker
from games.rail.steps.stations import legal_stations, station_cost
from games.rail.titles.g1858.data import money
from games.refusals import IllegalMove

CITY = "(<city> [<city>] [<part>] | <part> <city>)"
"""A city may be named twice, as a button names it: "Valladolid (G8)"."""
STATION = Form(
    f"""[free :free | home] [station|token]
    {{ [in|on|at] ({CITY} | <other_hex>), for <price:amount>, for <actor> }}""",
    like("station Valladolid", "station Madrid west"),
)


def station(mover: Mover) -> str:
    state, legal = mover.state, legal_stations(mover.state)
    said = mover.read(STATION, Argument("", CITY_WORDS, among=dict.fromkeys(hex for hex, _ in legal)))
    if "other_hex" in said:
        raise IllegalMove(
            f"{hex_name(said['other_hex'].meanings[0])} has no city, and stations go only in cities (rule 9.4)."
        )
    if "city" in said:
        return station_in(mover, said["city"], said["part"], 0 if "free" in said else said["price"])
    if not legal:
        raise IllegalMove(f"{state.actor} reaches no city with a space that it may take and can pay for (rule 9.4).")
    raise _city_picker(mover, legal)


def station_in(mover: Mover, city: Name, part: Name | None, price: int | None = None) -> str:
    state, legal = mover.state, legal_stations(mover.state)

    def places_in(hex: Hex) -> list[Place]:
        return sorted(((hex, city.number) for city in state.tile_at(hex).cities), key=lambda place: place not in legal)

    def objection(hex: Hex) -> str | None:
        # In Madrid, each city has its own objection.
        return None if len(places_in(hex)) > 1 and legal else mover.objection(Station(places_in(hex)[0]))

    hex = mover.pick(Argument("Where?", CITY_WORDS, objection), city)
    places = places_in(hex)
    if part and len(SITES[hex].printed.cities) == 1:
        raise IllegalMove(f'{hex_name(hex)} has one city, so leave out "{" ".join(part.typed)}".')
    if part and len(places) > 1:
        places = [place for place in places if MADRID_CITIES[place[1]] == str(part)]
    elif len(open_here := [place for place in places if place in legal]) > 1:
        raise mover.ask(
            "Which of Madrid's cities?",
            [mover.choice(MADRID_CITIES[place[1]], city_name(state, place)) for place in open_here],
        )
    elif len(places) > 1 and not open_here:
        raise IllegalMove(" ".join(dict.fromkeys(mover.objection(Station(place)) or "" for place in places)))
    if places[0] in legal and price not in (None, cost := station_cost(state, places[0])):
        raise IllegalMove(f"A station in {city_name(state, places[0])} costs {money(cost)} (rule 9.4).")
    return mover.do(Station(places[0]))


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
