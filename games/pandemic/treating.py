"""Removing cubes, and reading how many a player asks for, as in "treat all" and "treat 2 red"."""

from dataclasses import dataclass
from typing import Any

from games.pandemic.mover import Mover, Plan
from games.pandemic.play import Play
from games.refusals import IllegalMove
from games.text import counted

QUANTITIES = {"both": 2, "none": 0}


@dataclass(frozen=True)
class Amount:
    """The cubes that a player asks for. If they do not say, whatever one action removes will do."""

    number: int | None
    everything: bool
    names_a_colour: bool

    def wanted(self, cubes: dict[str, int], colour: str) -> int | None:
        """Return how many of a city's cubes the player asks for, or None if they do not say."""
        if self.everything:
            return cubes[colour] if self.names_a_colour else sum(cubes.values())
        return self.number

    def check(self, cubes: dict[str, int], colour: str, removed: int) -> None:
        """Refuse an action that would remove more or fewer."""
        if (wanted := self.wanted(cubes, colour)) is not None and wanted != removed:
            repeated = "twice" if wanted == 2 else f"{wanted} times"
            can_repeat = removed == 1 and 1 < wanted <= cubes[colour]
            advice = (
                f'For {wanted} actions, say "treat {colour} {repeated}".' if can_repeat else f'Say "treat {colour}".'
            )
            raise IllegalMove(f'Here one "treat" removes {counted(removed, "cube")}, not {wanted}. {advice}')


def read_amount(mover: Mover[Any]) -> Amount:
    """Read the words of quantity that may begin or end a "treat"."""
    words = mover.words
    words.take("once|again")
    words.take_last("once|again")
    everything = bool(words.take("all|everything|them_all") or words.take_last("all"))
    quantity = "" if everything else words.take("both|none")
    number = QUANTITIES.get(quantity) if everything or quantity else words.number()
    if everything or number:
        words.take("the", before="of")
    colours = mover.box.colour_words
    names_a_colour = any(colours.match(words.rest[at:], exactly=True)[0] for at in range(len(words.rest)))
    return Amount(number, everything, names_a_colour or words.sees(colours))


def removing(mover: Mover[Any], cubes: list[tuple[str, str]], actions: int = 1) -> Plan:
    """Plan to remove these cubes, each given as its city and colour."""

    def carry_out(play: Play[Any]) -> None:
        for city, colour in cubes:
            play.remove_cube(mover.seat, city, colour)

    return Plan(carry_out, actions=actions)
