"""The cubes of one Infection card, step by step, with the outbreaks that they set off."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from games.pandemic.board import CUBES_PER_COLOUR, FULL_CITY, LAST_OUTBREAK
from games.pandemic.play import Play
from games.pandemic.state import Spread


class Step(NamedTuple):
    """One thing that happens in a chain, such as a cube landing or a city breaking out."""

    kind: str
    city: str
    region: str = ""
    to: tuple[str, ...] = ()
    """A city for each cube, where one step sends several."""


@dataclass
class Chain:
    """The rules for spreading one card's cubes. Its steps change the `spread` and `cubes` that it is given."""

    spread: Spread
    cubes: dict[str, int]
    linked: Mapping[str, Sequence[str]]
    protected: Collection[str]
    outbreaks: int
    lost: str = ""

    def next_steps(self) -> list[Step]:
        """Return the steps that could come next, or none when the chain is over."""
        if self.lost:
            return []
        if self.spread.due:
            return [self.fate(self.spread.due[0])]
        return [Step("outbreak", city) for city in self.spread.waiting[:1]]

    def fate(self, city: str) -> Step:
        """Return what happens to a cube that arrives in this city."""
        if city in self.spread.burst:
            return Step("dropped", city)
        if city in self.protected:
            return Step("prevented", city)
        if self.cubes.get(city) == FULL_CITY:
            return Step("overfilled", city)
        return Step("cube" if sum(self.cubes.values()) < CUBES_PER_COLOUR else "no cube", city)

    def take(self, step: Step) -> None:
        spread = self.spread
        (spread.waiting if step.kind == "outbreak" else spread.due).remove(step.city)
        match step.kind:
            case "outbreak":
                self.outbreaks += 1
                self.lost = "outbreaks" if self.outbreaks == LAST_OUTBREAK else ""
                spread.due = list(self.linked[step.city])
            case "overfilled":
                spread.burst.append(step.city)
                spread.waiting.append(step.city)
            case "cube":
                self.cubes[step.city] = self.cubes.get(step.city, 0) + 1
            case "no cube":
                self.lost = "cubes"


def send_cubes(play: Play[Any], city: str, cubes: int) -> None:
    """Discard a city's Infection card and start spreading its cubes."""
    play.state.infection_discards.append(city)
    play.state.spread = Spread(play.state.box.cities[city].colour, [city] * cubes)
    play.revealed = True


def take_step(play: Play[Any], chain: Chain, step: Step) -> None:
    """Take a step on the play's own cubes, log it, and end the game if it loses."""
    chain.take(step)
    play.state.outbreaks = chain.outbreaks
    city, colour = step.city, chain.spread.colour
    match step.kind:
        case "outbreak":
            play.mark("outbreak", city)
            play.log("outbreak", city=city, colour=colour, number=chain.outbreaks)
        case "prevented":
            play.log("prevented", city=city)
        case "cube":
            play.mark("infected", city)
            play.log("cube", city=city, colour=colour, now=chain.cubes[city])
    if chain.lost:
        play.end_game(chain.lost, colour=colour, city=city)
