"""The ways of playing Iberia's Events that the teammate considers."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations, permutations, product

from games.pandemic.board import COLOURS
from games.pandemic.iberia.board import RAILROADS
from games.pandemic.iberia.cards import PLANS
from games.pandemic.iberia.teammate.actions import IDS, Steps, founding, journeys
from games.pandemic.iberia.teammate.edition_state import (
    GRAPH,
    PORTS,
    ROUND,
    TRACKS,
    WEIGHTS,
    EditionState,
    Node,
    railroads_worth,
)
from games.pandemic.iberia.teammate.planner import IberiaPlanner
from games.pandemic.teammate.distances import members
from games.pandemic.teammate.search_state import Step, changed, cube, handed, piles, piles_in

WORTH_TRYING = 8
"""How many of the regions most at risk."""


def events(planner: IberiaPlanner) -> Steps:
    state = planner.state
    for card in sorted(set(state.events_open_to(planner.seat)) - {PLANS}):
        if card in AGAINST_CUBES and planner.start.actions:
            continue  # the actions may do the same for nothing
        played = (card,) if card in state.players[planner.seat].hand else (PLANS, card)
        for words, after in WAYS[card](planner, planner.playing(played[0])):
            yield ("event", *played, *words), after


def _one_at_a_time(
    planner: IberiaPlanner, node: Node, most: int, ways: Callable[[Node], Iterable[Step[EditionState]]]
) -> Steps:
    """Choose greedily for an Event with several like choices: the best first one, then the best second."""
    words: tuple[str, ...] = ()
    for _ in range(most):
        if not (best := max(ways(node), key=lambda step: planner.score(step[1]), default=None)):
            words = (*words, "done") if words else ()
            break
        words, node = words + best[0], best[1]
    if words:
        yield words, node


def _good_season(planner: IberiaPlanner, played: Node) -> Steps:
    if not planner.state.good_season:
        # Its one card comes from the bottom, and is most likely a city with no cubes.
        saved = planner.next_infection - WEIGHTS.cube
        yield (), played._replace(credit=played.credit + saved * WEIGHTS.skipped_infection)


def _government_mobilization(planner: IberiaPlanner, played: Node) -> Steps:
    played = played._replace(credit=played.credit + WEIGHTS.free_move * (len(played.pawns) - 1))
    for _, after in journeys(planner, played, played.pawns[planner.seat], passengers=False):
        if after.hands == played.hands:
            yield (), after


def _hospital_founding(planner: IberiaPlanner, played: Node) -> Steps:
    for colour, suit in enumerate(GRAPH.of_colour):
        if not played.cured >> colour & 1:
            cities = {
                min(members(suit), key=planner.distances[seat][pawn].__getitem__)
                for seat, pawn in enumerate(played.pawns)
            }
            for city in sorted(cities - set(members(played.sites))):
                yield (IDS[city],), founding(played, city)


def _mail_correspondence(planner: IberiaPlanner, played: Node) -> Steps:
    for first, second in combinations(planner.willing, 2):
        for one, other in product(*(planner.one_of_each_colour(played, seat) for seat in (first, second))):
            if GRAPH.colour[one] != GRAPH.colour[other]:
                hands = handed(handed(played.hands, 1 << one, first, second), 1 << other, second, first)
                yield (IDS[one], IDS[other]), played._replace(hands=hands, credit=played.credit - planner.card_event)


def _telegraph_message(planner: IberiaPlanner, played: Node) -> Steps:
    for (giver, taker), suit in product(permutations(planner.willing, 2), GRAPH.of_colour):
        held = members(played.hands[giver] & suit)
        for cards in dict.fromkeys((held[:1], held[:2])) if held and played.hands[taker] & suit else ():
            hands = handed(played.hands, sum(1 << card for card in cards), giver, taker)
            words = (IDS[cards[0]], "to", planner.roles[taker], *(IDS[card] for card in cards[1:]))
            yield words, played._replace(hands=hands, credit=played.credit - planner.card_event)


def _rails(most: int, cities: int, planner: IberiaPlanner, played: Node) -> Steps:
    extra, words = played.extra, []
    for _ in range(min(most, RAILROADS - len(extra.railroads))):
        if free := [track for track in TRACKS if track & cities == track and track not in extra.railroads]:
            best = max(free, key=lambda track: railroads_worth(extra.railroads | {track}))
            extra = extra.laying(best)
            words += [IDS[city] for city in members(best)]
    if words:
        # Railroads are worth most early, so nothing is gained by waiting.
        yield tuple(words), played._replace(extra=extra, credit=0.0)


def _one_more_day(planner: IberiaPlanner, played: Node) -> Steps:
    if planner.acting and planner.start.actions < 2:
        yield (), played._replace(actions=played.actions + 2)


def _overseas_migration(planner: IberiaPlanner, played: Node) -> Steps:
    def removals(node: Node) -> Steps:
        for _, city in planner.threats.of(node.cubes).spots:
            for colour, _ in piles_in(node.cubes, city):
                yield (IDS[city], COLOURS[colour]), node._replace(cubes=node.cubes - cube(city, colour))

    return _one_at_a_time(planner, played, 2, removals)


def _purify_water(planner: IberiaPlanner, played: Node) -> Steps:
    def placings(node: Node) -> Steps:
        if len(node.extra.tokens) < planner.tokens_in_game:
            lead = ("and",) if node.extra != played.extra else ()
            for region in planner.regions_at_risk[:WORTH_TRYING]:
                yield (*lead, region), node._replace(extra=node.extra.purifying(region))

    return _one_at_a_time(planner, played, 2, placings)


def _science_triumph(planner: IberiaPlanner, played: Node) -> Steps:
    tallest: dict[int, int] = {
        city: colour for city, colour, _ in sorted(piles(played.cubes), key=lambda pile: pile[2])
    }
    for region in planner.regions_at_risk[:WORTH_TRYING]:
        if cities := [city for city in ROUND[region] if city in tallest]:
            mixed = [COLOURS[tallest[city]] for city in cities if len(piles_in(played.cubes, city)) > 1]
            yield (region, *mixed), played._replace(cubes=played.cubes - sum(cube(c, tallest[c]) for c in cities))


def _second_chance(planner: IberiaPlanner, played: Node) -> Steps:
    here = played.pawns[planner.seat]
    if IDS[here] in planner.state.player_discards:
        yield (), played._replace(hands=changed(played.hands, planner.seat, played.hands[planner.seat] | 1 << here))


def _ships_arrive(planner: IberiaPlanner, played: Node) -> Steps:
    ports = {min(members(PORTS), key=GRAPH.by_road[city].__getitem__) for city in planner.places_of_interest}
    for port in sorted(ports):
        away = [seat for seat in planner.willing if played.pawns[seat] != port]
        for seats in (*combinations(away, 1), *combinations(away, 2)):
            after = played
            for seat in seats:
                after = planner.moving(after, seat, port)
            yield (IDS[port], *(planner.roles[seat] for seat in seats)), after


AGAINST_CUBES = {"good-season", "overseas-migration", "purify-water", "science-triumph"}
WAYS: dict[str, Callable[[IberiaPlanner, Node], Steps]] = {
    "good-season": _good_season,
    "government-mobilization": _government_mobilization,
    "hospital-founding": _hospital_founding,
    "mail-correspondence": _mail_correspondence,
    "new-rails": partial(_rails, 2, GRAPH.city_cards),
    "one-more-day": _one_more_day,
    "overseas-migration": _overseas_migration,
    "purify-water": _purify_water,
    "ring-railroads": partial(_rails, 3, PORTS),
    "science-triumph": _science_triumph,
    "second-chance": _second_chance,
    "ships-arrive": _ships_arrive,
    "telegraph-message": _telegraph_message,
    "travel-day-and-night": IberiaPlanner.sending_anywhere,
}
