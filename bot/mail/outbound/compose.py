"""Writing one mail from all that its reader is owed in a thread, and from the game as it is now."""

import asyncio
from base64 import b64decode
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import partial

from bot.commands.reply import Time
from bot.images import cache
from bot.mail.asks import Invited, OpenVote, VoteWanted
from bot.mail.context import caller_at, if_possible
from bot.mail.inbound.replay_guard import open_decisions
from bot.mail.inbound.tokens import without_codes
from bot.mail.outbound.draft import Draft, narration_parts
from bot.mail.outbound.reply import Answer
from bot.mail.outbound.suggested_moves import suggested_moves
from bot.records import Announcement, MovesProposed, PlayerAway, PlayerMissing, SeatRequested, Status
from bot.referee import queries
from bot.referee.core import history
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee
from bot.referee.tables.campaigns import campaign_of
from bot.referee.tables.lobby import EPISODE, lobby_options
from bot.referee.tables.votes import open_vote
from bot.referee.timers.schedule import expiry
from games.capabilities import HasComputerPlayer
from games.options import with_defaults
from games.text import listed
from renderer.interface import Picture
from renderer.registry import RENDERERS
from storage.mail_out import MailKind, QueuedMail
from storage.mailboxes import Mailbox

MOST_NARRATED = 60
SHORTENED = "My mail provider kept refusing a longer mail to you, so I have left the rest of it out."
HOW_TO_INVITE = 'Invite each player, as in "invite ben@example.org as Ben". Then say "start".'


def _with_answers(draft: Draft, rows: Sequence[QueuedMail]) -> Answer:
    """Add the queued answers to the draft. Returns the last, or an empty one."""
    answers = [Answer.from_json(row.content) for row in rows if row.why in (MailKind.ANSWER, MailKind.CHECK)]
    for answer in answers:
        draft.parts += answer.parts
        draft.files += answer.attachments
        draft.asks += map(str, answer.asks)
        draft.offers, draft.is_answer = list(answer.offers), True
        draft.picture = Picture(b64decode(answer.picture[0]), answer.picture[1]) if answer.picture else None
    last = answers[-1] if answers else Answer()
    last.position = any(answer.position for answer in answers)
    last.told_up_to = max((answer.told_up_to for answer in answers), default=0)
    return last


def personal_mail(row: QueuedMail) -> tuple[Draft, str]:
    """Return a mail that is about no game, and the id of the mail that it answers."""
    draft = Draft("Turnpost")
    if row.why == MailKind.NEWS:
        draft.add("text", row.content["what"])
    if row.why != MailKind.INVITATION:
        return draft, _with_answers(draft, [row]).in_reply_to
    draft.subject, draft.offers = "An invitation from Turnpost", ["yes", "no"]
    draft.asks = [str(Invited(row.content["invitation"]))]
    draft.add("stress", row.content["what"])
    draft.add(
        "text", "I am a bot that referees board games by email, a move or two a day. No player sees your address."
    )
    draft.add("text", 'Reply with "yes" to accept. If you do nothing, I will not write again.')
    return draft, ""


def _subject(match: Match) -> str:
    """Return a game's subject line. Its name comes last, and can pass for neither a secret nor an encoded word."""
    name = without_codes(match.row.name).replace("=?", "= ?")
    return f"{match.game.title}, game {match.id}{f': {name}' if name else ''}"


class GameMail:
    """One mail about a game, written from everything that is queued for its reader."""

    def __init__(self, referee: Referee, mailbox: Mailbox, match: Match, rows: Sequence[QueuedMail]) -> None:
        self._referee, self._match, self._rows = referee, match, rows
        self._caller = caller_at(mailbox, match)
        self._seats = match.seats_of(self._caller)
        self._zone = match.notification_settings(self._seats[0]).zone if self._seats else "UTC"
        self._awaited = [seat for seat in self._seats if seat in match.decisions and not match.row.paused]
        self.draft = Draft(_subject(match))
        self.answer = _with_answers(self.draft, rows)
        self.notices: list[int] = []

    async def written(self) -> Draft | None:
        """Return the mail, or None if there is no longer anything to say."""
        match, draft, kinds = self._match, self.draft, {row.why for row in self._rows}
        still_waiting = bool(self._awaited) or match.status != Status.PLAYING
        kinds -= set() if still_waiting else {MailKind.TURN}
        kinds -= set() if self._awaited else {MailKind.REMINDER}
        if not kinds:
            return None
        await self._add_announcements()
        if not self._seats:
            return draft if draft.parts else None
        if match.row.position is None:
            self._add_lobby()
            return draft
        in_full = self.answer.position or bool(kinds & {MailKind.TURN, MailKind.UPDATE, MailKind.REMINDER})
        if in_full:
            with self._if_possible():
                self._add_result()
                await self._add_narration()
        self._add_status(MailKind.REMINDER in kinds and not kinds & {MailKind.TURN, MailKind.ANSWER})
        draft.asks += map(str, open_decisions(match, self._seats))
        if in_full:
            await self._add_position()
        if not self.answer.offers and match.status == Status.PLAYING:
            with self._if_possible():
                draft.offers += await asyncio.to_thread(suggested_moves, match, self._seats)
        return draft

    def in_brief(self) -> Draft:
        """Return a mail of only how the game stands, for when the provider keeps refusing the whole mail."""
        self.draft = Draft(self.draft.subject, asks=[*map(str, open_decisions(self._match, self._seats))])
        if self._match.row.position is None:
            self._add_lobby()
        else:
            self._add_status(reminding=False)
        self.draft.add("text", SHORTENED, 'Reply "status" for the board, or "log" for what has happened.')
        return self.draft

    def _if_possible(self) -> AbstractContextManager[None]:
        return if_possible(self._match, partial(self.draft.add, "small"))

    async def _add_announcements(self) -> None:
        ids = [row.content["news"] for row in self._rows if row.why == MailKind.NEWS]
        unread = await queries.unread_notices(self._referee, self._match, self._seats)
        for item in await queries.load_announcements(self._referee, ids):
            text = item.named_text + item.suffix
            if isinstance(item.action, PlayerAway):
                text += f" They expect to be back on {Time(item.action.until, self._zone)}."
            self.draft.add("text", text)
            self.draft.offers += self._offers(item)
        self.draft.add("stress", *unread.values())
        self.notices = list(unread)
        if (vote := open_vote(self._match, self._referee.now())) and self._match.status == Status.PLAYING:
            self.draft.asks.append(str(OpenVote(vote.number)))
            if set(self._seats) & set(vote.voters) - {*vote.yes, *vote.no}:
                wording = Announcement(vote.wording, vote.people(self._match, 0)).named_text
                self.draft.add("stress", f"The table is waiting for your vote on whether to {wording}.")
                self.draft.offers += ["vote yes", "vote no"]
                self.draft.asks.append(str(VoteWanted()))

    def _offers(self, item: Announcement) -> list[str]:
        match item.action:
            case MovesProposed(seat, decision) if seat in self._seats and self._match.decision_id(seat) == decision:
                return [f"accept {item.id}"]
            case SeatRequested(admission) if self._match.is_host(self._caller):
                return [f"admit request {admission}"]
            case PlayerMissing(seat) if seat not in self._seats:
                return ["vote caretaker"]
        return []

    def _add_lobby(self) -> None:
        match, draft = self._match, self.draft
        if match.status != Status.LOBBY:
            draft.add("stress", match.waiting_for)
            return
        options, episode = lobby_options(match.game), match.row.options.get(EPISODE) or match.imported
        chosen, hosts = with_defaults(options, match.row.options), match.is_host(self._caller)
        empty = [seat.name for seat in match.row.seats if match.imported and not seat.person]
        present = listed(name for name in match.names if name not in empty)
        draft.add("stress", f"In the lobby, for {episode}: {present}." if episode else f"In the lobby: {present}.")
        if empty:
            draft.add("text", f"Nobody has come yet for {listed(empty)}.")
        if not match.imported:
            draft.add("quote", *(f"{one.key}: {chosen[one.key]} ({one.values[chosen[one.key]]})" for one in options))
        if not hosts:
            draft.add("text", f"{match.host_name} will start the game, and I will write to you then.")
            draft.offers = draft.offers or ["rules", "help"]
            return
        closes = Time(match.row.expires_at or 0, self._zone)
        draft.add("text", f"{HOW_TO_INVITE} If nothing happens, this lobby closes on {closes}.")
        ready = len(match.names) in match.game.players and not empty
        computer = isinstance(match.game, HasComputerPlayer) and len(match.names) < match.game.players[-1]
        possible = {"start": ready, "computer": computer, "options": True, "rules": True, "help": True}
        draft.offers = draft.offers or [name for name in possible if possible[name]]

    def _add_result(self) -> None:
        match = self._match
        if result := match.result:
            self.draft.add("stress", result.summary)
            self.draft.add("text", *match.game.recap(match.position, match.names))

    async def _add_narration(self) -> None:
        database, match = self._referee.database, self._match
        if self.answer.told_up_to:
            async with database.reading() as session:
                lines = history.narrate(match, await history.recent(session, match, self.answer.told_up_to))
        else:
            lines = await history.since_last_move(database, match, self._seats)
        told = [line for line in lines if not (match.result and line.text == match.result.summary)]
        if told:
            rest = ' (the rest is in "log")' if len(told) > MOST_NARRATED else ""
            self.draft.add("text", f"What has happened{rest}:")
            self.draft.parts += narration_parts(told[-MOST_NARRATED:])

    def _add_status(self, reminding: bool) -> None:
        match, draft = self._match, self.draft
        start = len(draft.parts)
        for seat in self._awaited:
            decision, wait = match.decisions[seat], match.row.waits.get(seat)
            draft.add("stress", f"{match.names[seat]}, {decision.headline}.")
            draft.add("stress", decision.amendment)
            draft.add("text", decision.detail)
            if wait and reminding:
                draft.add(
                    "text",
                    f"This is a reminder: the table has been waiting since {Time(wait.since, self._zone)}.",
                )
            all_lapse = all(one.lapses_to for one in match.decisions.values())
            if wait and (all_lapse or not decision.lapses_to) and (due := expiry(match, wait)):
                ending = "If you do not answer, play goes on without you" if decision.lapses_to else "The deadline is"
                draft.add("text", f"{ending} on {Time(due, self._zone)}.")
        if not self._awaited and ["stress", match.waiting_for] not in draft.parts:
            draft.add("stress", match.waiting_for)
        if match.status != Status.PLAYING:
            again = ["next", "campaign"] if campaign_of(match) else ["rematch"]
            draft.offers = draft.offers or [*again, "log", "timelapse", "stats", "export"]
        if not draft.is_answer and len(self._awaited) == 1:  # a phone shows a mail's first words in its list
            draft.parts.insert(0, draft.parts.pop(start))

    async def _add_position(self) -> None:
        match, draft = self._match, self.draft
        with self._if_possible():
            draft.add("text", *match.game.briefing(match.view(self._seats[0]), match.names))
        if not draft.picture:
            with self._if_possible():
                draft.picture = await cache.get_picture(match, match.picture)
            with self._if_possible():
                draft.text_view = RENDERERS[match.game.name].text(match.view(), match.names, match.picture)
