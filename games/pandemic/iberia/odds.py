"""What Iberia adds to the odds."""

from games.pandemic.card_odds import Handling
from games.pandemic.chain import Step
from games.pandemic.iberia.chain import Chain, Foresight
from games.pandemic.iberia.historical import Wave
from games.pandemic.iberia.state import State
from games.pandemic.odds import draw_is_to_come
from games.pandemic.particulars import Particulars
from games.pandemic.state import Asked


class Odds(Particulars[State]):
    def infection(self, rate: int) -> list[Handling]:
        return [Handling.BOTTOM] if self.state.good_season else super().infection(rate)

    def being_reordered(self) -> int:
        return self.state.peeked if any(ask.kind == Asked.ORDER for ask in self.state.asks) else 0

    def spread(self) -> str:
        board = self.state
        chain = Chain.on(board)
        while steps := chain.next_steps():
            chain.take(steps[0] if len(steps) == 1 else _safest_step(chain))
        board.outbreaks, board.wave = chain.outbreaks, Wave()
        return chain.lost

    def notes(self) -> list[str]:
        state = self.state
        notes = ["Good Season: the next infection step is one card, from the bottom."] * state.good_season
        if state.patients and state.hospitals and draw_is_to_come(state):
            notes.append("Patients move before the draw: these odds take the cubes where they are now.")
        if state.peeked:
            notes.append("The Scientist knows better: these odds take the order of the cards she saw as random.")
        return notes


def _safest_step(chain: Chain) -> Step:
    # Mostly the first choices add no outbreak to those already due, which saves a long search.
    trial = chain.copy()
    while steps := trial.next_steps():
        trial.take(steps[0])
    if not trial.lost and trial.outbreaks == chain.outbreaks + len(chain.spread.waiting):
        return chain.next_steps()[0]
    endings = Foresight(chain).endings
    return min(endings, key=lambda step: min(ending.outbreaks for ending in endings[step]))
