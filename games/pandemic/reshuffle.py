"""Dealing the decks afresh after a rewind, so that what was seen in the moves taken back is of no use.

Whatever the players could know at this point stays true: each Epidemic is in its own pile, each Infection card is in
the pile that it was known to be in, and cards that somebody has looked at or put in order keep their places.
"""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Any

from games.pandemic.decks import CARDS_DRAWN, EPIDEMIC, pile_sizes
from games.pandemic.piles import piles_of
from games.pandemic.play import Play
from games.pandemic.state import State
from games.pandemic.turn import draw_is_to_come


def reshuffle(play: Play[Any]) -> None:
    state: State = play.state
    peeked, foreseen = state.looked_at
    deck = play.decks.player
    _shuffle(play, deck, [place for place in range(peeked, len(deck)) if deck[place] != EPIDEMIC])
    for pile in _player_piles(state, len(deck)):
        _shuffle(play, deck, [place for place in pile if place >= peeked])

    on_view = max(len(state.seen_by(seat, play.decks)) for seat in state.seats) if foreseen else 0
    for pile in _infection_piles(state):
        # A Forecast's cards are the top of one pile, however many epidemics have buried them since.
        kept = foreseen if foreseen - 1 in pile else on_view
        _shuffle(play, play.decks.infection, [place for place in pile if place >= kept])
    play.revealed = True  # an undo must not bring the old order back
    play.log("reshuffled")


def _shuffle(play: Play[Any], deck: list[str], places: list[int]) -> None:
    for place, card in zip(places, play.chance.shuffled([deck[place] for place in places]), strict=True):
        deck[place] = card


def _player_piles(state: State, left: int) -> list[range]:
    """Return the places, from the top, of what is left of each pile of the Player deck."""
    drawn = CARDS_DRAWN * max(0, state.turn - draw_is_to_come(state))
    ends = accumulate(pile_sizes(left + drawn, state.epidemic_cards), initial=-drawn)
    return [range(max(0, top), bottom) for top, bottom in pairwise(ends) if bottom > 0]


def _infection_piles(state: State) -> Iterator[range]:
    top = lent = 0
    for pile in piles_of(state):
        bottom = top + pile.size - lent
        yield range(top, bottom)
        top, lent = bottom, pile.borrowed
