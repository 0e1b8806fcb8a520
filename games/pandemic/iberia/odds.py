"""What Iberia adds to the odds."""

from games.pandemic.card_odds import Handling
from games.pandemic.iberia.state import State
from games.pandemic.particulars import Particulars
from games.pandemic.state import Asked


class Odds(Particulars[State]):
    def infection(self, rate: int) -> list[Handling]:
        return [Handling.BOTTOM] if self.state.good_season else super().infection(rate)

    def being_reordered(self) -> int:
        return self.state.peeked if any(ask.kind == Asked.ORDER for ask in self.state.asks) else 0

    def spread(self, board: State) -> State:
        return board

    def notes(self) -> list[str]:
        return []
