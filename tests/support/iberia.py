"""Positions of Iberia made to order."""

from games.pandemic.iberia.board import link
from games.pandemic.state import Player
from games.registry import GAMES
from tests.support.scenario import AnyScenario

IBERIA = GAMES["iberia"]
CHALLENGES = ["patients", "malaria", "typhus", "cholera", "yellow-fever"]


def player(city="madrid", hand="", role=""):
    return Player(hand.split(), role, city)


class Scenario(AnyScenario):
    """A made-to-order position of Iberia, with at least two players."""

    game = IBERIA
    spare_roles = ("politician", "scientist", "agronomist", "sailor", "doctor")

    def __init__(self, *players, rails="", **details):
        super().__init__(*players, *(player("gijon") for _ in range(2 - len(players))), **details)
        self.state.railroads = [link(*ends.split("/")) for ends in rails.split()]


def card_by_card(*players, preferences=(), **details):
    """A scenario that stops after each card, because one more player holds an Event and asks for every pause."""
    watcher = player("palma", "hospital-founding")
    scenario = Scenario(*(players or [player()]), watcher, preferences=preferences, **details)
    scenario.preferences[-1]["pauses"] = "always"
    return scenario


def turn_a_card(scenario):
    """End the turn if need be, and carry on through the next epidemic or Infection card."""
    seen = len(scenario.log_events)
    if scenario.awaited == {"Ana": "turn"}:
        scenario.play("end")
    while not any(fact["kind"] in ("infection", "epidemic") for fact in scenario.log_events[seen:]):
        scenario.play("carry on", by=scenario.names[-1])
    return scenario


def infected(city, *players, **details):
    return turn_a_card(card_by_card(*players, infect=city, **details))


def influx(*players, token_choice="ask", **details):
    """Ana has ended her turn under Influx of Patients. Play stops at a question, or once the patients have moved."""
    details = {"hospitals": {"red": "madrid"}, **details}
    scenario = card_by_card(*players, patients=True, preferences={"tokens": token_choice}, **details)
    return scenario.play("end").play("carry on", by=scenario.names[-1])
