"""Positions of Pandemic made to order."""

from games.pandemic.state import Player
from games.registry import GAMES
from tests.support.scenario import AnyScenario

PANDEMIC = GAMES["pandemic"]


def player(city="atlanta", hand="", role=""):
    return Player(hand.split(), role, city)


class Scenario(AnyScenario):
    """A made-to-order position of Pandemic, with at least two players."""

    game = PANDEMIC
    spare_roles = ("planner", "dispatcher", "operations", "researcher")

    def __init__(self, *players, **details):
        super().__init__(*players, *(player("sydney") for _ in range(2 - len(players))), **details)

    @property
    def outbreaks(self):
        return self.state.outbreaks
