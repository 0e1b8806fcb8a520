"""Playing out the cubes of one card, and telling of them."""

from games.pandemic.iberia.board import CITIES
from games.pandemic.iberia.chain import Chain, Foresight, Step
from games.pandemic.iberia.play import Play
from games.pandemic.iberia.state import Asked, Spread


def send_cubes(play: Play, city: str, cubes: int) -> None:
    play.state.infection_discards.append(city)
    play.state.spread = Spread(CITIES[city].colour, [city] * cubes)
    play.revealed = True


def carry_on_spreading(play: Play) -> None:
    """Take the next step, or ask the active player if it is theirs to choose."""
    chain = Chain.on(play.state)
    steps = chain.next_steps()
    if not steps:
        play.state.spread = None
    elif step := steps[0] if len(steps) == 1 else Foresight(chain).harmless_step():
        take_step(play, step)
    else:
        play.ask(Asked.OUTBREAK if steps[0].kind == "outbreak" else Asked.ABSORB, [play.state.active])


def take_step(play: Play, step: Step) -> None:
    chain = Chain.on(play.state)
    chain.take(step)
    play.state.outbreaks = chain.outbreaks
    city, colour = step.city, chain.spread.colour
    match step.kind:
        case "outbreak":
            play.mark("outbreak", city)
            play.tell("outbreak", city=city, colour=colour, number=chain.outbreaks)
        case "absorbed":
            play.mark("spent", step.region)
            play.tell("absorbed", city=city, region=step.region)
        case "prevented":
            play.tell("prevented", city=city)
        case "cube":
            play.mark("infected", city)
            play.tell("cube", city=city, colour=colour, now=chain.cubes[city])
    if chain.lost:
        play.end_game(chain.lost, colour=colour, city=city)
