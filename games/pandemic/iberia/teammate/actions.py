"""The actions that the teammate considers in Iberia."""

from collections.abc import Iterator

from games.pandemic.board import COLOURS
from games.pandemic.iberia.board import RAILROADS
from games.pandemic.iberia.teammate.planner import IberiaPlanner
from games.pandemic.iberia.teammate.works import ATLAS, BESIDE, PORTS, ROUND, TRACKS_FROM, WEIGHTS, Works, railways
from games.pandemic.teammate.atlas import members
from games.pandemic.teammate.sketch import Sketch, Step, changed, cube, piles_in

Steps = Iterator[Step[Works]]

IDS = ATLAS.ids
RED = COLOURS.index("red")
NEAR = [sorted({other for region in BESIDE[city] for other in ROUND[region]}) for city in ATLAS.cities]
"""Within the Rural Doctor's reach."""
COLOURS_ROUND = {region: {ATLAS.colour[city] for city in cities} for region, cities in ROUND.items()}


def actions(planner: IberiaPlanner, sketch: Sketch[Works]) -> Steps:
    here = sketch.pawns[planner.seat]
    spent = sketch._replace(actions=sketch.actions - 1)
    for kind in (_research, _treat, _share, _hospital, _purify, _railroads, journeys):
        yield from kind(planner, spent, here)
    if planner.role == "politician":
        yield from _swap(planner, spent, here)
    # Looking last keeps the rest of the plan free of what is seen.
    if planner.role == "scientist" and not spent.actions and not sketch.extra.peeked:
        yield ("peek",), spent._replace(extra=sketch.extra._replace(peeked=True), credit=sketch.credit + WEIGHTS.peek)


def journeys(planner: IberiaPlanner, spent: Sketch[Works], here: int, passengers: bool = True) -> Steps:
    seat, role = planner.seat, planner.role
    left, pawns, hands, cubes, sites, cured, works, credit = spent
    if role == "nurse":
        works = works._replace(prevention="")
    before, after = pawns[:seat], pawns[seat + 1 :]
    free = [("carriage", ATLAS.linked[here])]
    free += [("train", members(run ^ 1 << here)) for run in railways(works.railroads) if run >> here & 1]
    if PORTS >> here & 1:
        if role == "sailor":
            free.append(("ship", members(PORTS ^ 1 << here)))
        else:
            yield from _fares(planner, spent._replace(extra=works), here)
    for means, cities in free:
        carries = passengers and (role, means) in (("railwayman", "train"), ("sailor", "ship"))
        company = [other for other in planner.partners if pawns[other] == here] if carries else ()
        for city in cities:
            moved = Sketch(left, (*before, city, *after), hands, cubes, sites, cured, works, credit)
            yield (means, IDS[city]), moved
            for other in company:
                yield (means, IDS[city], planner.roles[other]), planner.moving(moved, other, city)


def _fares(planner: IberiaPlanner, spent: Sketch[Works], here: int) -> Steps:
    left, pawns, hands, cubes, sites, cured, works, credit = spent
    distance = planner.distances[planner.seat][here]
    for suit in ATLAS.of_colour:
        if held := hands[planner.seat] & suit:
            card = planner.cheapest(held, here)
            paid = planner.spending(spent, 1 << card)
            for port in members(PORTS & suit):
                if distance[port] > 2:
                    moved = Sketch(left, changed(pawns, planner.seat, port), paid, cubes, sites, cured, works, credit)
                    yield ("ship", IDS[port], IDS[card]), moved


def _research(planner: IberiaPlanner, spent: Sketch[Works], here: int) -> Steps:
    colour = ATLAS.colour[here]
    if spent.sites >> here & 1 and (payment := planner.paying_for_cure(spent, colour)):
        keeping, paid = payment
        yield ("research", *keeping), paid._replace(cured=paid.cured | 1 << colour)


def _treat(planner: IberiaPlanner, spent: Sketch[Works], here: int) -> Steps:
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


def _share(planner: IberiaPlanner, spent: Sketch[Works], here: int) -> Steps:
    seat = planner.seat
    for other in planner.partners:
        together = spent.pawns[other] == here
        if spent.hands[seat] >> here & 1 and (together or planner.role == "politician"):
            yield ("give", planner.roles[other]), planner.sharing(spent, here, seat, other)
        elif spent.hands[other] >> here & 1 and together:
            yield ("take", planner.roles[other]), planner.sharing(spent, here, other, seat)


def _hospital(planner: IberiaPlanner, spent: Sketch[Works], here: int) -> Steps:
    if (spent.hands[planner.seat] & ~spent.sites) >> here & 1 and not spent.cured >> ATLAS.colour[here] & 1:
        yield ("hospital",), founding(spent, here)._replace(hands=planner.spending(spent, 1 << here))


def founding(sketch: Sketch[Works], city: int) -> Sketch[Works]:
    return sketch._replace(sites=sketch.sites & ~ATLAS.of_colour[ATLAS.colour[city]] | 1 << city)


def _purify(planner: IberiaPlanner, spent: Sketch[Works], here: int) -> Steps:
    works, role = spent.extra, planner.role
    supply = planner.tokens_in_game - len(works.tokens)
    if supply <= 0:
        return
    tokens = min(supply, 3 if role == "agronomist" else 2)
    hand = spent.hands[planner.seat]
    for region in planner.worth_purifying(here):
        if role == "agronomist":
            yield ("irrigate", region), spent._replace(extra=works.purifying(region))
        # Every card buys the same tokens, so only the one that is missed least is tried.
        for colour in planner.spare_colours(spent):
            if colour in COLOURS_ROUND[region] or spent.cured >> colour & 1 or role == "scientist":
                card = planner.cheapest(hand & ATLAS.of_colour[colour], here)
                paid = spent._replace(
                    hands=planner.spending(spent, 1 << card), extra=works.purifying(*[region] * tokens)
                )
                yield ("purify", region, "with", IDS[card]), paid
                break


def _railroads(planner: IberiaPlanner, spent: Sketch[Works], here: int) -> Steps:
    works = spent.extra
    supply = RAILROADS - len(works.railroads)
    for track in TRACKS_FROM[here] if supply else ():
        if track in works.railroads:
            continue
        (end,) = members(track ^ 1 << here)
        yield ("railroad", IDS[end]), spent._replace(extra=works.laying(track))
        if planner.role == "railwayman" and not works.built_double and supply > 1:
            for onward in TRACKS_FROM[end]:
                if onward != track and onward not in works.railroads:
                    (far,) = members(onward ^ 1 << end)
                    both = works.laying(track, onward)._replace(built_double=True)
                    yield ("railroad", IDS[end], IDS[far]), spent._replace(extra=both)


def _swap(planner: IberiaPlanner, spent: Sketch[Works], here: int) -> Steps:
    hand = spent.hands[planner.seat]
    pile = ATLAS.city_cards & ~planner.undrawn & ~sum(spent.hands)
    if hand >> here & 1:
        swaps = [(here, members(pile & suit)[0]) for suit in ATLAS.of_colour if pile & suit]
    elif pile >> here & 1:
        swaps = [(planner.cheapest(hand & suit, here), here) for suit in ATLAS.of_colour if hand & suit]
    else:
        return
    for given, taken in swaps:
        hands = changed(spent.hands, planner.seat, hand ^ 1 << given | 1 << taken)
        yield ("swap", IDS[given], IDS[taken]), spent._replace(hands=hands)
