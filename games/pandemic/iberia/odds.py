"""What Iberia adds to the odds: tokens, patients and diseases, with each choice made as `tokens=auto` makes it."""

from collections.abc import Hashable

from games.pandemic.chain import Step, take_step
from games.pandemic.iberia import automatic, influx, patients
from games.pandemic.iberia.board import CITIES
from games.pandemic.iberia.chain import Chain, ChainSearch
from games.pandemic.iberia.historical import MALARIA, YELLOW_FEVER, Wave
from games.pandemic.iberia.play import Play
from games.pandemic.iberia.state import State
from games.pandemic.odds.rules import Handling, OddsRules
from games.pandemic.state import Asked
from games.pandemic.turn import Steps

MOST_SEARCHING = 12_000
"""Steps of looking ahead at choices, in one calculation. Later choices go by a rule of thumb."""


class Odds(OddsRules[State]):
    """Iberia's rules for the odds. It remembers its searches, as many branches meet the same chain."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._searches: dict[Hashable, tuple[ChainSearch, Step | None]] = {}
        self._searching_left = MOST_SEARCHING

    def infection(self, rate: int) -> list[Handling]:
        return [Handling.BOTTOM] if self.state.good_season else super().infection(rate)

    def being_reordered(self) -> int:
        return self.state.peeked if any(ask.kind == Asked.ORDER for ask in self.state.asks) else 0

    def steps(self, usual: Steps) -> Steps:
        return {**usual, "spread": self._spread, "next patient": self._next_patient}

    def is_harmless(self, state: State, city: str) -> bool:
        colour = CITIES[city].colour
        brings_more = colour in state.historical and colour in (MALARIA, YELLOW_FEVER)
        return not brings_more and super().is_harmless(state, city)

    def other_pieces(self, state: State) -> Hashable:
        return frozenset(state.tokens.items())

    def notes(self) -> list[str]:
        notes = []
        if self.state.good_season:
            notes.append("Good Season: the next infection step is one card, from the bottom.")
        if self.state.peeked:
            notes.append("These odds treat the top Player cards as shuffled, though the Scientist knows their order.")
        return notes

    def _next_patient(self, play: Play) -> None:
        influx.next_patient(play)
        if (state := play.state).asks:
            state.asks, self.chose = [], True
            patients.move(state, patient := automatic.best_patient(state))
            state.admitting.remove(patient.colour)

    def _spread(self, play: Play) -> None:
        chain = Chain.on(play.state)
        while steps := chain.next_steps():
            take_step(play, chain, steps[0] if len(steps) == 1 else self._choose(play.state, chain, steps))
        play.state.spread, play.state.wave = None, Wave()

    def _choose(self, state: State, chain: Chain, steps: list[Step]) -> Step:
        if self._searching_left <= 0:
            self.chose = self.guessed = True
            # Flights come with the least harmful first, and a token does most good in the fullest city.
            return max(steps, key=lambda step: chain.cubes.get(step.city, 0))
        if (key := chain.key()) not in self._searches:
            search = ChainSearch(chain)
            self._searches[key] = search, search.harmless_step()
            self._searching_left -= search.work
        search, harmless = self._searches[key]
        if harmless:
            return harmless
        self.chose = True
        self._searching_left -= sum(map(len, search.endings.values()))
        return automatic.best_step(state, search)
