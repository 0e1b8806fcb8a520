"""Playing out the cubes of one card, and telling of them."""

from games.pandemic import chain
from games.pandemic.chain import Step
from games.pandemic.iberia.chain import Chain, Foresight
from games.pandemic.iberia.play import Play
from games.pandemic.state import Asked


def carry_on_spreading(play: Play) -> None:
    """Take the next step, or ask the active player if it is theirs to choose."""
    cubes = Chain.on(play.state)
    steps = cubes.next_steps()
    if not steps:
        play.state.spread = None
    elif step := steps[0] if len(steps) == 1 else Foresight(cubes).harmless_step():
        take_step(play, step)
    else:
        play.ask(Asked.OUTBREAK if steps[0].kind == "outbreak" else Asked.ABSORB, [play.state.active])


def take_step(play: Play, step: Step) -> None:
    chain.take_step(play, Chain.on(play.state), step)
    if step.kind == "absorbed":
        play.mark("spent", step.region)
        play.tell("absorbed", city=step.city, region=step.region)
