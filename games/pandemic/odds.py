"""The odds, worked out exactly from what everybody knows.

They suppose that nobody plays another Event or changes the board, that the game lasts the turn, and that cards put in a
secret order are as likely to lie one way as another.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from games.pandemic.board import INFECTION_RATES
from games.pandemic.card_odds import DISCARDS, Handling, Hits, fortunes
from games.pandemic.decks import CARDS_DRAWN
from games.pandemic.epidemic_odds import History, blind_draw, next_draw
from games.pandemic.outlook import CityOdds, Outlook
from games.pandemic.particulars import particulars
from games.pandemic.piles import piles_of
from games.pandemic.position import View
from games.pandemic.state import Asked, Spread, State
from games.refusals import Refusal


def outlook(view: View[Any]) -> Outlook:
    """Refused unless a game is under way whose piles are known.

    A city's outbreak is reckoned from its own card alone, however often that is turned: cubes and spent tokens due to
    other cards of the same turn are left out. Its chain is that of the first turning to set one off, up to the outbreak
    that loses the game, and with every choice of token made so as to keep it short.
    """
    state: State = view.state
    if not state.turn:
        raise Refusal("There are no odds until set-up is finished.")
    if state.ending:
        raise Refusal("The game is over, so there are no odds left to give.")
    if not _known_draw_chances(view):
        raise Refusal("This game began before Turnpost kept track of the piles in its decks, so it has no odds.")
    board = state.copy()
    if board.spread:
        particulars(board).spread()
    cities = [_city_odds(board, city, hits) for pile, hits in _hits(view) if any(hits) for city in pile]
    cities.sort(key=lambda odds: (-odds.infected, -odds.outbreak, odds.city))
    turns_left = view.player_cards // CARDS_DRAWN + (1 if draw_is_to_come(state) else 2)
    return Outlook(epidemic_chance(view), turns_left, tuple(cities))


def epidemic_chance(view: View[Any]) -> float:
    """Of at least one Epidemic in the next draw, which is the next player's once this turn's is made."""
    return _chance_of_any(dict(enumerate(_draw_chances(view))))


def infection_chances(view: View[Any]) -> dict[str, float]:
    """Each city's chance that its card is turned, once or more, between now and the next player's actions.

    Where the piles are not known, it is an estimate that takes each deck to be evenly shuffled.
    """
    chances = dict.fromkeys(view.state.box.cities, 0.0)
    for cities, hits in _hits(view):
        chances.update(dict.fromkeys(cities, _chance_of_any(hits)))
    return chances


def draw_is_to_come(state: State) -> bool:
    """In this turn."""
    return not state.turn or "draw" in state.steps or any(ask.kind == Asked.TURN for ask in state.asks)


def _city_odds(board: State, city: str, chances: dict[Hits, float]) -> CityOdds:
    chains: dict[int, float] = defaultdict(float)
    losses = set()
    for hits, chance in chances.items():
        outbreaks, lost = _first_chain(board, city, hits)
        chains[outbreaks] += chance
        losses.add(lost)
    return CityOdds(city, _chance_of_any(chances), _chance_of_any(chains), max(chains), "cubes" in losses)


def _first_chain(before: State, city: str, hits: Hits) -> tuple[int, str]:
    """How many outbreaks come of the first of these hits to cause any, and any cause of loss."""
    board, lost = before.copy(), ""
    for cubes in hits:
        board.spread = Spread(board.box.cities[city].colour, [city] * cubes)
        if (lost := particulars(board).spread()) or board.outbreaks > before.outbreaks:
            break
    return board.outbreaks - before.outbreaks, lost


def _chance_of_any(chances: dict[Any, float]) -> float:
    """Of the outcomes that are not empty. Dividing makes a certainty exactly 1."""
    some = sum(chance for outcome, chance in chances.items() if outcome)
    return some / (some + sum(chance for outcome, chance in chances.items() if not outcome))


def _known_draw_chances(view: View[Any]) -> tuple[float, ...] | None:
    """None for a game whose Epidemics were drawn before positions kept track of them."""
    state: State = view.state
    if len(state.epidemics_drawn) != state.epidemics + state.steps.count("epidemic"):
        return None
    if view.player_cards < CARDS_DRAWN:
        return (1.0,)
    reordered = [(moment, cards) for moment, cards in state.reordered]
    if cards := particulars(state).being_reordered():
        reordered.append((view.player_cards, cards))
    dealt = view.player_cards + CARDS_DRAWN * max(0, state.turn - draw_is_to_come(state))
    return next_draw(History(dealt, view.player_cards, state.epidemic_cards, (*state.epidemics_drawn,), (*reordered,)))


def _draw_chances(view: View[Any]) -> tuple[float, ...]:
    """Of no Epidemic, one and two."""
    if view.player_cards < CARDS_DRAWN:
        return (1.0,)
    state: State = view.state
    unseen = state.epidemic_cards - state.epidemics - state.steps.count("epidemic")
    return _known_draw_chances(view) or blind_draw(view.player_cards, unseen)


def _courses(view: View[Any]) -> list[tuple[tuple[Handling, ...], float]]:
    """Each way that the rest of the turn could go, with its chance."""
    state: State = view.state
    if not draw_is_to_come(state):
        return [(_handlings(state, state.steps), 1.0)]
    if view.player_cards < CARDS_DRAWN:
        return [((), 1.0)]
    return [
        (_handlings(state, ["epidemic"] * epidemics + ["infect"]), chance)
        for epidemics, chance in enumerate(_draw_chances(view))
        if chance
    ]


def _handlings(state: State, steps: Sequence[str]) -> tuple[Handling, ...]:
    rate = INFECTION_RATES[state.epidemics + steps.count("epidemic")]
    effects = {
        "epidemic": [Handling.EPIDEMIC, Handling.INTENSIFY],
        "intensify": [Handling.INTENSIFY],
        "infect": particulars(state).infection(rate),
        "infect city": [Handling.TOP],
    }
    return tuple(handling for step in steps for handling in effects.get(step, ()))


def _hits(view: View[Any]) -> Iterator[tuple[Sequence[str], dict[Hits, float]]]:
    """The cities of each pile and of the discards, with what could befall any one of them."""
    piles, discards, courses = piles_of(view.state), view.state.infection_discards, _courses(view)
    shape = tuple((len(pile.cards), pile.borrowed) for pile in piles)
    for place, cities in (*enumerate(pile.cards for pile in piles), (DISCARDS, discards)):
        if not cities:
            continue
        chances: dict[Hits, float] = defaultdict(float)
        for handlings, chance in courses:
            for hits, share in fortunes(shape, len(discards), place, handlings).items():
                chances[hits] += chance * share
        yield cities, chances
