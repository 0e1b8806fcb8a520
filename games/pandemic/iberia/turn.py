"""Where a turn of Iberia differs."""

from games.pandemic import turn
from games.pandemic.decks import CARDS_DRAWN
from games.pandemic.iberia.play import Play
from games.pandemic.iberia.setup import oldest_city
from games.pandemic.iberia.spread import carry_on_spreading


def _begin_turn(play: Play) -> None:
    state = play.state
    if not state.turn:
        play.tell("first-player", seat=state.active, city=oldest_city(state))
    state.built_double = False
    turn.begin_turn(play)


def _draw(play: Play) -> None:
    if len(play.decks.player) >= CARDS_DRAWN:
        play.state.peeked = max(0, play.state.peeked - CARDS_DRAWN)
    turn.draw(play)


def _infect(play: Play) -> None:
    if play.state.good_season:
        play.state.good_season = False
        turn.infect_city(play, from_bottom=True)
    else:
        turn.infect(play)


STEPS: turn.Steps = {
    **turn.STEPS,
    "begin turn": _begin_turn,
    "draw": _draw,
    "infect": _infect,
    "spread": carry_on_spreading,
}
