"""Placing stations: in a company's turn (rule 9.4), when it starts, and through a private (rule 8)."""

from games.rail.actions import BANK, Pass, Station
from games.rail.board import SITES, borders_between
from games.rail.companies import STATIONS
from games.rail.finance import pay
from games.rail.hexes import Place
from games.rail.map_state import (
    cities,
    city_name,
    mark_built,
    reach_of,
    reservations_in,
    reserved_cities,
    stations_in,
    vacant_spaces,
)
from games.rail.reach import Reach
from games.rail.state import Company, State
from games.rail.titles.g1858.data import STATION_AT_LEAST, STATION_PER_BORDER, money
from games.text import counted, listed


def _borders_to(company: Company, place: Place) -> int:
    return min(borders_between(SITES[hex].province, SITES[place[0]].province) for hex, _ in company.stations)


def starting_fee(state: State, place: Place) -> int:
    return 2 * state.tile_at(place[0]).stops[place[1]].value


def station_cost(state: State, place: Place) -> int:
    if offer := state.turn.offer:
        return 0 if offer.private else starting_fee(state, place)
    return max(STATION_AT_LEAST, STATION_PER_BORDER * _borders_to(state.operating, place))


def has_spare_station(company: Company) -> bool:
    return len(company.stations) < STATIONS


def _no_room(state: State, company: Company, place: Place) -> str | None:
    if any(hex == place[0] for hex, _ in company.stations):
        return f"{company.symbol} has a station in {SITES[place[0]].name} already, and may have only one (rule 9.4)."
    if not vacant_spaces(state, place):
        return (
            f"{city_name(state, place)} has no vacant space: it holds {listed(stations_in(state, place))} (rule 9.4)."
        )
    return None


def _objection(state: State, place: Place, reach: Reach) -> str | None:
    company, name = state.operating, city_name(state, place)
    if objection := _no_room(state, company, place):
        return objection
    reserved = reservations_in(state, place)
    if vacant_spaces(state, place) <= len(reserved) and company.symbol not in map(state.owners.get, reserved):
        return f"The space left in {name} is reserved for {listed(reserved)} (rule 9.4)."
    if place not in reach.stops:
        return f"{company.symbol} has no route to {name} (rule 9.4)."
    if (cost := station_cost(state, place)) > company.cash:
        borders = _borders_to(company, place)
        why = counted(borders, "provincial border") if borders else "the same province"
        return f"{company.symbol} has {money(company.cash)}; a station in {name} costs {money(cost)} ({why}, rule 9.4)."
    return None


def station_objection(state: State, station: Station) -> str | None:
    place, offer = station.place, state.turn.offer
    if not offer:
        return _objection(state, place, reach_of(state, state.turn.operator))
    if place in offer.places:
        return None
    company, name = state.companies[offer.company], city_name(state, place)
    if offer.private:
        where = listed((city_name(state, place) for place in offer.places), "or")
        rule = f"A station through {offer.private} must go in a vacant city reserved for it: {where} (rule 8)."
        return f"{_no_room(state, company, place) or ''} {rule}".strip()
    fee = f"a first station in {name} costs {money(starting_fee(state, place))} (twice its value, rule 8.2)"
    return _no_room(state, company, place) or f"{company.symbol} has {money(company.cash)}; {fee}."


def legal_stations(state: State) -> list[Place]:
    if state.turn.offer:
        return list(state.turn.offer.places)
    reach = reach_of(state, state.turn.operator)
    return [place for place in cities(state) if place in reach.stops and not _objection(state, place, reach)]


def places_through(state: State, private: str, company: Company | None = None) -> tuple[Place, ...]:
    """Where a private could give a station to a company, or to a new one."""
    if company and not has_spare_station(company):
        return ()
    vacant = (place for place in reserved_cities(state, private) if vacant_spaces(state, place))
    return tuple(place for place in vacant if not (company and _no_room(state, company, place)))


def places_for_cash(state: State, funds: int) -> tuple[Place, ...]:
    return tuple(
        place for place in cities(state) if vacant_spaces(state, place) and starting_fee(state, place) <= funds
    )


def place_station(state: State, station: Station) -> None:
    turn, place = state.turn, station.place
    company, cost = state.companies[state.actor], station_cost(state, place)
    pay(state, company.symbol, BANK, cost)
    company.stations += (place,)
    mark_built(state, place[0])
    state.tell("station", by=company.symbol, seat=company.director, city=city_name(state, place), cost=cost)
    if not turn.offer:
        turn.step_finished = True
    elif turn.offer.private:
        state.spent_reservations += ((turn.offer.private, place[0]),)
    turn.offer = None


def decline_station(state: State, _: Pass) -> None:
    state.tell("no station", by=state.actor, seat=state.awaited)
    state.turn.offer = None
