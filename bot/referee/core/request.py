"""The request being served: one command, tap or line of a mail, and what it has stored so far."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import Context, ContextVar, copy_context
from dataclasses import dataclass

from storage.database import Session

Receipt = Callable[[Session], Awaitable[None]]


@dataclass
class Request:
    """What a front end and `Referee.transaction` share while one request is served."""

    receipt: Receipt | None = None
    """Written in each transaction that changes a game, so that after a crash the request is not carried out twice."""
    saved: bool = False
    """Whether a change has been stored, so that a later fault is not reported as a lost move."""


current_request: ContextVar[Request | None] = ContextVar("current_request", default=None)


@contextmanager
def open_request(receipt: Receipt | None = None) -> Iterator[Request]:
    """Serve a request for the length of a `with` block."""
    token = current_request.set(request := Request(receipt))
    try:
        yield request
    finally:
        current_request.reset(token)


def outside_request() -> Context:
    """Return a context for background work that a request sets off, whose changes are not that request's."""
    context = copy_context()
    context.run(current_request.set, None)
    return context
