"""Where a turn of Iberia differs."""

from functools import partial

from games.pandemic import turn
from games.pandemic.decks import CARDS_DRAWN
from games.pandemic.iberia import influx
from games.pandemic.iberia.play import Play
from games.pandemic.iberia.setup import oldest_city
from games.pandemic.iberia.spread import advance_spread


def _begin_turn(play: Play) -> None:
    state = play.state
    if not state.turn:
        play.log("first-player", seat=state.active, city=oldest_city(state))
    state.built_double = False
    turn.begin_turn(play)


def _before_draw(play: Play) -> None:
    turn.pause(turn.BEFORE_DRAW, play)
    if play.state.patients:
        play.state.steps.insert(0, "patients")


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
    turn.BEFORE_DRAW: _before_draw,
    "patients": influx.open_hospitals,
    "next patient": influx.next_patient,
    influx.AFTER_PATIENTS: partial(turn.pause, influx.AFTER_PATIENTS),
    "draw": _draw,
    "infect": _infect,
    "spread": advance_spread,
}
