"""One mail from somebody who has proved who they are: their game, their rights, and the answer so far."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.images import cache
from bot.mail.outbound.reply import Answer
from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee, Report
from bot.referee.delivery.reachability import mark_reachable
from games.interface import Subject
from games.refusals import Refusal
from storage import mailboxes
from storage.database import StorageError
from storage.mailboxes import Mailbox

logger = logging.getLogger(__name__)

NO_GAME = 'This mail is about no game. Reply to one of a game\'s own mails, or say "turns" and I will send them again.'
# What a mail may ask, besides a decision.
REQUEST = "request"
WANTS_VOTE = "wants vote"
ASKING = "asking "


@contextmanager
def if_possible(match: Match, tell: Callable[[str], None]) -> Iterator[None]:
    """For a part that a mail can do without, so that a bug in it never stops a turn notice."""
    try:
        yield
    except StorageError:
        raise
    except Exception:
        logger.exception("Left a part out of a mail about game %d", match.id)
        tell("I could not write part of this mail. This is a bug, and is logged.")


def caller_at(mailbox: Mailbox, match: Match | None) -> Caller:
    """A table that plays by mail alone is a server of its own, which its host moderates."""
    caller = Caller(mailbox.account, mailbox.name or "Player")
    if not (match and (seats := match.seats_of(caller))):
        return caller
    table = match.row.table
    hosts = not table.destination and match.is_host(caller)
    return Caller(mailbox.account, match.names[min(seats)], admin=hosts, server=table.server if hosts else None)


@dataclass
class MailContext:
    referee: Referee
    mailbox: Mailbox
    game: int
    asked: list[str] | None
    files: tuple[tuple[str, bytes], ...] = ()
    answer: Answer = field(default_factory=Answer)
    is_no_reply: bool = False
    """The step in hand is the first of a mail that answers none of ours, as far as we can tell."""

    async def seated(self) -> tuple[Caller, Match]:
        if not self.game:
            raise Refusal(NO_GAME)
        match = await self.referee.match(self.game)
        caller = caller_at(self.mailbox, match)
        if not match.seats_of(caller):
            raise Refusal("You no longer have a seat in this game.")
        return caller, match

    @property
    def caller(self) -> Caller:
        """For what concerns no game."""
        return caller_at(self.mailbox, None)

    async def heard_from(self, name: str = "", granted: bool = False) -> None:
        """A person wrote it, so their address works and they want mail. `granted` is the request that we had kept."""
        mailbox = self.mailbox
        if mailbox.stopped or mailbox.bouncing:
            await mark_reachable(self.referee, mailbox.account)
        async with self.referee.database.transaction() as session:
            well = {"confirmed": True, "stopped": False, "bouncing": False, "unparsed_count": 0}
            request = "" if granted else mailbox.request
            await mailboxes.change(session, mailbox, name=mailbox.name or name, request=request, **well)
            self.mailbox = await mailboxes.load(session, mailbox.id) or mailbox

    def go_to(self, game: int) -> None:
        """The answer goes in that game's thread."""
        self.game, self.asked, self.answer.in_reply_to = game, None, ""

    def ask_again(self) -> None:
        """After a refusal, a reply to it does for the question that was not answered."""
        self.answer.asks += [ask for ask in self.asked or () if ":" not in ask and ask != WANTS_VOTE]

    def confirmed(self, what: str, warning: str) -> bool:
        """Whether this mail answers one that gave the warning. If not, the answer gives it."""
        if what in (self.asked or ()):
            return True
        self.answer.stress(f'{warning} To go ahead, reply to this mail with "{what}" again.')
        self.answer.asks.append(what)
        self.answer.offers.append(what)
        return False

    def report(self, report: Report) -> None:
        self.answer.quote(*(line.text for line in report.narration))
        self.answer.stress(report.remark)
        if report.changed_position:
            self.answer.position, self.answer.told_up_to, self.asked = True, report.match.row.entries, None

    async def show(self, match: Match, subject: Subject) -> None:
        with if_possible(match, self.answer.say):
            picture = await cache.get_picture(match, subject)
            self.answer.show(picture.png, picture.alt_text)

    def file(self) -> bytes:
        if len(self.files) != 1:
            raise Refusal("Attach the file, and just that one, to the same mail.")
        return self.files[0][1]
