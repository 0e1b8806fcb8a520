"""The ways to say no. A refusal is written for the player and means that nothing changed."""

from collections.abc import Callable
from typing import NamedTuple


class Remedy(NamedTuple):
    """A command that would help somebody who was refused. Each front end spells the command its own way."""

    purpose: str
    """Follows "To", as in "take it back"."""
    command: str
    """Its bare name, such as "seat"."""


class Refusal(Exception):
    """Anything that a person asked for and cannot have. Every other exception is a bug."""

    def __init__(self, message: object, *, remedy: Remedy | None = None, says_outcome: bool = False) -> None:
        super().__init__(message)
        self.remedy = remedy
        self.says_outcome = says_outcome
        """The message opens by saying what was not done, so a front end need put no heading before it."""

    def worded(self, spell: Callable[[str], str]) -> str:
        """Return the message and its remedy, with the remedy's command as `spell` writes it."""
        return f"{self} To {self.remedy.purpose}, use {spell(self.remedy.command)}." if self.remedy else str(self)

    def followed_by(self, advice: str) -> "Refusal":
        """Return a plain refusal with this one's fields, and with a sentence of advice after its message."""
        return Refusal(f"{self} {advice.strip()}".strip(), remedy=self.remedy, says_outcome=self.says_outcome)


class NotUnderstood(Refusal):
    """The words name nothing that we know."""

    def __init__(self, message: str, *, suggestion: str = "") -> None:
        super().__init__(message)
        self.suggestion = suggestion
        """The name that the message offers as the one probably meant, if it offers one."""


class Ambiguous(Refusal):
    """The words could mean several things."""


class IllegalMove(Refusal):
    """The move is understood, and the rules forbid it."""


class NotNow(IllegalMove):
    """It is not for this player to make that kind of move at this moment."""


def most_helpful(refusals: list[Refusal]) -> Refusal:
    """Return, of one move's refusals for several seats, the one from the seat that it was probably meant for."""
    return next((refusal for refusal in refusals if not isinstance(refusal, NotNow)), refusals[0])
