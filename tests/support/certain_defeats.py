"""Pandemic positions in which ending the turn must lose, though no one card would do it."""

from functools import partial

from tests.support import classic, iberia


def on_top(kind, pile, *players, **details):
    """Ana's second turn. The first brought this pile of Infection cards to the top, so no epidemic can come now."""
    known = {"epidemics": 1, "epidemics_drawn": [48], "infection_piles": [sorted(pile.split())], "borrowed": [0]}
    scenario = kind(*players, infect=pile, turn=2, **known, **details)
    del scenario.position.decks.player[46:]
    return scenario


CERTAIN_DEFEATS = {
    "two cards": partial(on_top, classic.Scenario, "algiers cairo", cubes={"algiers": 3, "cairo": 2}, outbreaks=6),
    "one token": partial(
        on_top, iberia.Scenario, "cuenca albacete", cubes={"cuenca": 3, "albacete": 3}, tokens={"24": 1}, outbreaks=7
    ),
    "a patient": partial(
        on_top,
        iberia.Scenario,
        "soria vigo",
        cubes={"madrid": 3, "valladolid": 1},
        hospitals={"red": "madrid"},
        patients=True,
        outbreaks=7,
    ),
}
