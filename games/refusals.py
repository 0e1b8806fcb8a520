"""The ways to say no. A refusal is written for the player and means that nothing changed."""


class Refusal(Exception):
    """Anything that a person asked for and cannot have. Every other exception is a bug."""


class NotUnderstood(Refusal):
    """The words name nothing that we know."""


class Ambiguous(Refusal):
    """The words could mean several things."""


class IllegalMove(Refusal):
    """The move is understood, and the rules forbid it."""
