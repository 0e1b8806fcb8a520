"""Writing one mail from all that its reader is owed in a thread, and from the game as it is now."""

import asyncio
from base64 import b64decode
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import partial

from bot.mail.answer import Answer
from bot.mail.draft import Draft
from bot.mail.examples import examples
from bot.mail.staleness import open_decisions
from bot.mail.visit import WANTS_VOTE, caller_at, if_possible
from bot.mail.wording import local_time, news_text
from bot.referee import easel, history
from bot.referee.campaigns import campaign_of
from bot.referee.lobby import EPISODE, lobby_options
from bot.referee.referee import Referee
from bot.referee.sitting import Sitting
from bot.referee.timetable import expiry
from bot.referee.votes import open_vote
from games.extras import HasComputerPlayer
from games.options import with_defaults
from games.prose import listed
from renderer.interface import Picture
from renderer.registry import RENDERERS
from storage import news, papers
from storage.games import Status
from storage.mail_out import OwedMail, Why
from storage.mailboxes import Mailbox
from storage.news import TALK, News
from storage.papers import Paper

MOST_ACCOUNT = 60
SHORTENED = "My mail provider kept refusing a longer mail to you, so I have left the rest of it out."
HOW_TO_GATHER = 'Invite each player, as in "invite ben@example.org as Ben". Then say "start".'


def _with_answers(draft: Draft, rows: Sequence[OwedMail]) -> Answer:
    """Returns the last, or an empty one."""
    answers = [Answer.from_json(row.content) for row in rows if row.why in (Why.ANSWER, Why.CHECK)]
    for answer in answers:
        draft.parts += answer.parts
        draft.files += answer.attachments
        draft.asks += answer.asks
        draft.offers, draft.is_answer = list(answer.offers), True
        draft.picture = Picture(b64decode(answer.picture[0]), answer.picture[1]) if answer.picture else None
    last = answers[-1] if answers else Answer()
    last.position = any(answer.position for answer in answers)
    last.told_up_to = max((answer.told_up_to for answer in answers), default=0)
    return last


def personal_mail(row: OwedMail) -> tuple[Draft, str]:
    """With the id of the mail that it answers."""
    draft = Draft("Turnpost")
    if row.why == Why.NEWS:
        draft.add("text", row.content["what"])
    if row.why != Why.INVITATION:
        return draft, _with_answers(draft, [row]).in_reply_to
    draft.subject, draft.offers = "An invitation from Turnpost", ["yes", "no"]
    draft.asks = [f"invitation {row.content['invitation']}"]
    draft.add("stress", row.content["what"])
    draft.add(
        "text", "I am a bot that referees board games by email, a move or two a day. No player sees your address."
    )
    draft.add("text", 'Reply with "yes" to accept. If you do nothing, I will not write again.')
    return draft, ""


class GameMail:
    def __init__(self, referee: Referee, mailbox: Mailbox, sitting: Sitting, rows: Sequence[OwedMail]) -> None:
        self._referee, self._sitting, self._rows = referee, sitting, rows
        self._caller = caller_at(mailbox, sitting)
        self._seats = sitting.seats_of(self._caller)
        self._zone = sitting.habits(self._seats[0]).zone if self._seats else "UTC"
        self._awaited = [seat for seat in self._seats if seat in sitting.decisions and not sitting.row.paused]
        self.draft = Draft(f"{sitting.game.title}, game {sitting.id}")
        self.answer = _with_answers(self.draft, rows)
        self.tidings: list[int] = []

    async def written(self) -> Draft | None:
        """None if there is no longer anything to say."""
        sitting, draft, kinds = self._sitting, self.draft, {row.why for row in self._rows}
        still_waiting = bool(self._awaited) or sitting.status != Status.PLAYING
        kinds -= set() if still_waiting else {Why.TURN}
        kinds -= set() if self._awaited else {Why.REMINDER}
        if not kinds:
            return None
        await self._add_news()
        if not self._seats:
            return draft if draft.parts else None
        if sitting.row.position is None:
            self._add_lobby()
            return draft
        in_full = self.answer.position or bool(kinds & {Why.TURN, Why.UPDATE, Why.REMINDER})
        if in_full:
            with self._if_possible():
                await self._add_account()
        self._add_standing(Why.REMINDER in kinds and not kinds & {Why.TURN, Why.ANSWER})
        draft.asks += open_decisions(sitting, self._seats)
        if in_full:
            await self._add_position()
        if not self.answer.offers and sitting.status == Status.PLAYING:
            with self._if_possible():
                draft.offers += await asyncio.to_thread(examples, sitting, self._seats)
        return draft

    def in_brief(self) -> Draft:
        """Only how the game stands, for when the provider keeps refusing the whole mail."""
        self.draft = Draft(self.draft.subject, asks=open_decisions(self._sitting, self._seats))
        if self._sitting.row.position is None:
            self._add_lobby()
        else:
            self._add_standing(reminding=False)
        self.draft.add("text", SHORTENED, 'Reply "status" for the board, or "log" for what has happened.')
        return self.draft

    def _if_possible(self) -> AbstractContextManager[None]:
        return if_possible(self._sitting, partial(self.draft.add, "small"))

    async def _add_news(self) -> None:
        async with self._referee.database.reading() as session:
            items = [await news.load(session, row.content["news"]) for row in self._rows if row.why == Why.NEWS]
            unread = await papers.of_seats(session, self._sitting.id, self._seats, Paper.TIDING)
        for item in {one.id: one for one in items if one and (one.reason or one.offer != TALK)}.values():
            self.draft.add("text", news_text(item, self._zone))
            self.draft.offers += self._offers(item)
        self.draft.add("stress", *unread.values())
        self.tidings = list(unread)
        if (vote := open_vote(self._sitting, self._referee.now())) and self._sitting.status == Status.PLAYING:
            self.draft.asks.append(f"vote {vote.number}")
            if set(self._seats) & set(vote.voters) - {*vote.yes, *vote.no}:
                wording = News(vote.wording, vote.people(self._sitting, 0)).told
                self.draft.add("stress", f"The table is waiting for your vote on whether to {wording}.")
                self.draft.offers += ["vote yes", "vote no"]
                self.draft.asks.append(WANTS_VOTE)

    def _offers(self, item: News) -> list[str]:
        match item.offer:
            case "proposal", seat, decision, *_ if seat in self._seats and self._sitting.decision_id(seat) == decision:
                return [f"accept {item.id}"]
            case "missing", seat if seat not in self._seats:
                return ["vote caretaker"]
        return []

    def _add_lobby(self) -> None:
        sitting, draft = self._sitting, self.draft
        if sitting.status != Status.LOBBY:
            draft.add("stress", sitting.waiting_for)
            return
        options, episode = lobby_options(sitting.game), sitting.row.options.get(EPISODE) or sitting.imported
        chosen, hosts = with_defaults(options, sitting.row.options), sitting.is_host(self._caller)
        empty = [seat.name for seat in sitting.row.seats if sitting.imported and not seat.person]
        present = listed(name for name in sitting.names if name not in empty)
        draft.add("stress", f"In the lobby{f', for {episode}' * bool(episode)}: {present}.")
        if empty:
            draft.add("text", f"Nobody has come yet for {listed(empty)}.")
        if not sitting.imported:
            draft.add("quote", *(f"{one.key}: {chosen[one.key]} ({one.values[chosen[one.key]]})" for one in options))
        if not hosts:
            draft.add("text", f"{sitting.host_name} will start the game, and I will write to you then.")
            draft.offers = draft.offers or ["rules", "help"]
            return
        closes = local_time(sitting.row.expires_at or 0, self._zone)
        draft.add("text", f"{HOW_TO_GATHER} Left alone, this closes on {closes}.")
        ready = len(sitting.names) in sitting.game.players and not empty
        computer = isinstance(sitting.game, HasComputerPlayer) and len(sitting.names) < sitting.game.players[-1]
        draft.offers = draft.offers or [*["start"] * ready, *["computer"] * computer, "options", "rules", "help"]

    async def _add_account(self) -> None:
        database, sitting = self._referee.database, self._sitting
        if self.answer.told_up_to:
            async with database.reading() as session:
                lines = history.account(sitting, await history.recent(session, sitting, self.answer.told_up_to))
        else:
            lines = await history.since_last_move(database, sitting, self._seats)
        told = [line.text for line in lines if not (sitting.result and line.text == sitting.result.summary)]
        if told:
            self.draft.add("text", "What has happened" + ' (the rest is in "log")' * (len(told) > MOST_ACCOUNT) + ":")
            self.draft.add("quote", *told[-MOST_ACCOUNT:])

    def _add_standing(self, reminding: bool) -> None:
        sitting, draft = self._sitting, self.draft
        start = len(draft.parts)
        for seat in self._awaited:
            decision, wait = sitting.decisions[seat], sitting.row.waits.get(seat)
            draft.add("stress", f"{sitting.names[seat]}, {decision.headline}.")
            draft.add("stress", decision.amendment)
            draft.add("text", decision.detail)
            if wait and reminding:
                draft.add(
                    "text",
                    f"This is a reminder: the table has been waiting since {local_time(wait.since, self._zone)}.",
                )
            all_lapse = all(one.lapses_to for one in sitting.decisions.values())
            if wait and (all_lapse or not decision.lapses_to) and (due := expiry(sitting, wait)):
                ending = "This closes by itself" if decision.lapses_to else "The deadline is"
                draft.add("text", f"{ending} on {local_time(due, self._zone)}.")
        if not self._awaited:
            draft.add("stress", sitting.waiting_for)
        if sitting.status != Status.PLAYING:
            draft.offers = draft.offers or ["next", *["campaign"] * bool(campaign_of(sitting)), "log", "export"]
        if not draft.is_answer and len(self._awaited) == 1:  # a phone shows a mail's first words in its list
            draft.parts.insert(0, draft.parts.pop(start))

    async def _add_position(self) -> None:
        sitting, draft = self._sitting, self.draft
        with self._if_possible():
            draft.add("text", *sitting.game.briefing(sitting.view(self._seats[0]), sitting.names))
        if not draft.picture:
            with self._if_possible():
                draft.picture = await easel.picture(sitting, sitting.picture)
            with self._if_possible():
                draft.text_view = RENDERERS[sitting.game.name].text(sitting.view(), sitting.names, sitting.picture)
