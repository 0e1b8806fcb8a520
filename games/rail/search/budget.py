"""Work is counted, not timed, so that a position has the same answer on every machine."""

from dataclasses import dataclass

from games.checkpoints import checkpoint

STEPS_A_CHECKPOINT = 500


class OutOfSteps(Exception):
    pass


@dataclass(slots=True)
class Budget:
    """Each kind of work is charged so that a step takes about as long as any other."""

    limit: int
    spent: int = 0
    next_checkpoint: int = 0

    def spend(self, steps: int) -> None:
        if self.spent + steps > self.limit:
            raise OutOfSteps
        self.spent += steps
        if self.spent >= self.next_checkpoint:
            self.next_checkpoint = self.spent + STEPS_A_CHECKPOINT
            checkpoint()
