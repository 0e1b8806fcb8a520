"""The order of a turn: actions, the draw, epidemics and infection, with pauses for Events between."""

from collections.abc import Callable
from functools import partial

from games.pandemic.board import FULL_CITY
from games.pandemic.decks import CARDS_DRAWN, EPIDEMIC, HAND_LIMIT
from games.pandemic.iberia.play import Play
from games.pandemic.iberia.setup import oldest_city
from games.pandemic.iberia.spread import carry_on_spreading, send_cubes
from games.pandemic.iberia.state import Ask, Asked, Pause

ACTIONS = 4

BEFORE_DRAW = "before the draw"
BETWEEN_EPIDEMICS = "between the epidemics"
AFTER_EPIDEMIC = "after the epidemic"
AFTER_DRAW = "after the draw"
BETWEEN_INFECTIONS = "between Infection cards"


def settle(play: Play) -> None:
    """Play on until somebody must decide or the game is over."""
    state = play.state
    while not state.ending:
        if state.spread:
            if any(ask.kind in (Asked.ABSORB, Asked.OUTBREAK) for ask in state.asks):
                return
            carry_on_spreading(play)
            continue
        # An epidemic is finished before anybody discards.
        if state.steps[:1] != ["intensify"]:
            _apply_hand_limit(play)
            _keep_pause(play)
            if state.asks:
                return
        if state.steps:
            STEPS[state.steps.pop(0)](play)
        else:
            _begin_turn(play)


def close_actions(play: Play) -> None:
    play.state.actions = 0
    play.answered(Asked.TURN)
    play.state.steps = [BEFORE_DRAW, "draw"]


def _apply_hand_limit(play: Play) -> None:
    for seat, player in enumerate(play.state.players):
        if len(player.hand) <= HAND_LIMIT:
            play.answered(Asked.DISCARD, seat)
        elif not any(ask.kind == Asked.DISCARD and ask.seat == seat for ask in play.state.asks):
            play.ask(Asked.DISCARD, [seat])


def _keep_pause(play: Play) -> None:
    """A pause waits for whoever has an Event that they have not declined: cards can change hands during it."""
    state = play.state
    if not (pause := state.pause):
        return
    play.answered(Asked.PAUSE)
    state.asks += [
        Ask(Asked.PAUSE, seat, pause.serial)
        for seat in state.seats
        if set(state.events_open_to(seat)) - set(pause.declined[seat])
    ]
    if not state.asks:
        state.pause = None


def _pause(moment: str, play: Play) -> None:
    state = play.state
    state.pause = Pause(moment, play.next_serial(), [[] for _ in state.seats])
    if moment == BEFORE_DRAW:  # by ending the turn, the active player has let this moment go by
        state.pause.declined[state.active] = state.events_open_to(state.active)


def _begin_turn(play: Play) -> None:
    state = play.state
    if state.turn:
        state.active = (state.active + 1) % len(state.players)
    else:
        play.tell("first-player", seat=state.active, city=oldest_city(state))
    state.turn += 1
    state.actions, state.built_double = ACTIONS, False
    state.earlier_marks, state.marks = state.marks, []
    play.ask(Asked.TURN, [state.active])


def _draw(play: Play) -> None:
    state, deck = play.state, play.decks.player
    if len(deck) < CARDS_DRAWN:
        play.end_game("cards")
        return
    cards = [deck.pop(0) for _ in range(CARDS_DRAWN)]
    play.revealed = True
    state.peeked = max(0, state.peeked - CARDS_DRAWN)
    state.players[state.active].hand += [card for card in cards if card != EPIDEMIC]
    play.tell("drew", seat=state.active, cards=cards)
    state.steps = [AFTER_EPIDEMIC if EPIDEMIC in cards else AFTER_DRAW, "infect"]
    if cards.count(EPIDEMIC) == 2:
        state.steps[:0] = [BETWEEN_EPIDEMICS, "epidemic"]
    if EPIDEMIC in cards:
        _epidemic(play)


def _epidemic(play: Play) -> None:
    play.state.epidemics += 1
    city = _infection_card(play, from_bottom=True)
    play.mark("epidemic", city)
    play.tell("epidemic", city=city, rate=play.state.infection_rate)
    send_cubes(play, city, FULL_CITY)
    play.state.steps.insert(0, "intensify")


def _intensify(play: Play) -> None:
    play.decks.infection[:0] = play.chance.shuffled(play.state.infection_discards)
    play.state.infection_discards = []


def _infect(play: Play) -> None:
    state = play.state
    if state.good_season:
        state.good_season = False
        _infect_city(play, from_bottom=True)
    else:
        state.steps = [BETWEEN_INFECTIONS, "infect city"] * (state.infection_rate - 1)
        _infect_city(play)


def _infect_city(play: Play, from_bottom: bool = False) -> None:
    city = _infection_card(play, from_bottom)
    play.tell("infection", city=city, good_season=from_bottom)
    send_cubes(play, city, 1)


def _infection_card(play: Play, from_bottom: bool) -> str:
    if not play.decks.infection:
        _intensify(play)
    return play.decks.infection.pop(-1 if from_bottom else 0)


# The names are stored in positions.
STEPS: dict[str, Callable[[Play], None]] = {
    "draw": _draw,
    "epidemic": _epidemic,
    "intensify": _intensify,
    "infect": _infect,
    "infect city": _infect_city,
    **{
        moment: partial(_pause, moment)
        for moment in (BEFORE_DRAW, BETWEEN_EPIDEMICS, AFTER_EPIDEMIC, AFTER_DRAW, BETWEEN_INFECTIONS)
    },
}
