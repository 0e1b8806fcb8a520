"""1858's own rules on stations: fees by province (rule 9.4), and a company's first or a private's (rule 8)."""

from dataclasses import replace

from games.rail.actions import Station
from games.rail.hexes import Place
from games.rail.map_state import cities, city_name, vacant_spaces
from games.rail.state import State
from games.rail.steps import stations
from games.rail.steps.stations import has_spare_station, no_room, offer_of, offer_steps
from games.rail.title import Fee
from games.rail.titles.g1858.data import STATION_AT_LEAST, STATION_PER_BORDER
from games.text import counted, listed


def starting_fee(state: State, place: Place) -> int:
    return 2 * state.tile_at(place[0]).stops[place[1]].value


def places_for_cash(state: State, funds: int) -> tuple[Place, ...]:
    """List where a company started with this much could have its first station."""
    return tuple(
        place for place in cities(state) if vacant_spaces(state, place) and starting_fee(state, place) <= funds
    )


def station_fee(state: State, place: Place) -> Fee:
    """Return what a station costs: by the borders from the company's nearest, unless it is offered."""
    if offer := state.turn.offer:
        return Fee(0 if offer.private else starting_fee(state, place))
    board = state.title.board
    provinces = (board.hexes[hex].province for hex, _ in state.operating.stations)
    borders = min(board.borders_between(province, board.hexes[place[0]].province) for province in provinces)
    reason = counted(borders, "provincial border") if borders else "the same province"
    return Fee(max(STATION_AT_LEAST, STATION_PER_BORDER * borders), reason)


def _not_offered(state: State, station: Station) -> str | None:
    place, offer, money = station.place, offer_of(state), state.title.money
    if place in offer.places:
        return None
    company, name = state.companies[offer.company], city_name(state, place)
    if offer.private:
        where = listed((city_name(state, place) for place in offer.places), "or")
        rule = f"A station through {offer.private} must go in a vacant city reserved for it: {where} (rule 8)."
        return f"{no_room(state, company, place) or ''} {rule}".strip()
    fee = f"a first station in {name} costs {money(starting_fee(state, place))} (twice its value, rule 8.2)"
    return no_room(state, company, place) or f"{company.symbol} has {money(company.cash)}; {fee}."


STATION = replace(stations.STATION, waits=lambda state: has_spare_station(state, state.operating))
HOME_STATION, FREE_STATION = offer_steps(_not_offered, lambda state: state.decider_for(offer_of(state).company))
