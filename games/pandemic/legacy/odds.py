"""What Legacy adds to the odds."""

from collections.abc import Hashable
from typing import Any

from games.pandemic.classic import odds
from games.pandemic.legacy.deck import is_due
from games.pandemic.legacy.state import State


class Odds(odds.Odds[State]):
    """Legacy's rules for the odds. They use the story that has been read, and nothing that is sealed."""

    def before_a_card(self, play: Any) -> bool:
        state: State = play.state
        play.check_objectives()
        return not state.ending and state.unlocked.stop is not None and is_due(state, state.unlocked.stop)

    def other_pieces(self, state: State) -> Hashable:
        # A lost Medic stops blocking cubes, so whatever can lose a character is included.
        pawns = [(player.role, state.panic(player.city)) for player in state.players]
        return (*pawns, *sorted(state.scars_due), *state.met)

    def notes(self) -> list[str]:
        notes = super().notes()
        if self.state.looked:
            notes.append("These odds do not use the top Infection cards that the active player has seen.")
        return notes
