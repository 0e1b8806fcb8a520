"""The tiles and stations that raise the operating company's best run most, as whole moves."""

from collections.abc import Sequence

from games.capabilities import Shortlist
from games.interface import Choice, Menu
from games.rail.actions import Lay, Station
from games.rail.best_run import Gains, quick_best_run, some_gains
from games.rail.building import Builder, lay_cost
from games.rail.costs import cost_of, could_surprise
from games.rail.hexes import Hex
from games.rail.map_state import city_name
from games.rail.notation.building_moves import distinct, tile_label
from games.rail.notation.previews import building_preview
from games.rail.notation.spelling import CONFIRM, spelt
from games.rail.state import Asked, State
from games.rail.steps.stations import legal_stations, station_cost

MOST_LISTED = 4
VERBS: dict[str, str] = {Asked.TRACK: "lay", Asked.STATION: "station"}


def has_shortlist(state: State, menu: Menu) -> bool:
    company = state.companies.get(state.turn.operator)
    return bool(company and company.trains and state.viewer == state.awaited and menu.so_far == VERBS.get(state.asked))


def shortlist(state: State) -> Shortlist:
    """List the best tile or station in each of the few best hexes. Of two that gain as much, the cheaper leads."""
    laying = state.asked == Asked.TRACK
    actions: Sequence[Lay | Station] = _likeliest_first(state) if laying else list(map(Station, legal_stations(state)))
    found = some_gains(state, actions)
    gaining = [(action, gain) for action, gain in zip(actions, found.each, strict=False) if gain > 0]
    best: dict[Hex, tuple[Lay | Station, int]] = {}
    for action, gain in sorted(gaining, key=lambda pair: (-pair[1], _price(state, pair[0]))):
        best.setdefault(action.hex if isinstance(action, Lay) else action.place[0], (action, gain))
    choices = tuple(_choice(state, *pair) for pair in list(best.values())[:MOST_LISTED])
    return Shortlist(choices, _note(state, "lay" if laying else "station", found, len(actions), bool(choices)))


def _likeliest_first(state: State) -> list[Lay]:
    """Order the legal lays so that a search which runs out of steps has tried the most promising.

    One tile for each city or town comes first, as any of them raises its value, and those on the best run lead.
    """
    builder, best = Builder(state), quick_best_run(state)
    on_run = {hex for _, route in best.run.routes for hex in route.hexes}
    ranked = [
        ((bool(nth) or not lay.tile.stops, not lay.tile.stops, hex not in on_run, nth), lay)
        for hex in builder.hexes()
        for nth, lay in enumerate(sorted(distinct(builder.lays_in(hex)), key=lambda one: -len(one.tile.exits)))
    ]
    return [lay for _, lay in sorted(ranked, key=lambda pair: pair[0])]


def _price(state: State, action: Lay | Station) -> int:
    return lay_cost(state, action) if isinstance(action, Lay) else station_cost(state, action.place)


def _choice(state: State, action: Lay | Station, gain: int) -> Choice:
    """Return a whole move with its figures first, where a narrow screen cannot cut them off."""
    board, move = state.title.board, spelt(state, action)
    if isinstance(action, Lay):
        where = f"{board.hex_name(action.hex)} {tile_label(board, action.tile)}"
    else:
        where = city_name(state, action.place)
    figures = building_preview(state, action, _price(state, action), gain)
    if could_surprise(state, [action], cost_of(state, [action])):
        move = f"{move} {CONFIRM}"
    return Choice(move, f"{figures[0].upper()}{figures[1:]} · {where}")


def _note(state: State, noun: str, found: Gains, legal: int, any_gain: bool) -> str:
    if found.revenue is None:
        return f"{state.actor}'s runs are too many for me to compare its {noun}s."
    run = f"{state.actor}'s best run of {state.title.money(found.revenue)}"
    if len(found.each) == legal:
        return f"The {noun}s with figures add most to {run}." if any_gain else f"No single {noun} adds to {run}."
    tried = f"The list is partial: I tried {len(found.each)} of {legal} {noun}s."
    return f"{tried} Those with figures add most to {run}." if any_gain else f"{tried} None of those adds to {run}."
