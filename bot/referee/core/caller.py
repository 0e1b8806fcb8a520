"""Who is making a request."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Caller:
    """Whoever is asking, as their front end vouches for them."""

    account: str
    name: str
    admin: bool = False
    """Whether they manage the server that they are asking from."""
    server: str | None = None
    roles: frozenset[str] = frozenset()
    within: str | None = None
    """The channel that holds the thread that they are asking from."""


COMPUTER = Caller("computer", "Computer")
"""Holds every seat that the computer plays."""
