"""The actions that the teammate considers in Iberia."""

from collections.abc import Iterator

from games.pandemic.board import COLOURS
from games.pandemic.iberia.board import RAILROADS
from games.pandemic.iberia.teammate.edition_state import (
    BESIDE,
    GRAPH,
    PORTS,
    ROUND,
    TRACKS_FROM,
    WEIGHTS,
    EditionState,
    Node,
    railways,
)
from games.pandemic.iberia.teammate.planner import IberiaPlanner
from games.pandemic.teammate.distances import members
from games.pandemic.teammate.search_state import SearchState, Step, changed, cube, piles_in

Steps = Iterator[Step[EditionState]]

IDS = GRAPH.ids
RED = COLOURS.index("red")
NEAR = [sorted({other for region in BESIDE[city] for other in ROUND[region]}) for city in GRAPH.cities]
"""Within the Rural Doctor's reach."""
COLOURS_ROUND = {region: {GRAPH.colour[city] for city in cities} for region, cities in ROUND.items()}


def actions(planner: IberiaPlanner, node: Node) -> Steps:
    here = node.pawns[planner.seat]
    spent = node._replace(actions=node.actions - 1)
    for kind in (_research, _treat, _share, _hospital, _purify, _railroads, journeys):
        yield from kind(planner, spent, here)
    if planner.role == "politician":
        yield from _swap(planner, spent, here)
    # Looking last keeps the rest of the plan free of what is seen.
    if planner.role == "scientist" and not spent.actions and not node.extra.peeked:
        yield ("peek",), spent._replace(extra=node.extra._replace(peeked=True), credit=node.credit + WEIGHTS.peek)


def journeys(planner: IberiaPlanner, spent: Node, here: int, passengers: bool = True) -> Steps:
    seat, role = planner.seat, planner.role
    left, pawns, hands, cubes, sites, cured, extra, credit = spent
    if role == "nurse":
        extra = extra._replace(prevention="")
    before, after = pawns[:seat], pawns[seat + 1 :]
    free = [("carriage", GRAPH.linked[here])]
    free += [("train", members(run ^ 1 << here)) for run in railways(extra.railroads) if run >> here & 1]
    if PORTS >> here & 1:
        if role == "sailor":
            free.append(("ship", members(PORTS ^ 1 << here)))
        else:
            yield from _fares(planner, spent, here)
    for means, cities in free:
        carries = passengers and (role, means) in (("railwayman", "train"), ("sailor", "ship"))
        company = [other for other in planner.partners if pawns[other] == here] if carries else ()
        for city in cities:
            moved = SearchState(left, (*before, city, *after), hands, cubes, sites, cured, extra, credit)
            yield (means, IDS[city]), moved
            for other in company:
                yield (means, IDS[city], planner.roles[other]), planner.moving(moved, other, city)


def _fares(planner: IberiaPlanner, spent: Node, here: int) -> Steps:
    distance = planner.distances[planner.seat][here]
    for suit in GRAPH.of_colour:
        if held := spent.hands[planner.seat] & suit:
            card = planner.cheapest(held, here)
            paid = planner.paying(spent, 1 << card)
            for port in members(PORTS & suit):
                if distance[port] > 2:
                    yield ("ship", IDS[port], IDS[card]), planner.moving(paid, planner.seat, port)


def _research(planner: IberiaPlanner, spent: Node, here: int) -> Steps:
    colour = GRAPH.colour[here]
    if spent.sites >> here & 1 and (payment := planner.paying_for_cure(spent, colour)):
        keeping, paid = payment
        yield ("research", *keeping), paid._replace(cured=paid.cured | 1 << colour)


def _treat(planner: IberiaPlanner, spent: Node, here: int) -> Steps:
    for colour, number in piles_in(spent.cubes, here):
        left = spent.actions - (planner.typhus and colour == RED and number > 1)
        if left < 0:
            continue
        words = ("treat", COLOURS[colour])
        once = spent._replace(actions=left, cubes=spent.cubes - cube(here, colour))
        if planner.role == "doctor":
            for city in NEAR[here]:
                for second, _ in piles_in(once.cubes, city):
                    yield (*words, IDS[city], COLOURS[second]), once._replace(cubes=once.cubes - cube(city, second))
        yield words, once


def _share(planner: IberiaPlanner, spent: Node, here: int) -> Steps:
    seat = planner.seat
    for other in planner.partners:
        together = spent.pawns[other] == here
        if spent.hands[seat] >> here & 1 and (together or planner.role == "politician"):
            yield ("give", planner.roles[other]), planner.sharing(spent, here, seat, other)
        elif spent.hands[other] >> here & 1 and together:
            yield ("take", planner.roles[other]), planner.sharing(spent, here, other, seat)


def _hospital(planner: IberiaPlanner, spent: Node, here: int) -> Steps:
    if (spent.hands[planner.seat] & ~spent.sites) >> here & 1 and not spent.cured >> GRAPH.colour[here] & 1:
        yield ("hospital",), planner.paying(founding(spent, here), 1 << here)


def founding(node: Node, city: int) -> Node:
    return node._replace(sites=node.sites & ~GRAPH.of_colour[GRAPH.colour[city]] | 1 << city)


def _purify(planner: IberiaPlanner, spent: Node, here: int) -> Steps:
    extra, role = spent.extra, planner.role
    supply = planner.tokens_in_game - len(extra.tokens)
    if supply <= 0:
        return
    tokens = min(supply, 3 if role == "agronomist" else 2)
    hand = spent.hands[planner.seat]
    for region in planner.worth_purifying(here):
        if role == "agronomist":
            yield ("irrigate", region), spent._replace(extra=extra.purifying(region))
        # Every card buys the same tokens, so only the one that is missed least is tried.
        for colour in planner.spare_colours(spent):
            if colour in COLOURS_ROUND[region] or spent.cured >> colour & 1 or role == "scientist":
                card = planner.cheapest(hand & GRAPH.of_colour[colour], here)
                paid = planner.paying(spent, 1 << card)._replace(extra=extra.purifying(*[region] * tokens))
                yield ("purify", region, "with", IDS[card]), paid
                break


def _railroads(planner: IberiaPlanner, spent: Node, here: int) -> Steps:
    extra = spent.extra
    supply = RAILROADS - len(extra.railroads)
    for track in TRACKS_FROM[here] if supply else ():
        if track in extra.railroads:
            continue
        (end,) = members(track ^ 1 << here)
        yield ("railroad", IDS[end]), spent._replace(extra=extra.laying(track))
        if planner.role == "railwayman" and not extra.built_double and supply > 1:
            for onward in TRACKS_FROM[end]:
                if onward != track and onward not in extra.railroads:
                    (far,) = members(onward ^ 1 << end)
                    both = extra.laying(track, onward)._replace(built_double=True)
                    yield ("railroad", IDS[end], IDS[far]), spent._replace(extra=both)


def _swap(planner: IberiaPlanner, spent: Node, here: int) -> Steps:
    hand = spent.hands[planner.seat]
    pile = GRAPH.city_cards & ~planner.undrawn & ~sum(spent.hands)
    if hand >> here & 1:
        swaps = [(here, members(pile & suit)[0]) for suit in GRAPH.of_colour if pile & suit]
    elif pile >> here & 1:
        swaps = [(planner.cheapest(hand & suit, here), here) for suit in GRAPH.of_colour if hand & suit]
    else:
        return
    for given, taken in swaps:
        hands = changed(spent.hands, planner.seat, hand ^ 1 << given | 1 << taken)
        yield ("swap", IDS[given], IDS[taken]), spent._replace(hands=hands)
