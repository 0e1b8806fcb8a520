"""What Legacy adds to the odds."""

from games.pandemic.classic import odds
from games.pandemic.legacy.state import State
from games.prose import listed


class Odds(odds.Odds):
    state: State

    def notes(self) -> list[str]:
        state, notes = self.state, super().notes()
        if state.looked:
            notes.append("The active player has seen the top Infection cards, and these odds have not.")
        if colours := state.kit.ruled("festers"):
            notes.append(f"They leave out the {listed(colours)} cubes that fester after an epidemic.")
        return notes
