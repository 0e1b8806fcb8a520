"""A limit on the search. Work is counted, not timed, so that a position has the same answer on every machine."""

from dataclasses import dataclass

from games.checkpoints import checkpoint

STEPS_A_CHECKPOINT = 500


class OutOfSteps(Exception):
    """The search has used up its budget."""


@dataclass(slots=True)
class Budget:
    """The steps that a search may take. Each kind of work is charged so that all steps take about as long."""

    limit: int
    spent: int = 0
    next_checkpoint: int = 0

    def spend(self, steps: int) -> None:
        if (spent := self.spent + steps) > self.limit:
            raise OutOfSteps
        self.spent = spent
        if spent >= self.next_checkpoint:
            self.next_checkpoint = spent + STEPS_A_CHECKPOINT
            checkpoint()
