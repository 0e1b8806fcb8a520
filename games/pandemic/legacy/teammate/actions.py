"""The standard actions that the teammate considers in Legacy."""

from collections.abc import Iterator
from functools import partial

from games.pandemic.board import COLOURS, FULL_CITY
from games.pandemic.classic.board import STATIONS
from games.pandemic.classic.teammate.actions import dispatches, hand_overs
from games.pandemic.legacy.actions import SHARED, cubes_treated
from games.pandemic.legacy.board import COMMON_STRUCTURE, EFFICIENT, RIOTING, toll
from games.pandemic.legacy.teammate import story_moves
from games.pandemic.legacy.teammate.edition_state import NOTHING, Node
from games.pandemic.legacy.teammate.planner import LegacyPlanner
from games.pandemic.legacy.teammate.story_moves import Steps, using
from games.pandemic.teammate.distances import members
from games.pandemic.teammate.search_state import count, cube, piles_in


def actions(planner: LegacyPlanner, node: Node) -> Steps:
    return (step for step in _every(planner, node._replace(actions=node.actions - 1)) if step[1].actions >= 0)


def _every(planner: LegacyPlanner, spent: Node) -> Steps:
    here = spent.pawns[planner.seat]
    for kind in (cures, _treat, shares, _build, story_moves.actions):
        yield from kind(planner, spent, here)
    yield from _journeys(planner, spent, planner.seat)
    if planner.role == "dispatcher":
        yield from dispatches(planner, spent, partial(_journeys, planner, spent))


def _costing(spent: Node, more: int) -> Node:
    return spent._replace(actions=spent.actions - more) if more else spent


def _journeys(planner: LegacyPlanner, spent: Node, pawn: int) -> Steps:
    facts, graph, start, hand = planner.facts, planner.graph, spent.pawns[pawn], spent.hands[planner.seat]
    for city in graph.linked[start]:
        if not (due := 0 if planner.traits.ignores_panic else toll(facts.panic[city])):
            yield ("drive", graph.ids[city]), planner.moving(spent, pawn, city)
        elif len(cards := members(hand & graph.of_colour[graph.colour[city]])[:due]) == due:
            paid = planner.paying(spent, sum(1 << card for card in cards))
            yield ("drive", graph.ids[city], *(graph.ids[card] for card in cards)), planner.moving(paid, pawn, city)
    if facts.grounded >> start & 1:
        return
    for way, city, paid in _flights(planner, spent, pawn):
        if not facts.grounded >> city & 1:
            for colour in planner.stowaways:
                if count(paid.cubes, start, colour) and count(paid.cubes, city, colour) < FULL_CITY:
                    paid = paid._replace(cubes=paid.cubes + cube(city, colour))
            yield (way, graph.ids[city]), planner.moving(paid, pawn, city)


def _flights(planner: LegacyPlanner, spent: Node, pawn: int) -> Iterator[tuple[str, int, Node]]:
    facts, traits, start, hand = planner.facts, planner.traits, spent.pawns[pawn], spent.hands[planner.seat]
    if (stops := spent.sites | facts.stops) >> start & 1:
        yield from (("shuttle", city, spent) for city in members(stops ^ 1 << start))
    cargo, distance = spent.extra.carried[pawn], facts.distances[start]
    if planner.no_flights >> start & 1 or (cargo != NOTHING and facts.unlocked.cargo[facts.cargo[cargo]].fragile):
        return
    spent = _costing(spent, traits.slow_flight)
    for city in members(hand & planner.graph.city_cards & ~planner.no_flights):
        if distance[city] > 1:
            paid = spent if traits.keeps_flight_card else planner.paying(spent, 1 << city)
            yield "direct", city, paid
    if hand >> start & 1:
        paid = planner.paying(spent, 1 << start)
        for city in planner.places_of_interest:
            if distance[city] > 1 and not planner.no_flights >> city & 1:
                yield "charter", city, paid


def cures(planner: LegacyPlanner, spent: Node, here: int) -> Steps:
    state, graph = planner.state, planner.graph
    for colour, name in enumerate(COLOURS):
        if not (payment := planner.paying_for_cure(spent, colour)):
            continue
        (keeping, paid), level = payment, state.mutation(name)
        abroad = name in state.unlocked.cured_at_home and graph.colour[here] != colour
        if not abroad and (level >= COMMON_STRUCTURE or (spent.sites | planner.facts.labs) >> here & 1):
            yield ("cure", name, *keeping), planner.curing(_costing(paid, -(level >= EFFICIENT)), colour)


def _treat(planner: LegacyPlanner, spent: Node, here: int) -> Steps:
    traits = planner.traits
    for city in (here, *planner.graph.linked[here]) if traits.treats_nearby else (here,):
        for colour, number in piles_in(spent.cubes, city):
            name = COLOURS[colour]
            if removed := cubes_treated(planner.state, planner.seat, name, number, bool(spent.cured >> colour & 1)):
                after = _costing(spent, traits.slow_treat and number == FULL_CITY)
                cubes = spent.cubes - removed * cube(city, colour)
                yield ("treat", planner.graph.ids[city], name), after._replace(cubes=cubes)


def shares(planner: LegacyPlanner, spent: Node, here: int) -> Steps:
    if planner.traits.free_share and SHARED not in spent.extra.used:
        return hand_overs(planner, using(_costing(spent, -1), SHARED), here)
    return hand_overs(planner, _costing(spent, planner.traits.slow_share), here)


def _build(planner: LegacyPlanner, spent: Node, here: int) -> Steps:
    if spent.sites >> here & 1 or spent.sites.bit_count() == STATIONS or planner.facts.panic[here] >= RIOTING:
        return
    built = spent._replace(sites=spent.sites | 1 << here)
    if planner.traits.free_station and planner.role not in spent.extra.used:
        yield ("build", "free"), using(built, planner.role)
    elif spent.hands[planner.seat] >> here & 1:
        yield ("build",), planner.paying(built, 1 << here)
