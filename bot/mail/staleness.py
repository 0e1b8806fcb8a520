"""Keeping a late or repeated mail from moving in a position that its writer never saw."""

from bot.mail.visit import Visit
from bot.referee.sitting import Sitting
from games.refusals import Refusal


def open_decisions(sitting: Sitting, seats: list[int]) -> list[str]:
    return [f"{seat}:{sitting.decision_id(seat)}" for seat in seats if seat in sitting.decisions]


def must_be_current(visit: Visit, sitting: Sitting, seats: list[int]) -> None:
    """A reply means what it did in the position that it answers."""
    if visit.asked is None:
        return
    then, now = {ask for ask in visit.asked if ":" in ask}, set(open_decisions(sitting, seats))
    if (then or now) and not then & now:
        visit.answer.position = True
        raise Refusal("You answered an earlier mail, and the game has moved on since. Reply to this one instead.")
