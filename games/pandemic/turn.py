"""The order of a turn: actions, the draw, epidemics and infection, with pauses for Events between."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from games.pandemic import play as plays
from games.pandemic.board import FULL_CITY
from games.pandemic.chain import send_cubes
from games.pandemic.decks import CARDS_DRAWN, EPIDEMIC
from games.pandemic.state import RANKS, Ask, Asked, Pause, State

Play = plays.Play[Any]
Steps = Mapping[str, Callable[[Any], None]]
"""What each step of a turn does. A game replaces or adds to `STEPS`."""

ACTIONS = 4

BEFORE_DRAW = "before the draw"
IN_EPIDEMIC = "in the middle of the epidemic"
BETWEEN_EPIDEMICS = "between the epidemics"
AFTER_EPIDEMIC = "after the epidemic"
AFTER_DRAW = "after the draw"
BETWEEN_INFECTIONS = "between Infection cards"


def advance(steps: Steps, play: Play) -> None:
    """Play on until somebody must decide or the game is over."""
    state: State = play.state
    while not state.ending:
        if state.spread:
            if any(ask.kind in RANKS[0] for ask in state.asks):
                return
            steps["spread"](play)
            continue
        # An epidemic is finished before anybody discards.
        if state.steps[:1] not in (["intensify"], [IN_EPIDEMIC]):
            play.between_cards()
            if state.ending:
                break
            _apply_hand_limit(play)
        _update_pause(play)
        if state.asks:
            return
        steps[state.steps.pop(0) if state.steps else "begin turn"](play)
    play.finish_game()


def close_actions(play: Play) -> None:
    play.state.actions = 0
    play.answered(Asked.TURN)
    play.state.steps = [BEFORE_DRAW, "draw"]


def draw_is_to_come(state: State) -> bool:
    return not state.turn or "draw" in state.steps or any(ask.kind == Asked.TURN for ask in state.asks)


def _apply_hand_limit(play: Play) -> None:
    for seat, player in enumerate(play.state.players):
        if len(player.hand) <= play.state.hand_limit(seat):
            play.answered(Asked.DISCARD, seat)
        elif not any(ask.kind == Asked.DISCARD and ask.seat == seat for ask in play.state.asks):
            play.ask(Asked.DISCARD, [seat])


def _update_pause(play: Play) -> None:
    """Ask whoever has an Event that they have not declined. Cards can change hands during a pause."""
    state: State = play.state
    if not (paused := state.pause):
        return
    play.answered(Asked.PAUSE)
    state.asks += [
        Ask(Asked.PAUSE, seat, paused.serial)
        for seat in state.seats
        if set(state.worth_a_pause(seat)) - set(paused.declined[seat])
    ]
    if not state.asks:
        state.pause = None


def pause(moment: str, play: Play) -> None:
    state: State = play.state
    state.pause = Pause(moment, play.next_serial(), [[] for _ in state.seats])
    if moment == BEFORE_DRAW:  # by ending the turn, the active player has let this moment go by
        state.pause.declined[state.active] = state.worth_a_pause(state.active)


def begin_turn(play: Play) -> None:
    state: State = play.state
    if state.turn:
        state.active = (state.active + 1) % len(state.players)
    state.turn += 1
    state.actions, state.refused = ACTIONS, []
    state.earlier_marks, state.marks = state.marks, []
    play.ask(Asked.TURN, [state.active])


def draw(play: Play) -> None:
    state, deck = play.state, play.decks.player
    if len(deck) < CARDS_DRAWN:
        play.end_game("cards")
        return
    state.epidemics_drawn += [len(deck) - place for place in range(CARDS_DRAWN) if deck[place] == EPIDEMIC]
    cards = [deck.pop(0) for _ in range(CARDS_DRAWN)]
    play.revealed = True
    state.players[state.active].hand += [card for card in cards if card != EPIDEMIC]
    play.log("drew", seat=state.active, cards=cards)
    state.steps = [AFTER_EPIDEMIC if EPIDEMIC in cards else AFTER_DRAW, "infect"]
    if cards.count(EPIDEMIC) == 2:
        state.steps[:0] = [BETWEEN_EPIDEMICS, "epidemic"]
    if EPIDEMIC in cards:
        epidemic(play)


def epidemic(play: Play) -> None:
    play.state.epidemics += 1
    city = play.turn_infection_card(from_bottom=True)
    play.mark("epidemic", city)
    play.log("epidemic", city=city, rate=play.state.infection_rate, number=play.state.epidemics)
    send_cubes(play, city, FULL_CITY)
    play.state.steps[:0] = [IN_EPIDEMIC, "intensify"] if play.state.pauses_in_epidemics else ["intensify"]


def infect(play: Play) -> None:
    play.state.steps = [BETWEEN_INFECTIONS, "infect city"] * (play.state.infection_rate - 1)
    infect_city(play)


def infect_city(play: Play, from_bottom: bool = False) -> None:
    city = play.turn_infection_card(from_bottom)
    play.log("infection", city=city, good_season=from_bottom)
    send_cubes(play, city, 1)


# The names are stored in positions. Each game adds "spread", which takes the next step of a chain of cubes.
STEPS: Steps = {
    "begin turn": begin_turn,
    "draw": draw,
    "epidemic": epidemic,
    "intensify": lambda play: play.intensify(),
    "infect": infect,
    "infect city": infect_city,
    **{
        moment: partial(pause, moment)
        for moment in (BEFORE_DRAW, IN_EPIDEMIC, BETWEEN_EPIDEMICS, AFTER_EPIDEMIC, AFTER_DRAW, BETWEEN_INFECTIONS)
    },
}
