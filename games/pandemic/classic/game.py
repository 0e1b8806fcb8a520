"""Pandemic's implementation of the `Game` interface."""

from collections.abc import Mapping

from games.chance import Chance
from games.interface import Names, Outcome, Preferences
from games.pandemic import automatic
from games.pandemic.classic import teammate
from games.pandemic.classic.cards import card_name
from games.pandemic.classic.moves import EDITION
from games.pandemic.classic.narration import Narrator
from games.pandemic.classic.odds import Odds
from games.pandemic.classic.setup import set_up
from games.pandemic.classic.state import State
from games.pandemic.classic.topics import TOPICS
from games.pandemic.classic.tutorial import TUTORIAL
from games.pandemic.decisions import briefing
from games.pandemic.game import PandemicGame
from games.pandemic.odds.rules import odds_rules
from games.pandemic.position import Position, View
from games.pandemic.recap import cures, margins
from games.pandemic.setup import OPTIONS
from games.pandemic.state import Ask
from games.pandemic.turn import advance
from games.text import listed

odds_rules.register(State, Odds)


class Pandemic(PandemicGame[State]):
    """The original game, on the world map."""

    name = "pandemic"
    title = "Pandemic"
    players = range(2, 5)
    length = "1 to 2 weeks"
    options = OPTIONS
    preferences = automatic.PREFERENCES
    topics = TOPICS
    tutorial = TUTORIAL
    example = "go chicago; treat; direct paris; build; end"
    state_type = State
    edition = EDITION
    narrator = Narrator
    advice = staticmethod(teammate.advice)

    def set_up(self, players: int, options: Mapping[str, str], chance: Chance) -> Outcome[Position[State]]:
        play = set_up(players, options, chance)
        advance(EDITION.steps, play)
        return play.outcome("")

    def answer(self, view: View[State], ask: Ask, preferences: Preferences) -> str | None:
        state = view.state
        # An Airlift changes an infection only by moving a pawn that keeps cubes away.
        guard = state.player_with("quarantine") or (
            len(state.cured) > len(state.eradicated) and state.player_with("medic")
        )
        useful = ["forecast", "one-quiet-night", *(["airlift"] if guard else [])]
        return automatic.usual_answer(EDITION.effects, view, ask, preferences, useful)

    def recap(self, position: Position[State], names: Names) -> list[str]:
        return [*cures(position.state, "Cured", position.state.cured, names), margins(position)]

    def briefing(self, view: View[State], names: Names) -> list[str]:
        state = view.state
        cured = listed(f"{colour} (eradicated)" if colour in state.eradicated else colour for colour in state.cured)
        *own, last = briefing(view, "Infection", f"Cured: {cured or 'none'}.")
        if view.seat is not None and state.stored in state.events_held(view.seat):
            own.append(f"Stored Event: {card_name(state.stored)}.")
        return [*own, f"{last} One Quiet Night will skip the next infection." if state.quiet_night else last]
