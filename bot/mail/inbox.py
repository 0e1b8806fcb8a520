"""Dealing with each fetched mail exactly once, whenever the bot may be stopped."""

import asyncio
import logging

from bot.mail import commands, senders, strangers
from bot.mail.answer import Answer
from bot.mail.codes import Proof, bounced, proof_in
from bot.mail.commands import Command
from bot.mail.loop_guard import LoopGuard
from bot.mail.meaning import Step, meaning_of
from bot.mail.reading.incoming import Incoming, Nature, read_mail
from bot.mail.senders import Standing
from bot.mail.visit import Visit
from bot.mail.wording import without_slashes
from bot.referee.referee import Referee
from config.mail import MailSettings
from games.prose import listed, quoted
from games.refusals import Refusal
from storage import mail_in, mailboxes, people
from storage.database import StorageError
from storage.mail_in import Unread
from storage.mail_out import Why

logger = logging.getLogger(__name__)

MOST_TRIES = 5
"""A mail that the bot has failed or died on this often is given up."""
BUG = "Something went wrong on my side, and it has been logged. This is how things stand."


class Inbox:
    def __init__(self, referee: Referee, settings: MailSettings) -> None:
        self._referee = referee
        self._settings = settings
        self._guard = LoopGuard(settings.per_sender_per_hour, referee.clock)

    async def read_next(self) -> bool:
        """False if there is none."""
        database = self._referee.database
        async with database.transaction() as session:
            if not (unread := await mail_in.first(session)):
                return False
            await mail_in.note_tries(session, unread.id, unread.tries + 1)
        try:
            if unread.tries < MOST_TRIES:
                await self._read(unread)
            elif unread.tries == MOST_TRIES:
                logger.error("Gave up mail %d, which has failed %d times", unread.id, MOST_TRIES)
                await self._apologise(unread)
        except StorageError:
            async with database.transaction() as session:
                await mail_in.note_tries(session, unread.id, unread.tries)
            raise
        except Exception as error:  # only its kind, as its text may quote the mail
            logger.error("Could not deal with mail %d: %s", unread.id, type(error).__name__)
            return True
        async with database.transaction() as session:
            await mail_in.finish(session, unread.id)
        return True

    async def _apologise(self, unread: Unread) -> None:
        mail = await asyncio.to_thread(read_mail, unread.raw, unread.cut_short)
        async with self._referee.database.reading() as session:
            proof = await proof_in(session, mail) if mail.nature == Nature.PERSON else None
        if proof:
            visit = Visit(self._referee, proof.mailbox, proof.game, None, answer=Answer(position=True))
            await self._finish(unread, mail, await self._turn_down(visit, BUG))

    async def _read(self, unread: Unread) -> None:
        referee, mail = self._referee, await asyncio.to_thread(read_mail, unread.raw, unread.cut_short)
        async with referee.database.reading() as session:
            victim = await bounced(session, mail) if mail.nature == Nature.BOUNCE else None
            proof = await proof_in(session, mail)
            # Its own steps may have revoked its secret.
            owner = await mailboxes.load(session, unread.progress["mailbox"]) if unread.progress else None
        if victim:
            await strangers.note_bounce(referee, victim)
        if mail.nature not in (Nature.PERSON, Nature.UNSUBSCRIBE) or mail.sender == self._settings.address:
            return
        if owner and unread.progress:
            saved = unread.progress
            visit = Visit(referee, owner, saved["game"], saved["asked"], mail.files, Answer.from_json(saved["answer"]))
            steps = [(commands.BY_NAME[name], words) for name, words in saved["steps"]]
            await self._finish(unread, mail, await self._carry_out(unread, visit, steps, saved["done"]))
        elif proof:
            await self._check_sender(unread, mail, proof)
        elif mail.nature == Nature.PERSON and unread.age < strangers.OLDEST and not unread.progress:
            async with referee.writing() as clerk:
                await strangers.ask_for_proof(clerk, self._settings, mail)
                await mail_in.finish(clerk.session, unread.id)

    async def _check_sender(self, unread: Unread, mail: Incoming, proof: Proof) -> None:
        """A secret is not enough: the mail must also come from an address that its owner has confirmed."""
        referee = self._referee
        visit = Visit(referee, proof.mailbox, proof.game, proof.asked, mail.files, Answer(in_reply_to=mail.message_id))
        async with referee.database.reading() as session:
            standing = await senders.standing_of(session, mail.sender, proof.mailbox, proof.asked)
        if not mail.sender:
            await self._finish(unread, mail, await self._turn_down(visit, senders.NO_SENDER))
        elif standing is Standing.OWNER and mail.nature == Nature.UNSUBSCRIBE:
            await commands.STOP.does(visit, "")
            await self._finish(unread, mail, None)
        elif standing in (Standing.OWNER, Standing.ANSWERING):
            await self._finish(unread, mail, await self._begin(unread, mail, visit, standing))
        else:
            async with referee.writing() as clerk:
                await senders.replace_exposed_secrets(clerk, self._settings, mail, None)
                await senders.ask_owner(clerk, proof, mail.sender, standing)
                await mail_in.finish(clerk.session, unread.id)

    async def _turn_down(self, visit: Visit, why: str) -> Visit | None:
        """Answer a mail that achieved nothing, unless there have been too many."""
        visit.answer.stress(why)
        visit.ask_again()
        return visit if await self._guard.answers_puzzle(visit) and self._guard.admits(visit.mailbox) else None

    async def _begin(self, unread: Unread, mail: Incoming, visit: Visit, standing: Standing) -> Visit | None:
        """Returns the visit if it is to be answered."""
        sitting = await self._referee.sitting(visit.game) if visit.game else None
        try:
            meaning = await asyncio.to_thread(meaning_of, visit, sitting, mail)
        except Refusal as refusal:
            return await self._turn_down(visit, f"Nothing was done. {refusal}")
        if not (steps := meaning.steps):
            return None
        first = steps[0][0]
        if standing is Standing.ANSWERING:
            if first not in (commands.YES, commands.NO):
                return await self._turn_down(visit, senders.YES_OR_NO)
            steps = steps[:1]
        if not self._guard.admits(visit.mailbox) and first is not commands.STOP:
            return visit if self._guard.warns_of_flood(visit) else None
        if meaning.plain and first not in (commands.STOP, commands.NO):
            await visit.heard_from("" if first is commands.YES else strangers.name_in(mail), meaning.grants_request)
        visit.answer.say(meaning.remark)
        return await self._carry_out(unread, visit, steps, 0, meaning.plain)

    async def _carry_out(
        self, unread: Unread, visit: Visit, steps: list[Step], done: int, plain: bool = True
    ) -> Visit | None:
        """Do each step, storing its effect together with a receipt. Returns the visit if it is to be answered."""
        referee = self._referee
        for number, (command, words) in enumerate(steps[done:], done):
            visit.is_no_reply = number == 0 and visit.asked is None
            progress = {
                "mailbox": visit.mailbox.id,
                "game": visit.game,
                "asked": visit.asked,
                "answer": visit.answer.to_json(),
                "steps": [[one.name, said] for one, said in steps],
                "done": number,
            }
            async with referee.database.transaction() as session:
                await mail_in.note_progress(session, unread.id, progress)
            if command.once and number < unread.acted:
                await self._recall(visit, command, words)
            elif not await self._do(unread, visit, command, words, number):
                if left := [one.spelt(said) for one, said in steps[number + 1 :]]:
                    visit.answer.say(f"So I did not go on to {listed(map(quoted, left))}.")
                visit.ask_again()
                return visit if plain or await self._guard.answers_puzzle(visit) else None
        if not plain:
            await visit.heard_from()
        return visit

    async def _do(self, unread: Unread, visit: Visit, command: Command, words: str, number: int) -> bool:
        try:
            with self._referee.receipted(lambda session: mail_in.note_acted(session, unread.id, number + 1)):
                # No delay, since everybody's mail waits behind this one.
                async with self._referee.jobs.request(visit.mailbox.account, may_delay=False):
                    await command.does(visit, words)
        except Refusal as refusal:
            told, line = without_slashes(str(refusal)), command.spelt(words)
            visit.answer.stress(told if told.startswith("Nothing was") else f"Refused, {quoted(line, 80)}: {told}")
            return False
        except StorageError:
            raise
        except Exception:
            logger.exception("Could not carry out a step of mail %d", unread.id)
            visit.answer.stress(BUG)
            visit.answer.position = True
            return False
        return True

    async def _recall(self, visit: Visit, command: Command, words: str) -> None:
        """The bot stopped between doing this step and wording its answer."""
        visit.answer.stress(f"Done: {quoted(command.spelt(words), 200)}.")
        visit.answer.position, visit.asked = True, None
        if command.opens:
            async with self._referee.database.reading() as session:
                live = await people.games_of(session, await people.known(session, visit.mailbox.account) or 0)
            visit.go_to(max(live, default=visit.game))

    async def _finish(self, unread: Unread, mail: Incoming, visit: Visit | None) -> None:
        """Secrets are replaced only now, so that a mail which is read again after a crash still has a valid one."""
        async with self._referee.writing() as clerk:
            await senders.replace_exposed_secrets(clerk, self._settings, mail, visit)
            if visit and await mailboxes.load(clerk.session, visit.mailbox.id):  # it may just have been erased
                await clerk.mailing.add(visit.mailbox.id, visit.game, Why.ANSWER, visit.answer.to_json())
            await mail_in.finish(clerk.session, unread.id)
