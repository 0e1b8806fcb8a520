"""Where a turn of Pandemic differs."""

from games.pandemic import turn
from games.pandemic.chain import Chain, take_step
from games.pandemic.classic.play import Play
from games.pandemic.classic.setup import largest_city
from games.pandemic.decks import CARDS_DRAWN


def _begin_turn(play: Play) -> None:
    state = play.state
    if not state.turn:
        play.log("first-player", seat=state.active, city=largest_city(state))
    state.flew, state.drawn = False, []
    turn.begin_turn(play)


def _draw(play: Play) -> None:
    if len(play.decks.player) >= CARDS_DRAWN:
        play.state.drawn = play.decks.player[:CARDS_DRAWN]
    turn.draw(play)


def _infect(play: Play) -> None:
    if play.state.quiet_night:
        play.state.quiet_night = False
        play.log("quiet-night")
    else:
        turn.infect(play)


def _spread(play: Play) -> None:
    state, spread = play.state, play.state.spread
    assert spread
    protectors = state.protectors(spread.colour)
    chain = Chain(spread, state.cubes[spread.colour], state.outbreak_links(), protectors, state.outbreaks)
    aftermath = []
    while steps := chain.next_steps():
        if steps[0].kind == "outbreak":
            # This comes first, but is told afterwards, so as not to part an outbreak from its cubes.
            logged = len(play.log_events)
            play.before_outbreak(steps[0].city)
            aftermath += play.log_events[logged:]
            del play.log_events[logged:]
        take_step(play, chain, steps[0])
        if steps[0].kind == "prevented":
            play.log_events[-1] |= {"by": protectors[steps[0].city], "colour": spread.colour}
    end = len(play.log_events) - bool(state.ending)
    play.log_events[end:end] = aftermath
    state.spread = None


STEPS: turn.Steps = {**turn.STEPS, "begin turn": _begin_turn, "draw": _draw, "infect": _infect, "spread": _spread}
