"""What the teammate considers doing for no action: Events, and the cures and hand-overs that are free."""

from collections.abc import Callable

from games.pandemic.board import COLOURS
from games.pandemic.classic.teammate.events import WAYS as CLASSIC_WAYS
from games.pandemic.legacy.events import CLASSIC
from games.pandemic.legacy.story.format import Event
from games.pandemic.legacy.teammate.actions import cures, shares
from games.pandemic.legacy.teammate.edition_state import EditionState, Node
from games.pandemic.legacy.teammate.planner import LegacyPlanner
from games.pandemic.legacy.teammate.story_moves import Steps, calm_worth
from games.pandemic.teammate.distances import members
from games.pandemic.teammate.search_state import Step, Words, changed, cube, piles

AGAINST_INFECTION = ("forecast", "quiet night", "resilience", "remove cubes", "cards for cubes", "calm")
"""The Events that the teammate plays only once it has no actions left."""


def openings(planner: LegacyPlanner) -> Steps:
    state, start = planner.state, planner.start
    # Both give their action back where they are free, and only those are wanted here.
    spent, here = start._replace(actions=start.actions - 1), start.pawns[planner.seat]
    free = [*cures(planner, spent, here)] if state.free_cures(planner.seat) else []
    free += shares(planner, spent, here) if planner.acting else ()
    yield from (step for step in free if step[1].actions == start.actions)
    for word in sorted(state.events_open_to(planner.seat)):
        event, cards = state.unlocked.lookup(Event, word), state.cards_bearing(planner.seat, word)
        if event.does not in AGAINST_INFECTION or not start.actions:
            for card in cards:
                for words, after in _ways(planner, planner.playing(card), event):
                    yield ("event", word, *([card] if len(cards) > 1 else []), *words), after


def _ways(planner: LegacyPlanner, played: Node, event: Event) -> Steps:
    if event.does in CLASSIC:
        return CLASSIC_WAYS[CLASSIC[event.does]](planner, played)
    return WAYS[event.does](planner, played, event.count)


def _actions(planner: LegacyPlanner, played: Node, count: int) -> Steps:
    if planner.acting and not played.actions:
        yield (), played._replace(actions=count)


def _without_a_card(planner: LegacyPlanner, node: Node) -> list[tuple[int, Node]]:
    return [(card, planner.paying(node, 1 << card)) for card in planner.one_of_each_colour(node, planner.seat)]


def _cards_for_actions(planner: LegacyPlanner, played: Node, count: int) -> Steps:
    words: Words = ()
    out_of_actions = planner.acting and not planner.start.actions
    while out_of_actions and len(words) < count and (ways := _without_a_card(planner, played)):
        card, paid = max(ways, key=lambda way: planner.score(way[1]))
        words, played = (*words, planner.graph.ids[card]), paid._replace(actions=paid.actions + 1)
        yield words, played


def _removals(planner: LegacyPlanner, node: Node) -> list[tuple[str, int, Node]]:
    ids = planner.graph.ids
    return [(ids[c], colour, node._replace(cubes=node.cubes - cube(c, colour))) for c, colour, _ in piles(node.cubes)]


def _greedily(
    planner: LegacyPlanner, played: Node, count: int, ways: Callable[[Node], list[Step[EditionState]]]
) -> Steps:
    words: Words = ()
    for _ in range(count):
        if steps := ways(played):
            more, played = max(steps, key=lambda step: planner.score(step[1]))
            yield (words := words + more), played


def _remove_cubes(planner: LegacyPlanner, played: Node, count: int) -> Steps:
    def ways(node: Node) -> list[Step[EditionState]]:
        return [((city, COLOURS[colour]), after) for city, colour, after in _removals(planner, node)]

    return _greedily(planner, played, count, ways)


def _cards_for_cubes(planner: LegacyPlanner, played: Node, count: int) -> Steps:
    def ways(node: Node) -> list[Step[EditionState]]:
        return [
            ((planner.graph.ids[card], city), after)
            for card, paid in _without_a_card(planner, node)
            for city, colour, after in _removals(planner, paid)
            if colour == planner.graph.colour[card]
        ]

    return _greedily(planner, played, count, ways)


def _calm(planner: LegacyPlanner, played: Node, count: int) -> Steps:
    for city, panic in enumerate(planner.facts.panic):
        if panic:
            worth = sum(map(calm_worth, range(panic, 0, -1)[:count]))
            yield (planner.graph.ids[city],), played._replace(credit=played.credit + worth)


def _recover(planner: LegacyPlanner, played: Node, _: int) -> Steps:
    graph, hand = planner.graph, played.hands[planner.seat]
    for card in members(graph.bits(planner.state.player_discards) & graph.city_cards):
        yield (graph.ids[card],), played._replace(hands=changed(played.hands, planner.seat, hand | 1 << card))


WAYS: dict[str, Callable[[LegacyPlanner, Node, int], Steps]] = {
    "actions": _actions,
    "cards for actions": _cards_for_actions,
    "remove cubes": _remove_cubes,
    "cards for cubes": _cards_for_cubes,
    "calm": _calm,
    "recover": _recover,
}
