"""Playing out and logging the cubes of one card."""

from games.pandemic import chain
from games.pandemic.chain import Step
from games.pandemic.iberia.board import LINKED
from games.pandemic.iberia.chain import Chain, ChainSearch
from games.pandemic.iberia.historical import CHOLERA, Wave
from games.pandemic.iberia.overrun import OVERRUN
from games.pandemic.iberia.play import Play
from games.pandemic.state import Asked

QUESTIONS = {"absorbed": Asked.ABSORB, "outbreak": Asked.OUTBREAK, "fled": Asked.FLEE}


def advance_spread(play: Play) -> None:
    """Take the next step, or ask the active player if it is theirs to choose."""
    cubes = Chain.on(play.state)
    steps = cubes.next_steps()
    if not steps:
        play.state.spread, play.state.wave = None, Wave()
    elif step := steps[0] if len(steps) == 1 else ChainSearch(cubes).harmless_step():
        take_step(play, step)
    else:
        play.ask(QUESTIONS[steps[0].kind], [play.state.active])


def take_step(play: Play, step: Step) -> None:
    state, cubes, first_logged = play.state, Chain.on(play.state), len(play.log_events)
    colour, sources = cubes.spread.colour, cubes.wave.sources
    supply = state.cubes_left(colour)
    chain.take_step(play, cubes, step)
    state.wave = cubes.wave
    match step.kind:
        case "absorbed":
            play.mark("spent", step.region)
            play.log("absorbed", city=step.city, region=step.region)
        case "overfilled" if step.city in cubes.hospitals:
            play.mark("infected", step.city)
            play.log("cube", city=step.city, colour=colour, now=OVERRUN)
        case "doubled":
            play.log("doubled", cities=list(step.to))
        case "contagion":
            reaching = [city for city in sources if colour == CHOLERA or set(step.to) & set(LINKED[city])]
            play.log("contagion", colour=colour, sources=reaching)
        case "outbreak" if step.city in cubes.hospitals:
            play.log_events[first_logged] |= {"overrun": True}
        case "fled":
            now = {city: cubes.cubes.get(city, 0) for city in step.to}
            for city in now:
                play.mark("patient", city)
            returned = state.cubes_left(colour) - supply
            play.log("fled", city=step.city, colour=colour, to=list(step.to), now=now, returned=returned)
