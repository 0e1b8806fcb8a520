"""The figures that the odds' text and picture show."""

from typing import Any, NamedTuple

from games.pandemic.decks import CARDS_DRAWN
from games.pandemic.moves import Edition
from games.pandemic.odds.epidemics import epidemic_chance, known_draw_chances
from games.pandemic.odds.infection_cards import infection_chances
from games.pandemic.odds.rest_of_turn import LOST, OUTBREAK, SEALED, SLIGHTEST, Fact, RestOfTurn
from games.pandemic.position import View
from games.pandemic.state import State
from games.pandemic.turn import draw_is_to_come
from games.refusals import Refusal

CAUSES = ("outbreaks", "cubes", "cards")
NEGLIGIBLE = 0.005
"""Too little to show in a whole percentage."""


class CityOdds(NamedTuple):
    """What could befall one city before the next player acts."""

    city: str
    infected: float
    """The chance that its card is turned, by an epidemic or in the infection."""
    outbreak: float
    """The chance that it breaks out, whatever the cause."""
    chain: int
    """The most outbreaks in a chain that begins there."""
    fatal: float = 0.0
    """The chance that its card is the one that loses the game."""


class Outlook(NamedTuple):
    """The odds until the next player acts. A chance is 1 only if it is certain."""

    epidemic: float
    """The chance of at least one in the next draw."""
    turns_left: int
    """Counting this one, and the last, which has actions and no draw."""
    cities: tuple[CityOdds, ...]
    """Those with any chance, the likeliest to be infected first."""
    defeat: float = 0.0
    outbreak: float = 0.0
    """The chance of at least one."""
    causes: tuple[tuple[str, float], ...] = ()
    """Each of `CAUSES` that could lose the game, with its chance."""
    exact: bool = True
    """Otherwise all but the chance of an epidemic are estimates."""
    sealed: bool = False
    """A card of the story could be read before the last Infection card is turned."""
    chosen: bool = False
    """The figures rest on choices that are the active player's to make."""


def outlook(edition: Edition, view: View[Any]) -> Outlook:
    """The odds if the turn ends now and no Event is played. Refused unless a game with known piles is under way."""
    state: State = view.state
    if not state.turn:
        raise Refusal("There are no odds until set-up is finished.")
    if state.ending:
        raise Refusal("The game is over, so there are no odds left to give.")
    if not known_draw_chances(view):
        raise Refusal("This game began before Turnpost kept track of the piles in its decks, so it has no odds.")
    rest = RestOfTurn(edition, view)
    cities = [_city_odds(rest, city, chance) for city, chance in infection_chances(view).items()]
    cities.sort(key=lambda odds: (-odds.infected, -odds.outbreak, odds.city))
    least = 0.0 if rest.exact else SLIGHTEST
    return Outlook(
        epidemic=epidemic_chance(view),
        turns_left=turns_left(view),
        cities=tuple(odds for odds in cities if odds.infected or odds.outbreak),
        defeat=max(rest.chance(LOST), least),
        outbreak=max(rest.chance(OUTBREAK), least),
        causes=tuple((cause, chance) for cause in CAUSES if (chance := rest.chance(Fact("lost", cause)))),
        exact=rest.exact,
        sealed=bool(rest.chance(SEALED)),
        chosen=rest.rules.chose,
    )


def turns_left(view: View[Any]) -> int:
    """How many turns the Player deck allows, counting this one and the last."""
    return view.player_cards // CARDS_DRAWN + (1 if draw_is_to_come(view.state) else 2)


def _city_odds(rest: RestOfTurn, city: str, if_game_lasts: float) -> CityOdds:
    """Return one city's odds.

    `if_game_lasts` is the exact chance of its card, which beats a sample's wherever the game is all but sure to last.
    """
    infected = rest.chance(Fact("turned", city))
    if not rest.exact and if_game_lasts and infected < 1:
        estimate = if_game_lasts if rest.cut_short < NEGLIGIBLE else min(infected, if_game_lasts)
        infected = min(max(estimate, SLIGHTEST), 1 - SLIGHTEST)
    outbreak, fatal = rest.chance(Fact("outbreak", city)), rest.chance(Fact("fatal", city))
    return CityOdds(city, infected, outbreak, rest.longest_chains.get(city, 0), fatal)
