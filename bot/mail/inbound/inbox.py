"""Dealing with each fetched mail exactly once, whenever the bot may be stopped."""

import asyncio
import logging

from bot.commands.registry import Command
from bot.mail import commands
from bot.mail.asks import load_asks
from bot.mail.context import MailContext
from bot.mail.inbound import senders, unverified
from bot.mail.inbound.bounces import bounced_mailbox, report_bounce
from bot.mail.inbound.interpret import Step, interpret
from bot.mail.inbound.loop_guard import LoopGuard
from bot.mail.inbound.senders import SenderRole
from bot.mail.inbound.tokens import VerifiedSender, verify_sender
from bot.mail.outbound.reply import Answer
from bot.mail.parsing.incoming import Incoming, SenderKind, read_mail
from bot.referee.core.referee import Referee
from bot.referee.core.request import open_request
from bot.referee.queries import live_games
from config.mail import MailSettings
from games.refusals import Refusal
from games.text import listed, quoted
from storage import mail_in, mailboxes
from storage.database import StorageError
from storage.mail_in import InboundMail
from storage.mail_out import MailKind

logger = logging.getLogger(__name__)

MOST_TRIES = 5
"""A mail that the bot has failed or died on this often is given up."""
BUG = "Something went wrong on my side, and it has been logged. This is how things stand."


class Inbox:
    """Takes fetched mails in order, checks who sent each, and runs its commands."""

    def __init__(self, referee: Referee, settings: MailSettings) -> None:
        self._referee = referee
        self._settings = settings
        self._guard = LoopGuard(settings.per_sender_per_hour, referee.clock)

    async def read_next(self) -> bool:
        """Deal with the oldest fetched mail. Returns False if there is none."""
        database = self._referee.database
        async with database.transaction() as session:
            if not (unread := await mail_in.first(session)):
                return False
            await mail_in.save_tries(session, unread.id, unread.tries + 1)
        try:
            if unread.tries < MOST_TRIES:
                await self._read(unread)
            elif unread.tries == MOST_TRIES:
                logger.error("Gave up mail %d, which has failed %d times", unread.id, MOST_TRIES)
                await self._apologise(unread)
        except StorageError:
            async with database.transaction() as session:
                await mail_in.save_tries(session, unread.id, unread.tries)
            raise
        except Exception as error:  # only its kind, as its text may quote the mail
            logger.error("Could not deal with mail %d: %s", unread.id, type(error).__name__)
            return True
        async with database.transaction() as session:
            await mail_in.finish(session, unread.id)
        return True

    async def _apologise(self, unread: InboundMail) -> None:
        mail = await asyncio.to_thread(read_mail, unread.raw, unread.cut_short)
        async with self._referee.database.reading() as session:
            proof = await verify_sender(session, mail) if mail.sender_kind == SenderKind.PERSON else None
        if proof:
            context = MailContext(self._referee, proof.mailbox, proof.game, None, (), Answer(position=True))
            await self._finish(unread, mail, await self._turn_down(context, BUG))

    async def _read(self, unread: InboundMail) -> None:
        referee, mail = self._referee, await asyncio.to_thread(read_mail, unread.raw, unread.cut_short)
        async with referee.database.reading() as session:
            victim = await bounced_mailbox(session, mail) if mail.sender_kind == SenderKind.BOUNCE else None
            proof = await verify_sender(session, mail)
            # Its own steps may have revoked its secret.
            owner = await mailboxes.load(session, unread.progress["mailbox"]) if unread.progress else None
        if victim:
            await report_bounce(referee, victim)
        if mail.sender_kind not in (SenderKind.PERSON, SenderKind.UNSUBSCRIBE) or mail.sender == self._settings.address:
            return
        if owner and unread.progress:
            saved = unread.progress
            context = MailContext(
                referee, owner, saved["game"], load_asks(saved["asked"]), mail.files, Answer.from_json(saved["answer"])
            )
            steps = [(commands.named(name), words) for name, words in saved["steps"]]
            await self._finish(unread, mail, await self._carry_out(unread, context, steps, saved["done"]))
        elif proof:
            await self._check_sender(unread, mail, proof)
        elif mail.sender_kind == SenderKind.PERSON and unread.age < unverified.OLDEST and not unread.progress:
            async with referee.transaction() as writer:
                await unverified.ask_for_proof(writer, self._settings, mail)
                await mail_in.finish(writer.session, unread.id)

    async def _check_sender(self, unread: InboundMail, mail: Incoming, proof: VerifiedSender) -> None:
        """Run a mail that has a valid secret, if it also comes from an address that the owner has confirmed."""
        referee = self._referee
        context = MailContext(
            referee, proof.mailbox, proof.game, load_asks(proof.asked), mail.files, Answer(in_reply_to=mail.message_id)
        )
        async with referee.database.reading() as session:
            sender = await senders.sender_of(session, mail, proof.mailbox)
            role = await senders.role_of(session, sender, proof.mailbox, context.asked)
        if not mail.sender:
            await self._finish(unread, mail, await self._turn_down(context, senders.NO_SENDER))
        elif role is SenderRole.OWNER and mail.sender_kind == SenderKind.UNSUBSCRIBE:
            await context.run(commands.STOP)
            await self._finish(unread, mail, None)
        elif role in (SenderRole.OWNER, SenderRole.ANSWERING):
            await self._finish(unread, mail, await self._begin(unread, mail, context, role))
        else:
            async with referee.transaction() as writer:
                await senders.replace_exposed_secrets(writer, self._settings, mail, None)
                await senders.ask_owner(writer, proof, mail, role)
                await mail_in.finish(writer.session, unread.id)

    async def _turn_down(self, context: MailContext, why: str) -> MailContext | None:
        """Answer a mail that achieved nothing, unless there have been too many."""
        context.answer.stress(why)
        context.ask_again()
        return context if await self._guard.answers_unparsed(context) and self._guard.admits(context.mailbox) else None

    async def _begin(
        self, unread: InboundMail, mail: Incoming, context: MailContext, role: SenderRole
    ) -> MailContext | None:
        """Interpret a mail, and carry it out. Returns the context if it is to be answered."""
        match = await self._referee.match(context.game) if context.game else None
        try:
            meaning = await asyncio.to_thread(interpret, context, match, mail)
        except Refusal as refusal:
            return await self._turn_down(context, f"Nothing was done. {refusal}")
        if not (steps := meaning.steps):
            return None
        first = steps[0][0]
        if role is SenderRole.ANSWERING:
            if first not in (commands.YES, commands.NO):
                return await self._turn_down(context, senders.YES_OR_NO)
            steps = steps[:1]
        if not self._guard.admits(context.mailbox) and first is not commands.STOP:
            return context if self._guard.warns_of_flood(context) else None
        if meaning.plain and first not in (commands.STOP, commands.NO):
            await context.mark_address_working(
                "" if first is commands.YES else unverified.name_in(mail), meaning.grants_request
            )
        context.answer.say(meaning.remark)
        return await self._carry_out(unread, context, steps, 0, meaning.plain)

    async def _carry_out(
        self, unread: InboundMail, context: MailContext, steps: list[Step], done: int, plain: bool = True
    ) -> MailContext | None:
        """Do each step, storing its effect together with a receipt. Returns the context if it is to be answered."""
        referee = self._referee
        for number, (command, words) in enumerate(steps[done:], done):
            context.is_no_reply = number == 0 and context.asked is None
            progress = {
                "mailbox": context.mailbox.id,
                "game": context.game,
                "asked": None if context.asked is None else [str(ask) for ask in context.asked],
                "answer": context.answer.to_json(),
                "steps": [[one.name, said] for one, said in steps],
                "done": number,
            }
            async with referee.database.transaction() as session:
                await mail_in.save_progress(session, unread.id, progress)
            if not command.repeatable and number < unread.acted:
                await self._recall(context, command, words)
            elif not await self._do(unread, context, command, words, number):
                if left := [one.with_words(said) for one, said in steps[number + 1 :]]:
                    context.answer.say(f"So I did not go on to {listed(map(quoted, left))}.")
                context.ask_again()
                return context if plain or await self._guard.answers_unparsed(context) else None
        if not plain:
            await context.mark_address_working()
        return context

    async def _do(self, unread: InboundMail, context: MailContext, command: Command, words: str, number: int) -> bool:
        try:
            with open_request(lambda session: mail_in.save_acted(session, unread.id, number + 1)):
                # No delay, since everybody's mail waits behind this one.
                async with self._referee.jobs.request(context.mailbox.account, may_delay=False):
                    await context.run(command, words)
        except Refusal as refusal:
            told, line = context.explain(refusal), command.with_words(words)
            context.answer.stress(told if refusal.says_outcome else f"Refused, {quoted(line, 80)}: {told}")
            return False
        except StorageError:
            raise
        except Exception:
            logger.exception("Could not carry out a step of mail %d", unread.id)
            context.answer.stress(BUG)
            context.answer.position = True
            return False
        return True

    async def _recall(self, context: MailContext, command: Command, words: str) -> None:
        """Answer a step that was done just before the bot stopped, and whose reply was lost."""
        context.answer.stress(f"Done: {quoted(command.with_words(words), 200)}.")
        context.answer.position, context.asked = True, None
        if command.opens:
            context.go_to(max(await live_games(self._referee, context.mailbox.account), default=context.game))

    async def _finish(self, unread: InboundMail, mail: Incoming, context: MailContext | None) -> None:
        """Queue the answer. Secrets are replaced only now, so a mail read again after a crash still has a valid one."""
        async with self._referee.transaction() as writer:
            await senders.replace_exposed_secrets(writer, self._settings, mail, context)
            if context and await mailboxes.load(writer.session, context.mailbox.id):  # it may just have been erased
                await writer.mail_queue.add(context.mailbox.id, context.game, MailKind.ANSWER, context.answer.to_json())
            await mail_in.finish(writer.session, unread.id)
