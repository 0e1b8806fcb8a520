"""Placing stations: in the station step, at a company's home, and where a private offers one."""

from collections.abc import Callable, Iterator

from games.rail.actions import BANK, Pass, Station
from games.rail.finance import pay
from games.rail.hexes import Hex, Place
from games.rail.map_state import (
    city_name,
    home_cities,
    mark_built,
    network_of,
    reach_of,
    reservations_in,
    reserved_cities,
    stations_in,
    vacant_spaces,
)
from games.rail.reach import Reach
from games.rail.rounds import Decider, Rule, Step, never, whose_turn
from games.rail.state import Asked, Company, State, StationOffer
from games.rail.steps.passing import SKIP, passing
from games.rail.title import Fee
from games.text import listed


def charter_fee(state: State, _: Place) -> Fee:
    """Return the price of the operating company's next station on its charter. One that is offered is free."""
    if state.turn.offer:
        return Fee(0)
    company = state.operating
    return Fee(state.title.companies[company.symbol].station_costs[len(company.stations)])


def station_cost(state: State, place: Place) -> int:
    return state.title.station_fee(state, place).amount


def has_spare_station(state: State, company: Company) -> bool:
    return len(company.stations) < len(state.title.companies[company.symbol].station_costs)


def no_room(state: State, company: Company, place: Place) -> str | None:
    """Say why a company could have no station in a city, even if the city were reserved for it."""
    rule = state.title.cite("stations")
    if any(hex == place[0] for hex, _ in company.stations):
        name = state.title.board.names[place[0]]
        return f"{company.symbol} has a station in {name} already, and may have only one{rule}."
    if not vacant_spaces(state, place):
        return f"{city_name(state, place)} has no vacant space: it holds {listed(stations_in(state, place))}{rule}."
    return None


def _objection(state: State, place: Place, reach: Reach) -> str | None:
    company, title, rule = state.operating, state.title, state.title.cite("stations")
    if objection := no_room(state, company, place):
        return objection
    reserved = reservations_in(state, place)
    # A private's symbol can be a company's too, so only one that does reserve cities is looked up.
    ours = any(state.owners.get(one) == company.symbol and title.privates[one].cities for one in reserved)
    if vacant_spaces(state, place) <= len(reserved) and not ours:
        return f"The space left in {city_name(state, place)} is reserved for {listed(reserved)}{rule}."
    if place not in reach.stops:
        return f"{company.symbol} has no route to {city_name(state, place)}{rule}."
    if (fee := title.station_fee(state, place)).amount > company.cash:
        price = f"a station in {city_name(state, place)} costs {title.money(fee.amount)}"
        why = f" ({fee.reason}, {rule.removeprefix(' (')}" if fee.reason else rule
        return f"{company.symbol} has {title.money(company.cash)}; {price}{why}."
    return None


def _in_reach(state: State) -> Iterator[Place]:
    network, reach = network_of(state, state.turn.operator), reach_of(state, state.turn.operator)
    reached = (place for place in reach.stops - network.stations - network.blocked if network.stop(place).slots)
    return (place for place in reached if not _objection(state, place, reach))


def legal_stations(state: State) -> list[Place]:
    """List where the station that play is waiting for may go, in the order of the hexes' names."""
    if state.turn.offer:
        return list(state.turn.offer.places)
    return sorted(_in_reach(state), key=lambda place: (place[0][0], int(place[0][1:]), place[1]))


def _stations(state: State) -> Iterator[Station]:
    return map(Station, legal_stations(state))


def _put_station(state: State, company: Company, place: Place, cost: int) -> None:
    pay(state, company.symbol, BANK, cost)
    company.stations += (place,)
    mark_built(state, place[0])
    state.tell("station", by=company.symbol, seat=company.director, city=city_name(state, place), cost=cost)


def place_station(state: State, station: Station) -> None:
    _put_station(state, state.operating, station.place, station_cost(state, station.place))
    state.turn.step_finished = True


def _can_place(state: State) -> bool:
    company = state.operating
    if state.turn.stationed or not has_spare_station(state, company):
        return False
    return station_cost(state, company.stations[0]) <= company.cash and any(_in_reach(state))


def _station_objection(state: State, station: Station) -> str | None:
    return _objection(state, station.place, reach_of(state, state.turn.operator))


STATION = Step(
    Asked.STATION,
    "place a station",
    {Station: Rule(place_station, _station_objection, _stations, all_legal=True), Pass: SKIP},
    _can_place,
)
"""The station step. It waits only if the company reaches a space that it may take and can pay for."""


def _place_home(state: State, company: Company) -> None:
    """Place a company's home station if it has none, or ask which city it is in once track tells them apart."""
    if places := home_cities(state, company.symbol):
        if len(places) > 1 and state.tile_at(places[0][0]).paths:
            state.turn.offer = StationOffer(company.symbol, "", tuple(places), optional=False)
        else:
            _put_station(state, company, places[0], 0)


def place_homes(state: State) -> None:
    """Place the home station of every floated company that has none."""
    for company in state.companies.values():
        if company.floated:
            _place_home(state, company)


def lift_homes(state: State, hex: Hex) -> None:
    """Ask again for the city of a home station in a hex whose cities have just been given their first track."""
    for company in state.companies.values():
        if (others := tuple(place for place in company.stations if place[0] != hex)) != company.stations:
            company.stations = others
            _place_home(state, company)


HOME = Step("home", waits=never, afterwards=lambda state: _place_home(state, state.operating))
"""The start of a turn, at which a company that has no home station gets it."""


def places_through(state: State, private: str, company: Company | None = None) -> tuple[Place, ...]:
    """List where a private could give a station to a company, or to a new one."""
    if company and not has_spare_station(state, company):
        return ()
    vacant = (place for place in reserved_cities(state, private) if vacant_spaces(state, place))
    return tuple(place for place in vacant if not (company and no_room(state, company, place)))


def offer_of(state: State) -> StationOffer:
    assert state.turn.offer
    return state.turn.offer


def _take_offer(state: State, station: Station) -> None:
    offer, turn, place = offer_of(state), state.turn, station.place
    _put_station(state, state.companies[offer.company], place, station_cost(state, place))
    if offer.private and place[0] in state.title.privates[offer.private].cities:
        state.spent_reservations += ((offer.private, place[0]),)
    elif offer.private:
        turn.stationed = True
    turn.offer = None


def _decline_offer(state: State, _: Pass) -> None:
    state.tell("no station", by=state.actor, seat=state.awaited)
    state.turn.offer = None


def _not_offered(state: State, station: Station) -> str | None:
    offer = offer_of(state)
    if station.place in offer.places:
        return None
    where = listed((city_name(state, place) for place in offer.places), "or")
    whose = f"The station from {offer.private}" if offer.private else f"{offer.company}'s home station"
    return f"{whose} must go in {where}{state.title.cite('stations')}."


def offer_steps(
    objection: Callable[[State, Station], str | None], decider: Callable[[State], Decider]
) -> tuple[Step, Step]:
    """Make the two interruptions for a station that is offered: one that must be placed, and one that need not."""
    rule = Rule(_take_offer, objection, _stations, all_legal=True)
    home = Step(
        Asked.HOME_STATION,
        "place a home station",
        {Station: rule},
        waits=lambda state: state.turn.offer is not None and not state.turn.offer.optional,
        decider=decider,
    )
    free = Step(
        Asked.FREE_STATION,
        "place or decline a free station",
        {Station: rule, Pass: passing(_decline_offer)},
        waits=lambda state: state.turn.offer is not None and state.turn.offer.optional,
        decider=decider,
    )
    return home, free


HOME_STATION, FREE_STATION = offer_steps(_not_offered, whose_turn)
"""The operating company decides, even on the city of another company's home."""
