"""One mail from a verified sender: their game, their rights, and the answer so far."""

import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.commands.context import Context
from bot.commands.registry import Command
from bot.commands.reply import Reply, Suggestion, plain
from bot.images import cache
from bot.mail.asks import Ask, ConfirmCommand, ConfirmModAction, OpenDecision, OpenVote, SandboxShown, VoteWanted
from bot.mail.handlers import COMMANDS
from bot.mail.outbound.draft import narration_parts
from bot.mail.outbound.reply import Answer
from bot.records import StorageError, Table
from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.referee import NoGame, Referee
from bot.referee.delivery.reachability import mark_reachable
from games.interface import AnyGame
from games.refusals import Refusal
from games.registry import GAMES
from games.text import listed
from storage import mailboxes
from storage.mailboxes import MAIL, Mailbox

logger = logging.getLogger(__name__)

NO_GAME = 'This mail is about no game. Reply to one of a game\'s own mails, or say "turns" and I will send them again.'


@contextmanager
def if_possible(match: Match, tell: Callable[[str], None]) -> Iterator[None]:
    """Skip a part of a mail if writing it fails, so that a bug there never stops a turn notice."""
    try:
        yield
    except StorageError:
        raise
    except Exception:
        logger.exception("Left a part out of a mail about game %d", match.id)
        tell("I could not write part of this mail. This is a bug, and is logged.")


def caller_at(mailbox: Mailbox, match: Match | None) -> Caller:
    """Return who a mailbox's owner is at a table. One that plays by mail alone is a server that its host moderates."""
    caller = Caller(mailbox.account, mailbox.name or "Player")
    if not (match and (seats := match.seats_of(caller))):
        return caller
    table = match.row.table
    hosts = not table.destination and match.is_host(caller)
    return Caller(mailbox.account, match.names[min(seats)], admin=hosts, server=table.server if hosts else None)


class MailContext(Context):
    """Runs a mail's commands, and gathers their replies into one answer."""

    def __init__(
        self,
        referee: Referee,
        mailbox: Mailbox,
        game: int,
        asked: list[Ask] | None,
        files: tuple[tuple[str, bytes], ...],
        answer: Answer,
    ) -> None:
        self.referee, self.mailbox, self.game, self.files, self.answer = referee, mailbox, game, files, answer
        self.caller = caller_at(mailbox, None)
        self.asked = asked
        """What was asked by the mail that this one replies to, or None if it replies to none of ours."""
        self.is_no_reply = False
        """The step in hand is the first of a mail that replies to none of ours, as far as we can tell."""
        self._needs_seat = True

    async def run(self, command: Command, words: str = "") -> None:
        """Run one command, and add its reply to the answer. Raises any refusal."""
        self._needs_seat = command.name != "join"  # their secret shows that they have sat at this table before
        self.caller = caller_at(self.mailbox, await self.match_if_any())
        await self._present(await command.run(self, words))

    async def _present(self, reply: Reply) -> None:
        answer = self.answer
        answer.parts += [[block.style, *map(plain, block.lines)] for block in reply.blocks]
        answer.say(*(picker.hint for picker in reply.pickers))
        answer.offers = reply.lines_to_type or answer.offers
        answer.position |= reply.position
        for name, content in reply.files.items():
            answer.attach(name, content)
        if reply.picture:
            with if_possible(reply.picture.match, answer.say):
                picture = await cache.get_picture(*reply.picture)
                answer.show(picture.png, picture.alt_text)
        if report := reply.report:
            answer.parts += narration_parts(report.narration)
            answer.stress(report.remark)
            if report.changed_position:
                answer.position, answer.told_up_to, self.asked = True, report.match.row.entries, None
        if reply.confirmation:
            line = reply.confirmation.line
            answer.stress(f'To go ahead, reply to this mail with "{line}" again.')
            answer.asks.append(ConfirmCommand(line))
            answer.offers.append(line)
        if pending := reply.pending:
            answer.stress('To go ahead, reply to this mail with "confirm" within an hour.')
            answer.asks.append(ConfirmModAction(pending.question.id, pending.is_campaign))
            answer.offers = ["confirm and reshuffle", "confirm"] if pending.question.may_reshuffle else ["confirm"]
        if reply.refusal:
            raise reply.refusal

    async def match(self) -> Match:
        if not self.game:
            raise NoGame(NO_GAME)
        match = await self.referee.match(self.game)
        if self._needs_seat and not match.seats_of(self.caller):
            raise NoGame("You no longer have a seat in this game.")
        return match

    def has_confirmed(self, confirmation: Suggestion) -> bool:
        return ConfirmCommand(confirmation.line) in (self.asked or ())

    def was_told_of_vote(self, number: int) -> bool:
        return self.asked is None or OpenVote(number) in self.asked

    def commands(self) -> list[Command]:
        return [one for one in COMMANDS if self.caller.admin or one.name != "mod"]

    def introduction(self, game: AnyGame | None) -> list[str]:
        if not game:
            return [f'I referee board games by email. To open a table, reply with "new" and {listed(GAMES, "or")}.']
        return [
            f'To move, reply with your moves, a line each, such as "{game.example}". If one is refused, none is '
            "played. Commands go on lines of their own too."
        ]

    def go_to(self, game: int) -> None:
        """Make the rest of the mail about another game, and answer in that game's thread."""
        self.game, self.asked, self.answer.in_reply_to = game, None, ""

    async def new_table(self, name: str = "") -> tuple[Caller, Table]:
        settings = self.referee.settings.mail
        if not (settings and settings.may_start(self.mailbox.address)):
            raise Refusal(
                "Whoever runs this bot has not allowed your address to start games. You can still be invited."
            )
        if name:
            async with self.referee.database.transaction() as session:
                await mailboxes.change(session, self.mailbox, name=name[:32])
        host, place = caller_at(self.mailbox, None), f"{MAIL}table-{secrets.token_hex(8)}"
        return replace(host, name=name or host.name), Table(place, server=place)

    async def attachment(self, largest: int, too_large: str) -> bytes | None:
        if len(self.files) > 1:
            raise Refusal("Attach the file, and just that one, to the same mail.")
        return self.files[0][1] if self.files else None  # the limit on a mail's size has applied already

    async def require_moderator(self) -> None:
        match = await self.match()
        if not self.caller.admin:
            in_discord = match.row.table.destination
            whose = "its server's moderators do, in Discord" if in_discord else f"{match.host_name} does"
            raise Refusal(f"You do not moderate this table: {whose}.")

    async def mark_address_working(self, name: str = "", granted: bool = False) -> None:
        """Note that a person wrote this mail, so their address works. `granted` clears the request that we had kept."""
        mailbox = self.mailbox
        if mailbox.stopped or mailbox.bouncing:
            await mark_reachable(self.referee, mailbox.account)
        async with self.referee.database.transaction() as session:
            working = {"confirmed": True, "stopped": False, "bouncing": False, "unparsed_count": 0}
            request = "" if granted else mailbox.request
            await mailboxes.change(session, mailbox, name=mailbox.name or name, request=request, **working)
            self.mailbox = await mailboxes.load(session, mailbox.id) or mailbox

    def ask_again(self) -> None:
        """Repeat the unanswered questions, so that a reply to a refusal can answer them."""
        self.answer.asks += [
            ask for ask in self.asked or () if not isinstance(ask, OpenDecision | VoteWanted | SandboxShown)
        ]
