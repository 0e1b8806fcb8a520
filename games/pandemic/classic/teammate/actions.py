"""The actions that the teammate considers in Pandemic."""

from collections.abc import Callable, Iterator
from functools import partial

from games.pandemic.board import COLOURS
from games.pandemic.classic.board import STATIONS
from games.pandemic.classic.teammate.planner import GRAPH, WEIGHTS, ClassicPlanner, EditionState, Node
from games.pandemic.teammate.distances import members
from games.pandemic.teammate.planner import Planner
from games.pandemic.teammate.search_state import Extra, SearchState, Step, cube, piles_in

Steps = Iterator[Step[EditionState]]

IDS = GRAPH.ids
EVENTS_TO_STORE = ("one-quiet-night", "airlift", "government-grant", "resilient-population", "forecast")
"""Best first."""


def actions(planner: ClassicPlanner, node: Node) -> Steps:
    here = node.pawns[planner.seat]
    spent = node._replace(actions=node.actions - 1)
    for kind in (_cure, _treat, hand_overs, _build):
        yield from kind(planner, spent, here)
    yield from _journeys(planner, spent, planner.seat)
    match planner.role:
        case "dispatcher":
            yield from dispatches(planner, spent, partial(_journeys, planner, spent))
        case "operations":
            yield from _special_flight(planner, spent, here)
        case "planner":
            yield from _store(planner, spent)


def _journeys(planner: ClassicPlanner, spent: Node, pawn: int) -> Steps:
    start, hand = spent.pawns[pawn], spent.hands[planner.seat]
    distance = planner.distances[pawn][start]
    for city in GRAPH.linked[start]:
        yield ("drive", IDS[city]), planner.moving(spent, pawn, city)
    if spent.sites >> start & 1:
        for city in members(spent.sites ^ 1 << start):
            yield ("shuttle", IDS[city]), planner.moving(spent, pawn, city)
    for city in members(hand & GRAPH.city_cards):
        if distance[city] > 1:
            yield ("direct", IDS[city]), planner.moving(planner.paying(spent, 1 << city), pawn, city)
    if hand >> start & 1:
        paid = planner.paying(spent, 1 << start)
        for city in planner.places_of_interest:
            if distance[city] > 1:
                yield ("charter", IDS[city]), planner.moving(paid, pawn, city)


def dispatches(
    planner: Planner[Extra], spent: SearchState[Extra], journeys_of: Callable[[int], Iterator[Step[Extra]]]
) -> Iterator[Step[Extra]]:
    for pawn in planner.willing:
        lead = ("dispatch", planner.roles[pawn])
        if pawn != planner.seat:
            for words, after in journeys_of(pawn):
                yield lead + words, after
        for city in spent.pawns:
            if city != spent.pawns[pawn]:
                yield (*lead, "join", planner.graph.ids[city]), planner.moving(spent, pawn, city)


def _special_flight(planner: ClassicPlanner, spent: Node, here: int) -> Steps:
    if spent.sites >> here & 1 and not spent.extra.flight and (colours := planner.spare_colours(spent)):
        card = planner.cheapest(spent.hands[planner.seat] & GRAPH.of_colour[colours[0]], here)
        paid = spent._replace(hands=planner.spending(spent, 1 << card), extra=spent.extra._replace(flight=True))
        for city in planner.places_of_interest:
            if planner.distances[planner.seat][here][city] > 1:
                yield ("special", IDS[city], "with", IDS[card]), planner.moving(paid, planner.seat, city)


def _cure(planner: ClassicPlanner, spent: Node, here: int) -> Steps:
    for colour, name in enumerate(COLOURS) if spent.sites >> here & 1 else ():
        if payment := planner.paying_for_cure(spent, colour):
            keeping, paid = payment
            yield ("cure", name, *keeping), planner.curing(paid, colour)


def _treat(planner: ClassicPlanner, spent: Node, here: int) -> Steps:
    for colour, number in piles_in(spent.cubes, here):
        removed = number if planner.role == "medic" or spent.cured >> colour & 1 else 1
        yield ("treat", COLOURS[colour]), spent._replace(cubes=spent.cubes - removed * cube(here, colour))


def hand_overs(planner: Planner[Extra], spent: SearchState[Extra], here: int) -> Iterator[Step[Extra]]:
    seat = planner.seat
    for other in planner.partners:
        if spent.pawns[other] != here:
            continue
        for verb, to, giver, taker in (("give", "to", seat, other), ("take", "from", other, seat)):
            cards = members(spent.hands[giver] & 1 << here)
            if planner.collectors[giver].gives_any_card:
                cards = planner.one_of_each_colour(spent, giver)
            for card in cards:
                words = verb, planner.graph.ids[card], to, planner.roles[other]
                yield words, planner.sharing(spent, card, giver, taker)


def _build(planner: ClassicPlanner, spent: Node, here: int) -> Steps:
    # Six stations are enough: moving one is hardly ever worth an action.
    if spent.sites >> here & 1 or spent.sites.bit_count() == STATIONS:
        return
    built = spent._replace(sites=spent.sites | 1 << here)
    if planner.role == "operations":
        yield ("build",), built
    elif spent.hands[planner.seat] >> here & 1:
        yield ("build",), planner.paying(built, 1 << here)


def _store(planner: ClassicPlanner, spent: Node) -> Steps:
    pile = [card for card in EVENTS_TO_STORE if card in planner.state.player_discards]
    if pile and not spent.extra.store:
        credit = spent.credit + WEIGHTS.storing * planner.event_worth(pile[0])
        yield ("store", pile[0]), spent._replace(extra=spent.extra._replace(store=True), credit=credit)
