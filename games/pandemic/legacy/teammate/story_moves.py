"""The story's actions, structures and cargo, as the teammate considers them."""

from collections.abc import Iterable, Iterator

from games.pandemic.legacy.board import COLLAPSING, RIOTING
from games.pandemic.legacy.story.format import STATION, Action
from games.pandemic.legacy.teammate.edition_state import NOTHING, WEIGHTS, EditionState, Node
from games.pandemic.legacy.teammate.planner import LegacyPlanner
from games.pandemic.teammate.search_state import Step, changed, cube, piles_in

Steps = Iterator[Step[EditionState]]


def using(node: Node, once: str) -> Node:
    """Mark a once-a-turn ability as used."""
    return node._replace(extra=node.extra._replace(used=node.extra.used | {once}))


def calm_worth(panic: int) -> float:
    """Return the worth of lowering a city's panic from this level."""
    return WEIGHTS.calming * (2 if panic in (RIOTING, COLLAPSING) else 1)


def actions(planner: LegacyPlanner, spent: Node, here: int) -> Steps:
    for kind in (_build, _act, _carry):
        yield from kind(planner, spent, here)


def _payments(planner: LegacyPlanner, spent: Node, costs: str, here: int) -> Steps:
    graph, hand = planner.graph, spent.hands[planner.seat]
    if costs == "nothing" or planner.traits.resourceful:
        yield (), spent
        return
    fitting = {"city card": [1 << here], "colour card": [graph.of_colour[graph.colour[here]]]}
    for suit in fitting.get(costs, graph.of_colour):
        if hand & suit:
            card = planner.cheapest(hand & suit, here)
            yield (graph.ids[card],), planner.paying(spent, 1 << card)


def _build(planner: LegacyPlanner, spent: Node, here: int) -> Steps:
    extra = spent.extra
    for kind, (word, structure) in enumerate(planner.facts.unlocked.structures.items()):
        built = extra.built[kind]
        if structure.route or built >> here & 1 or built.bit_count() >= structure.supply:
            continue
        worth = WEIGHTS.structure * planner.future * planner.expected.heat[here] * bool(structure.powers)
        for words, paid in _payments(planner, spent, structure.costs, here):
            after = extra._replace(built=changed(extra.built, kind, built | 1 << here))
            yield (f"build-{word}", *words), paid._replace(extra=after, credit=paid.credit + worth)


def _can_act(planner: LegacyPlanner, spent: Node, here: int, kind: int, action: Action) -> bool:
    facts, extra = planner.facts, spent.extra
    if action.at == STATION:
        places = spent.sites
    elif action.at:
        places = extra.built[facts.structures.index(action.at)] if action.at in facts.structures else 0
    else:
        places = planner.graph.city_cards
    if not places >> here & 1 or (action.cities and planner.graph.ids[here] not in action.cities):
        return False
    # Only a card can be sent twice to any purpose, and the search does not follow panic or the discards.
    again = extra.deeds[kind] >> here & 1 and (action.once == "a city" or action.does in ("nothing", "calm"))
    used_up = facts.actions[kind] in extra.used and (action.once == "a turn" or action.does == "recover")
    return not again and not used_up


def _act(planner: LegacyPlanner, spent: Node, here: int) -> Steps:
    for kind, (word, action) in enumerate(planner.facts.unlocked.actions.items()):
        if _can_act(planner, spent, here, kind, action):
            deeds = changed(spent.extra.deeds, kind, spent.extra.deeds[kind] | 1 << here)
            done = using(spent._replace(extra=spent.extra._replace(deeds=deeds)), word)
            for price, paid in _payments(planner, done, action.costs, here):
                yield from (((word, *price, *words), after) for words, after in _effects(planner, paid, here, action))


def _effects(planner: LegacyPlanner, paid: Node, here: int, action: Action) -> Steps:
    graph, seat = planner.graph, planner.seat
    match action.does:
        case "nothing":
            yield (), paid
        case "calm" if panic := planner.facts.panic[here]:
            yield (), paid._replace(credit=paid.credit + calm_worth(panic))
        case "sweep":
            yield (), paid._replace(cubes=_without_cubes(paid.cubes, (here, *graph.linked[here])))
        case "recover" if graph.ids[here] in planner.state.player_discards:
            yield (), paid._replace(hands=changed(paid.hands, seat, paid.hands[seat] | 1 << here))
        case "send":
            for card in planner.one_of_each_colour(paid, seat):
                for other in planner.partners:
                    yield (graph.ids[card], "to", planner.roles[other]), planner.sharing(paid, card, seat, other)


def _without_cubes(cubes: int, cities: Iterable[int]) -> int:
    for city in cities:
        if there := piles_in(cubes, city):
            cubes -= cube(city, max(there, key=lambda pile: pile[1])[0])
    return cubes


def _carry(planner: LegacyPlanner, spent: Node, here: int) -> Steps:
    facts, extra, seat = planner.facts, spent.extra, planner.seat
    if (kind := extra.carried[seat]) != NOTHING:
        if facts.destinations(spent, kind) >> here & 1:
            delivered = changed(extra.delivered, kind, extra.delivered[kind] + 1)
            extra = extra._replace(carried=changed(extra.carried, seat, NOTHING), delivered=delivered)
            yield ("deliver",), spent._replace(extra=extra)
        return
    for kind, waiting in enumerate(extra.waiting):
        if waiting >> here & 1:
            left = changed(extra.waiting, kind, waiting ^ 1 << here)
            loaded = extra._replace(carried=changed(extra.carried, seat, kind), waiting=left)
            yield ("load", facts.cargo[kind]), spent._replace(extra=loaded)
