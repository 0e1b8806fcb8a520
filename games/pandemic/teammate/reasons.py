"""Saying in a sentence what a plan is for."""

from games.pandemic.board import FULL_CITY
from games.pandemic.teammate.distances import members
from games.pandemic.teammate.intentions import outline
from games.pandemic.teammate.planner import Planner
from games.pandemic.teammate.search import Plan
from games.pandemic.teammate.search_state import Extra, SearchState, count, piles, piles_in
from games.text import counted, listed


def reason(planner: Planner[Extra], plan: Plan[Extra]) -> str:
    """Explain a plan's first move, and name it if it is the whole plan."""
    purpose = _purpose(planner, plan)
    if plan[1:]:
        return purpose
    step = outline(planner, plan)
    return f"{step[0].upper()}{step[1:]}. {purpose}"


def _purpose(planner: Planner[Extra], plan: Plan[Extra]) -> str:
    """Say what a plan's first move is for. A journey is explained by what is done at its end."""
    start, seat = planner.start, planner.seat
    first = plan[0][1]
    moves_others = first.pawns != start.pawns and first.pawns[seat] == start.pawns[seat]
    before = start
    for words, after in plan:
        # What this seat then does alone is no reason for having moved somebody else.
        if moves_others and after.pawns == before.pawns and not _gains(planner, before, after):
            return _movement_reason(planner, before)
        if found := planner.explain(words, before, after) or _action_reason(planner, before, after):
            city = after.pawns[seat]
            return found if city == start.pawns[seat] else f"Head for {planner.graph.names[city]}. {found}"
        before = after
    return _movement_reason(planner, before)


def _action_reason(planner: Planner[Extra], before: SearchState[Extra], after: SearchState[Extra]) -> str | None:
    names = planner.graph.names
    if cured := members(after.cured & ~before.cured):
        where, disease = names[after.pawns[planner.seat]], planner.diseases[cured[0]]
        return f"You have the cards to {planner.cure_verb} {disease} at the {planner.site_name} in {where}."
    if built := members(after.sites & ~before.sites):
        return f"A {planner.site_name} in {names[built[0]]} gives the team a place to {planner.cure_verb} a disease."
    if treated := [pile for pile in piles(before.cubes) if count(after.cubes, pile[0], pile[1]) < pile[2]]:
        city, colour, number = max(treated, key=lambda pile: pile[2])
        why = "" if number == FULL_CITY else ", and treating it keeps it further from an outbreak"
        return f"{infected(planner, city, colour, number)}{why}."
    if gains := _gains(planner, before, after):
        seat, cards = max(gains, key=lambda gain: _of_its_colour(planner, after, gain[0], gain[1][0]))
        return _gained(planner, after, seat, cards)
    return None


def _gains(
    planner: Planner[Extra], before: SearchState[Extra], after: SearchState[Extra]
) -> list[tuple[int, tuple[int, ...]]]:
    """Each seat that has new City cards, with those cards."""
    new = [now & ~was & planner.graph.city_cards for was, now in zip(before.hands, after.hands, strict=True)]
    return [(seat, members(cards)) for seat, cards in enumerate(new) if cards]


def infected(planner: Planner[Extra], city: int, colour: int, number: int) -> str:
    danger = " and could break out" if number == FULL_CITY and city not in planner.guarded(planner.start) else ""
    return f"{planner.graph.names[city]} has {counted(number, f'{planner.diseases[colour]} cube')}{danger}"


def _of_its_colour(planner: Planner[Extra], node: SearchState[Extra], seat: int, card: int) -> int:
    return (node.hands[seat] & planner.graph.of_colour[planner.graph.colour[card]]).bit_count()


def _gained(planner: Planner[Extra], after: SearchState[Extra], seat: int, cards: tuple[int, ...]) -> str:
    graph = planner.graph
    colour = graph.colour[cards[0]]
    who, named = _who(planner, seat), listed(graph.names[card] for card in cards)
    if after.cured >> colour & 1:
        return f"{named} is no longer needed for a cure, and is of more use to {who}."
    held, needs = _of_its_colour(planner, after, seat, cards[0]), planner.hands.needs_for(colour)[seat]
    progress = "completes the set" if held >= needs else f"makes {held} of the {needs} needed"
    return (
        f"The aim is for {who} to {planner.cure_verb} {planner.diseases[colour]}, by gathering its cards in one hand: "
        f"{named} {progress}."
    )


def _who(planner: Planner[Extra], seat: int) -> str:
    return "you" if seat == planner.seat else planner.titles[seat]


def _movement_reason(planner: Planner[Extra], end: SearchState[Extra]) -> str:
    """Explain a plan that only moves pawns, by the most important thing that they end up closer to."""
    start, names, cures = planner.start, planner.graph.names, planner.cures

    def closer(seat: int, cities: tuple[int, ...]) -> int:
        before, after = (planner.distances[seat][node.pawns[seat]] for node in (start, end))
        return min(before[city] for city in cities) - min(after[city] for city in cities)

    aims = [(0.0, "This leaves the team better placed for the coming turns."), *planner.aims(end)]
    prospects = cures.prospects(end)
    for per_action, seat, colour, sites in prospects.trips:
        aim = f"This brings {_who(planner, seat)} closer to a {planner.site_name}, to {planner.cure_verb}"
        aims.append((per_action * closer(seat, sites), f"{aim} {planner.diseases[colour]}."))
    for errands in prospects.errands:
        errand = max(errands, key=lambda errand: cures.gain_so_far(errand, end.pawns))
        card, giver, taker = names[errand.card], _who(planner, errand.giver), _who(planner, errand.taker)
        builds = errand.giver == errand.taker
        action = f"build a {planner.site_name} in {card}" if builds else f"hand the {card} card to {taker}"
        gain = cures.gain_so_far(errand, end.pawns) - cures.gain_so_far(errand, start.pawns)
        aims.append((gain, f"This makes it easier for {giver} to {action}."))
    newly_guarded = set(planner.guarded(end)) - set(planner.guarded(start))
    for gain, city in planner.threats.of(end.cubes).spots:
        trouble = infected(planner, city, *max(piles_in(end.cubes, city), key=lambda pile: pile[1]))
        if city in newly_guarded:
            aims.append((gain, f"{trouble}, and this move keeps new cubes off it."))
        for seat, pawn in enumerate(end.pawns):
            if closer(seat, (city,)) > 0:
                share = planner.weights.nearness * planner.weights.nearness_step ** planner.distances[seat][pawn][city]
                aims.append((gain * share, f"{trouble}, and this brings {_who(planner, seat)} closer."))
    return max(aims, key=lambda aim: aim[0])[1]
