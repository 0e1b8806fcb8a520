"""Pandemic Iberia's implementation of the `Game` interface."""

from collections.abc import Mapping

from games.chance import Chance
from games.interface import LogEvent, Names, Outcome
from games.pandemic.decisions import briefing
from games.pandemic.game import PandemicGame
from games.pandemic.iberia import automatic, decisions, setup, teammate
from games.pandemic.iberia.board import REGIONS, region_name
from games.pandemic.iberia.moves import EDITION
from games.pandemic.iberia.narration import Narrator
from games.pandemic.iberia.odds import Odds
from games.pandemic.iberia.state import State
from games.pandemic.iberia.topics import TOPICS
from games.pandemic.iberia.tutorial import TUTORIAL
from games.pandemic.next_turn import cubes_in
from games.pandemic.odds.rules import odds_rules
from games.pandemic.position import Position, View
from games.pandemic.recap import cures, margins
from games.text import listed

odds_rules.register(State, Odds)


class Iberia(PandemicGame[State]):
    """Pandemic Iberia, with its two optional challenges."""

    name = "iberia"
    title = "Pandemic Iberia"
    players = range(2, 6)
    length = "1 to 2 weeks"
    options = setup.OPTIONS
    preferences = automatic.PREFERENCES
    topics = TOPICS
    tutorial = TUTORIAL
    example = "go girona; treat; railroad barcelona; end"
    state_type = State
    edition = EDITION
    narrator = Narrator
    answer = staticmethod(automatic.answer)
    advice = staticmethod(teammate.advice)
    detail = staticmethod(decisions.detail)

    def set_up(self, players: int, options: Mapping[str, str], chance: Chance) -> Outcome[Position[State]]:
        return setup.set_up(players, options, chance).outcome("")

    def places(self, state: State, log_event: LogEvent) -> dict[str, str]:
        if not (region := log_event.get("region")):
            return super().places(state, log_event)
        tokens = {f"the number of tokens in region {region_name(region)}": str(state.tokens.get(region, 0))}
        return tokens | cubes_in(state, REGIONS[region].cities)

    def recap(self, position: Position[State], names: Names) -> list[str]:
        return [*cures(position.state, "Researched", position.state.researched, names), margins(position)]

    def briefing(self, view: View[State], names: Names) -> list[str]:
        return briefing(view, "Player", f"Researched: {listed(view.state.researched) or 'none'}.")
