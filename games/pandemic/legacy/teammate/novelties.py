"""The story's actions, structures and cargo, as the teammate considers them."""

from collections.abc import Iterable, Iterator

from games.pandemic.legacy.board import COLLAPSING, RIOTING
from games.pandemic.legacy.story.format import STATION, Action
from games.pandemic.legacy.teammate.planner import LegacyPlanner
from games.pandemic.legacy.teammate.works import NOTHING, WEIGHTS, Draft, Works
from games.pandemic.teammate.sketch import Step, changed, cube, handed, piles_in

Steps = Iterator[Step[Works]]


def using(sketch: Draft, once: str) -> Draft:
    return sketch._replace(extra=sketch.extra._replace(used=sketch.extra.used | {once}))


def calming(panic: int) -> float:
    """The worth of taking a city down a level."""
    return WEIGHTS.calming * (2 if panic in (RIOTING, COLLAPSING) else 1)


def actions(planner: LegacyPlanner, spent: Draft, here: int) -> Steps:
    for kind in (_build, _act, _carry):
        yield from kind(planner, spent, here)


def _payments(planner: LegacyPlanner, spent: Draft, costs: str, here: int) -> Steps:
    atlas, hand = planner.atlas, spent.hands[planner.seat]
    if costs == "nothing" or planner.traits.resourceful:
        yield (), spent
        return
    fitting = {"city card": [1 << here], "colour card": [atlas.of_colour[atlas.colour[here]]]}
    for suit in fitting.get(costs, atlas.of_colour):
        if hand & suit:
            card = planner.cheapest(hand & suit, here)
            yield (atlas.ids[card],), spent._replace(hands=planner.spending(spent, 1 << card))


def _build(planner: LegacyPlanner, spent: Draft, here: int) -> Steps:
    works = spent.extra
    for kind, (word, structure) in enumerate(planner.ground.kit.structures.items()):
        built = works.built[kind]
        if structure.route or built >> here & 1 or built.bit_count() >= structure.supply:
            continue
        worth = WEIGHTS.structure * planner.future * planner.expected.heat[here] * bool(structure.powers)
        for words, paid in _payments(planner, spent, structure.costs, here):
            after = works._replace(built=changed(works.built, kind, built | 1 << here))
            yield (f"build-{word}", *words), paid._replace(extra=after, credit=paid.credit + worth)


def _can_act(planner: LegacyPlanner, spent: Draft, here: int, kind: int, action: Action) -> bool:
    ground, works = planner.ground, spent.extra
    if action.at == STATION:
        places = spent.sites
    elif action.at:
        places = works.built[ground.structures.index(action.at)] if action.at in ground.structures else 0
    else:
        places = planner.atlas.city_cards
    if not places >> here & 1 or (action.cities and planner.atlas.ids[here] not in action.cities):
        return False
    # Only a card can be sent twice to any purpose, and the sketch does not follow panic or the discards.
    again = works.deeds[kind] >> here & 1 and (action.once == "a city" or action.does in ("nothing", "calm"))
    return not again and not (
        ground.actions[kind] in works.used and (action.once == "a turn" or action.does == "recover")
    )


def _act(planner: LegacyPlanner, spent: Draft, here: int) -> Steps:
    for kind, (word, action) in enumerate(planner.ground.kit.actions.items()):
        if _can_act(planner, spent, here, kind, action):
            deeds = changed(spent.extra.deeds, kind, spent.extra.deeds[kind] | 1 << here)
            done = using(spent._replace(extra=spent.extra._replace(deeds=deeds)), word)
            for price, paid in _payments(planner, done, action.costs, here):
                yield from (((word, *price, *words), after) for words, after in _effects(planner, paid, here, action))


def _effects(planner: LegacyPlanner, paid: Draft, here: int, action: Action) -> Steps:
    atlas, seat = planner.atlas, planner.seat
    match action.does:
        case "nothing":
            yield (), paid
        case "calm" if panic := planner.ground.panic[here]:
            yield (), paid._replace(credit=paid.credit + calming(panic))
        case "sweep":
            yield (), paid._replace(cubes=_eased(paid.cubes, (here, *atlas.linked[here])))
        case "recover" if atlas.ids[here] in planner.state.player_discards:
            yield (), paid._replace(hands=changed(paid.hands, seat, paid.hands[seat] | 1 << here))
        case "send":
            for card in planner.one_of_each_colour(paid, seat):
                for other in planner.partners:
                    hands = handed(paid.hands, 1 << card, seat, other)
                    yield (atlas.ids[card], "to", planner.roles[other]), paid._replace(hands=hands)


def _eased(cubes: int, cities: Iterable[int]) -> int:
    for city in cities:
        if there := piles_in(cubes, city):
            cubes -= cube(city, max(there, key=lambda pile: pile[1])[0])
    return cubes


def _carry(planner: LegacyPlanner, spent: Draft, here: int) -> Steps:
    ground, works, seat = planner.ground, spent.extra, planner.seat
    if (kind := works.carried[seat]) != NOTHING:
        if ground.destinations(spent, kind) >> here & 1:
            delivered = changed(works.delivered, kind, works.delivered[kind] + 1)
            works = works._replace(carried=changed(works.carried, seat, NOTHING), delivered=delivered)
            yield ("deliver",), spent._replace(extra=works)
        return
    for kind, waiting in enumerate(works.waiting):
        if waiting >> here & 1:
            left = changed(works.waiting, kind, waiting ^ 1 << here)
            loaded = works._replace(carried=changed(works.carried, seat, kind), waiting=left)
            yield ("load", ground.cargo[kind]), spent._replace(extra=loaded)
