"""What the computer teammate means to do: the steps of one turn, and its aim for the turns to come."""

from functools import singledispatch
from itertools import groupby
from typing import Any

from games.interface import LogEvent
from games.pandemic.board import COLOURS
from games.pandemic.position import View
from games.pandemic.teammate.distances import members
from games.pandemic.teammate.planner import Planner
from games.pandemic.teammate.search import Plan
from games.pandemic.teammate.search_state import Extra, SearchState, Words, count, piles
from games.text import listed

TIMES = {1: "", 2: " twice"}


@singledispatch
def planner_for(state: object, view: View[Any]) -> Planner[Any]:
    """Return the planner for a view. Each game registers its own, by its kind of state."""
    raise NotImplementedError(type(state))


def outline(planner: Planner[Extra], plan: Plan[Extra]) -> str:
    """Return a plan's steps in words, such as "go to Miami, then treat Miami twice"."""
    befores = [planner.start, *(after for _, after in plan)]
    steps = [_step(planner, words, before, after) for before, (words, after) in zip(befores, plan, strict=False)]
    runs = [(step, len(list(same))) for step, same in groupby(steps)]
    return ", then ".join(step + TIMES.get(times, f" {times} times") for step, times in runs)


def _step(planner: Planner[Extra], words: Words, before: SearchState[Extra], after: SearchState[Extra]) -> str:
    graph, seat, names = planner.graph, planner.seat, planner.graph.names
    lost = [names[card] for card in members(before.hands[seat] & ~after.hands[seat])]
    paying = f" with the {listed(lost)} card" if lost else ""
    if words[0] == "event":
        return f"play {names[graph.number[words[1]]]}"
    if cured := members(after.cured & ~before.cured):
        return f"{planner.cure_verb} {planner.diseases[cured[0]]}"
    if after.sites & ~before.sites:
        return f"build a {planner.site_name}"
    if after.pawns[seat] != before.pawns[seat]:
        return f"go to {names[after.pawns[seat]]}{paying}"
    for other, title in enumerate(planner.titles):
        if after.pawns[other] != before.pawns[other]:
            return f"move {title} to {names[after.pawns[other]]}{paying}"
        if other != seat and (passed := members(before.hands[other] ^ after.hands[other])):
            return f"give {lost[0]} to {title}" if lost else f"take {names[passed[0]]} from {title}"
    if treated := [city for city, colour, cubes in piles(before.cubes) if count(after.cubes, city, colour) < cubes]:
        return f"treat {listed(names[city] for city in dict.fromkeys(treated))}"
    return planner.describe(words) + paying


def intention(planner: Planner[Any]) -> LogEvent:
    """Return the log event in which a seat says what it is collecting, and where it would meet a teammate or treat."""
    start, seat, graph, hands = planner.start, planner.seat, planner.graph, planner.hands
    event: LogEvent = {"kind": "intention", "speaker": seat}

    def short(player: int, colour: int) -> int:
        return hands.needs_for(colour)[player] - (start.hands[player] & graph.of_colour[colour]).bit_count()

    def is_collecting(colour: int) -> bool:
        if COLOURS[colour] in hands.collecting:
            return hands.collecting[COLOURS[colour]] == seat
        nearest = min(short(player, colour) for player in range(len(start.hands)))
        return bool(start.hands[seat] & graph.of_colour[colour]) and short(seat, colour) == nearest

    wanted = [one.colour for one in hands.holding(start.hands, start.sites, start.cured).colours]
    wanted.sort(key=lambda colour: (COLOURS[colour] not in hands.collecting, short(seat, colour)))
    if own := list(filter(is_collecting, wanted)):
        event |= {"colour": COLOURS[own[0]], "short": max(0, short(seat, own[0]))}
    meetings = [
        errand
        for errands in planner.cures.prospects(start).errands
        for errand in errands
        if errand.giver != errand.taker and seat in (errand.giver, errand.taker)
    ]
    if meetings:
        _, card, giver, taker = max(meetings, key=lambda errand: planner.cures.gain_so_far(errand, start.pawns))
        giving = planner.collectors[giver]
        anywhere = giving.gives_any_card or giving.gives_from_afar
        event |= {"card": graph.ids[card], "giver": giver, "taker": taker, "meet": not anywhere}
    elif spots := planner.threats.of(start.cubes).spots:
        steps, fading = planner.distances[seat][start.pawns[seat]], planner.weights.nearness_step
        event["watching"] = graph.ids[max(spots, key=lambda spot: spot[0] * fading ** steps[spot[1]])[1]]
    return event
