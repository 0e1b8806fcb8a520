"""The questions that a mail asks, which give meaning to a short reply such as "yes" or "2".

Each is stored with its mail as its `str`. Sent mails outlive releases, so those forms must stay readable.
"""

import json
from dataclasses import dataclass
from typing import TypeVar

from bot.records import ShownQuestion


class Ask:
    """Something that a mail asked its reader."""


@dataclass(frozen=True)
class OpenDecision(Ask):
    """A decision that the game was waiting for."""

    seat: int
    decision: str

    def __str__(self) -> str:
        return f"{self.seat}:{self.decision}"


@dataclass(frozen=True)
class RestOfMove(Ask):
    """How to go on with a move that was begun."""

    so_far: str

    def __str__(self) -> str:
        return f"asking {self.so_far}"


@dataclass(frozen=True)
class PrivateQuestion(Ask):
    """How to go on with an order or a try."""

    shown: ShownQuestion

    def __str__(self) -> str:
        return f"question {json.dumps(self.shown)}"


@dataclass(frozen=True)
class SandboxShown(Ask):
    """What to do next in the reader's sandbox."""

    def __str__(self) -> str:
        return "in sandbox"


@dataclass(frozen=True)
class OpenVote(Ask):
    """The vote that was open, whether or not the reader had voted."""

    number: int

    def __str__(self) -> str:
        return f"vote {self.number}"


@dataclass(frozen=True)
class VoteWanted(Ask):
    """The reader's answer to the open vote."""

    def __str__(self) -> str:
        return "wants vote"


@dataclass(frozen=True)
class Invited(Ask):
    """Whether the reader accepts an invitation."""

    invitation: int

    def __str__(self) -> str:
        return f"invitation {self.invitation}"


@dataclass(frozen=True)
class WasItYourRequest(Ask):
    """Whether the reader wrote the unverified request that is kept with their mailbox."""

    def __str__(self) -> str:
        return "request"


@dataclass(frozen=True)
class WasItYourAddress(Ask):
    """Whether the reader wrote from another address. It has no id if it is another player's."""

    address_id: int | None

    def __str__(self) -> str:
        return f"sender {self.address_id or 'taken'}"


@dataclass(frozen=True)
class ConfirmModAction(Ask):
    """Whether to carry out a moderator's stored action."""

    number: int
    is_campaign: bool

    def __str__(self) -> str:
        return f"confirm {'campaign' if self.is_campaign else 'step'} {self.number}"


@dataclass(frozen=True)
class ConfirmCommand(Ask):
    """Whether to run a command in spite of a warning."""

    line: str

    def __str__(self) -> str:
        return self.line


def load_ask(stored: str) -> Ask:
    """Return the question that was stored in this form."""
    match stored.split(" ", 1):
        case ["asking", so_far]:
            return RestOfMove(so_far)
        case ["question", values]:
            return PrivateQuestion(ShownQuestion.from_values(json.loads(values)))
        case ["in", "sandbox"]:
            return SandboxShown()
        case ["vote", number] if number.isdecimal():
            return OpenVote(int(number))
        case ["wants", "vote"]:
            return VoteWanted()
        case ["invitation", number]:
            return Invited(int(number))
        case ["request"]:
            return WasItYourRequest()
        case ["sender", number]:
            return WasItYourAddress(int(number) if number.isdecimal() else None)
        case ["confirm", action]:
            kind, number = action.split()
            return ConfirmModAction(int(number), kind == "campaign")
    seat, _, decision = stored.partition(":")
    return OpenDecision(int(seat), decision) if seat.isdecimal() else ConfirmCommand(stored)


def load_asks(stored: list[str] | None) -> list[Ask] | None:
    return None if stored is None else [load_ask(one) for one in stored]


Kind = TypeVar("Kind", bound=Ask)


def of_kind(kind: type[Kind], asks: list[Ask] | None) -> list[Kind]:
    return [ask for ask in asks or () if isinstance(ask, kind)]
