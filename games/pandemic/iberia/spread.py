"""Placing the cubes of one card: prevention, purification tokens and chains of outbreaks."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations

from games.pandemic.board import FULL_CITY, LAST_OUTBREAK, reachable
from games.pandemic.iberia.board import BORDERING, CITIES, LINKED
from games.pandemic.iberia.play import Play, take_one
from games.pandemic.iberia.state import Asked, Spread, State

Tokens = tuple[tuple[str, int], ...]
Ending = tuple[Tokens, tuple[str, ...]]
"""The tokens left, and the cities whose cubes got through."""


def send_cubes(play: Play, city: str, cubes: int) -> None:
    play.state.infection_discards.append(city)
    play.state.spread = Spread(CITIES[city].colour, [city] * cubes)
    play.revealed = True


def carry_on_spreading(play: Play, spread: Spread) -> None:
    """Take the next step, or ask the active player if it is theirs to choose."""
    state = play.state
    if unstoppable := [city for city in spread.due if not _token_would_be_spent(state, spread, city)]:
        _land(play, spread, unstoppable[0])
    elif spread.due:
        if forced := _forced_absorption(state, spread):
            absorb(play, spread, *forced)
        else:
            play.ask(Asked.ABSORB, [state.active])
    elif _order_may_matter(state, spread):
        play.ask(Asked.OUTBREAK, [state.active])
    elif spread.waiting:
        break_out(play, spread, spread.waiting[0])
    else:
        state.spread = None


def guards(tokens: Mapping[str, int], city: str) -> list[str]:
    """The regions whose tokens could stop a cube in this city."""
    return [region for region in BORDERING[city] if tokens.get(region)]


def _token_would_be_spent(state: State, spread: Spread, city: str) -> bool:
    return city not in spread.burst and not state.protected(city) and bool(guards(state.tokens, city))


def _land(play: Play, spread: Spread, city: str) -> None:
    state, cubes = play.state, play.state.cubes[spread.colour]
    spread.due.remove(city)
    if city in spread.burst:
        return
    if state.protected(city):
        play.tell("prevented", city=city)
    elif cubes.get(city, 0) == FULL_CITY:
        spread.burst.append(city)
        spread.waiting.append(city)
    elif not state.cubes_left(spread.colour):
        play.end_game("cubes", colour=spread.colour, city=city)
    else:
        cubes[city] = cubes.get(city, 0) + 1
        play.mark("infected", city)
        play.tell("cube", city=city, colour=spread.colour, now=cubes[city])


def absorb(play: Play, spread: Spread, city: str, region: str) -> None:
    spread.due.remove(city)
    take_one(play.state.tokens, region)
    play.mark("spent", region)
    play.tell("absorbed", city=city, region=region)


def break_out(play: Play, spread: Spread, city: str) -> None:
    spread.waiting.remove(city)
    play.state.outbreaks += 1
    play.mark("outbreak", city)
    play.tell("outbreak", city=city, colour=spread.colour, number=play.state.outbreaks)
    if play.state.outbreaks == LAST_OUTBREAK:
        play.end_game("outbreaks")
    else:
        spread.due = list(LINKED[city])


def absorptions(state: State, spread: Spread) -> dict[tuple[str, str], frozenset[Ending]]:
    """Each city and region that could take the next cube, with every way that the cubes now due could then end."""

    def choices(tokens: Tokens, due: tuple[str, ...]) -> dict[tuple[str, str], frozenset[Ending]]:
        return {
            (city, region): endings(
                tuple((place, left - (place == region)) for place, left in tokens), due[:at] + due[at + 1 :]
            )
            for at, city in enumerate(due)
            for region in guards(dict(tokens), city)
        }

    @cache
    def endings(tokens: Tokens, due: tuple[str, ...]) -> frozenset[Ending]:
        return frozenset().union(*choices(tokens, due).values()) or frozenset({(tokens, due)})

    return choices(tuple(sorted(state.tokens.items())), tuple(spread.due))


def _forced_absorption(state: State, spread: Spread) -> tuple[str, str] | None:
    """A token to spend that takes no choice away from the player."""
    choices = absorptions(state, spread)
    every_ending = frozenset().union(*choices.values())
    return next((choice for choice, endings in choices.items() if endings == every_ending), None)


def _order_may_matter(state: State, spread: Spread) -> bool:
    """Whether two waiting outbreaks, or any that they set off, could draw on the same tokens."""
    if len(spread.waiting) < 2 or not state.tokens:
        return False
    exposed = {city for city in CITIES if city not in spread.burst and not state.protected(city)}
    cubes = state.cubes[spread.colour]
    may_burst = set(spread.waiting)
    while overfilled := {
        city for city in exposed - may_burst if cubes.get(city, 0) + len(may_burst & set(LINKED[city])) > FULL_CITY
    }:
        may_burst |= overfilled
    sends = {city: [other for other in LINKED[city] if other in exposed] for city in may_burst}
    claims = [
        {region for city in reachable(source, sends) for region in guards(state.tokens, city)}
        for source in spread.waiting
    ]
    return any(one & other for one, other in combinations(claims, 2))
