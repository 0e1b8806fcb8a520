"""The ways to say no. A refusal is written for the player and means that nothing changed."""


class Refusal(Exception):
    """Anything that a person asked for and cannot have. Every other exception is a bug."""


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
    """Of one move's refusals for several seats, the one from the seat that it was probably meant for."""
    return next((refusal for refusal in refusals if not isinstance(refusal, NotNow)), refusals[0])
