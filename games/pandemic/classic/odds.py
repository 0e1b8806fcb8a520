"""What Pandemic adds to the odds."""

from games.pandemic.card_odds import Handling
from games.pandemic.chain import Chain
from games.pandemic.classic.state import State
from games.pandemic.particulars import Particulars


class Odds(Particulars[State]):
    def infection(self, rate: int) -> list[Handling]:
        return [] if self.state.quiet_night else super().infection(rate)

    def spread(self) -> str:
        board = self.state
        assert board.spread
        colour = board.spread.colour
        chain = Chain(
            board.spread, board.cubes[colour], board.outbreak_links(), board.protectors(colour), board.outbreaks
        )
        while steps := chain.next_steps():
            chain.take(steps[0])
        board.outbreaks = chain.outbreaks
        return chain.lost

    def notes(self) -> list[str]:
        state = self.state
        notes = ["One Quiet Night will skip the next infection step."] * state.quiet_night
        if state.forecast_depth:
            notes.append("Whoever played Forecast knows better: these odds take the order of its cards as random.")
        return notes
