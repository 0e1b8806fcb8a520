"""What Pandemic adds to the odds."""

from games.pandemic.classic.state import W
from games.pandemic.odds.rules import Handling, OddsRules


class Odds(OddsRules[W]):
    """The rules for the odds of a game on the world map."""

    def infection(self, rate: int) -> list[Handling]:
        return [] if self.state.quiet_night else super().infection(rate)

    def notes(self) -> list[str]:
        notes = []
        if self.state.quiet_night:
            notes.append("One Quiet Night will skip the next infection step.")
        if self.state.forecast_depth:
            notes.append("These odds treat the Forecast cards as shuffled, though whoever played it knows their order.")
        return notes
