"""Opening and counting a table's votes. A game has one open at a time, stored in its row."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum

from bot.referee.core import history
from bot.referee.core.caller import Caller
from bot.referee.core.match import Match, Outdated
from bot.referee.core.referee import Referee
from bot.referee.core.update import MatchUpdate
from bot.referee.moderation import interventions
from bot.referee.tables import undo_votes
from bot.referee.timers.schedule import MISSING_AFTER
from config.durations import DAY
from games.refusals import Refusal
from games.text import listed
from storage.announcements import Announcement, PersonRef, SeatOpened, VoteCalled
from storage.log import Entry, EntryKind

OPEN_FOR = 3 * DAY


class Motion(StrEnum):
    """What a table can vote on."""

    UNDO = "undo"
    PAUSE = "pause"
    RESUME = "resume"
    ABANDON = "abandon"
    CARETAKER = "caretaker"


NEEDS = {Motion.PAUSE: "a majority", Motion.RESUME: "half of the table"}


class VoteOpen(Refusal):
    """Another vote, with this `number`, must be settled first."""

    def __init__(self, message: str, number: int) -> None:
        super().__init__(message)
        self.number = number


@dataclass(frozen=True)
class Vote:
    """A vote and the seats that have voted. Its field names are stored as JSON keys."""

    number: int
    motion: str = ""
    """Empty once it is closed."""
    about: int = 0
    """The log entry to go back to, or the seat that would get a caretaker."""
    voters: list[int] = field(default_factory=list)
    yes: list[int] = field(default_factory=list)
    no: list[int] = field(default_factory=list)
    entries: int = 0
    """The length of the log when it opened."""
    closes_at: int = 0
    """In its game's `table_time`."""

    @property
    def wording(self) -> str:
        """What is proposed, to follow "asks to". {1} stands for the second of `people`."""
        return {
            Motion.UNDO: f"take the game back to before move {self.about}",
            Motion.CARETAKER: "hand {1}'s seat to a caretaker, and open it to volunteers",
        }.get(Motion(self.motion), f"{self.motion} the game")

    def people(self, match: Match, speaker: int) -> tuple[PersonRef, ...]:
        """Return the people that an announcement of this vote names."""
        return tuple(map(match.who, (speaker, self.about) if self.motion == Motion.CARETAKER else (speaker,)))


def open_vote(match: Match, now: int) -> Vote | None:
    """Return the game's vote, unless it has closed, run out of time or been overtaken by events."""
    vote = Vote(**{"number": 0, **match.row.vote})
    moved_on = (vote.motion == Motion.UNDO and vote.entries != match.entry_count) or (
        vote.motion == Motion.CARETAKER and not is_missing(match, vote.about, now)
    )
    settled = vote.motion == (Motion.PAUSE if match.paused else Motion.RESUME)
    in_time = match.row.table_time(now) < vote.closes_at
    return vote if vote.motion and in_time and not moved_on and not settled else None


def is_missing(match: Match, seat: int, now: int) -> bool:
    """Return whether this seat's player counts as missing, judged across all their seats."""
    row, long_ago = match.row, match.row.table_time(now) - MISSING_AFTER
    return match.notification_settings(seat).away_until <= now and any(
        held.gone or (at in row.waits and row.waits[at].alarms) or (held.missed_at and held.missed_at <= long_ago)
        for at, held in enumerate(row.seats)
        if held.person == row.seats[seat].person
    )


def _voters(match: Match, seats: Sequence[int], asker: int, now: int) -> list[int]:
    """Return one seat for each person, leaving out those who are missing or are giving up their seat."""
    held = match.seats
    present = [
        seat
        for seat in seats
        if match.has_person(seat)
        and not is_missing(match, seat, now)
        and not (held[seat].caretaker and held[seat].offered)
    ]
    return sorted({held[seat].person: seat for seat in (*present, asker)}.values())


@dataclass(frozen=True)
class Votes:
    """Opens votes, counts them, and carries out those that pass."""

    referee: Referee

    async def propose(self, caller: Caller, game: int, motion: Motion, about: int | None = None) -> str:
        """Open a vote with the caller's yes, or add that yes to the same open vote. Return what to tell them.

        By default, an undo is of the caller's last move, and a caretaker is for whoever is missing.
        """
        async with self.referee.updating(game) as update:
            match, now = update.match, self.referee.now()
            if motion == Motion.ABANDON and not any(map(match.has_person, range(len(match.seats)))):
                interventions.end_game(update, interventions.End.ABANDON)
                update.announce(Announcement("Nobody was left in the game, so it was abandoned.", audited=True))
                return "The game is abandoned."
            asker, everyone = match.playing_seats(caller)[0], range(len(match.names))
            other = open_vote(match, now)
            if other and other.motion == motion and (about == other.about or (about is None and motion != Motion.UNDO)):
                return await self._count(update, other, caller, True)
            if other:
                wording = Announcement(other.wording, other.people(match, asker)).named_text
                raise VoteOpen(f"The table is still voting on whether to {wording}. Settle that first.", other.number)
            concerned, detail, moves = list(everyone), "", ""
            more_moves: list[str] = []
            if motion == Motion.UNDO:
                entries = await self._to_undo(match, caller, about)
                own = match.seats_of(caller)
                about, concerned = entries[0].number, undo_votes.affected(match, entries, own)
                can_just_undo = set(concerned) <= set(own) and not any(entry.revealed for entry in entries)
                if can_just_undo and len(match.people) > len(own):
                    raise Refusal("That takes back only your own moves, so it needs no vote. Just undo them.")
                if interventions.cards_were_seen(match, entries):
                    detail = " Hidden cards were seen, so they would be reshuffled."
                moves, *more_moves = undo_votes.listing(match, entries)
                moves = f" It would stop every standing order, and take back:{moves}"
            elif motion == Motion.ABANDON:
                detail = f" It would end {interventions.describe_ending(match, interventions.End.ABANDON)}."
            elif motion == Motion.CARETAKER:
                about = self._missing_seat(match, asker, about, now)
            elif motion in NEEDS:
                interventions.set_paused(update.fork(EntryKind.MOVE), motion == Motion.PAUSE)
                concerned = [seat for seat in everyone if match.notification_settings(seat).away_until <= now]
            voters = _voters(match, concerned, asker, now)
            number = match.row.vote.get("number", 0) + 1
            closes_at = match.row.table_time(now) + OPEN_FOR
            vote = Vote(number, motion, about or 0, voters, [], [], match.entry_count, closes_at)
            if (others := [seat for seat in voters if seat != asker]) and (motion, len(others)) != (Motion.RESUME, 1):
                needs = NEEDS.get(motion, "a yes from everyone named")
                text = f"{{0}} asks to {vote.wording}.{detail} It needs {needs}, within 3 days.{moves}"
                named = map(match.who, everyone) if motion == Motion.UNDO else ()
                people = (*vote.people(match, asker), *named)
                update.announce(Announcement(text, people, action=VoteCalled(number)), others)
                for page in more_moves:
                    update.announce(Announcement(page, people))
            return await self._count(update, vote, caller, True)

    async def _to_undo(self, match: Match, caller: Caller, number: int | None) -> list[Entry]:
        if number is None:
            async with self.referee.database.reading() as session:
                number = interventions.last_own_move(await history.recent(session, match), match.seats_of(caller))
        return await interventions.entries_from(self.referee.database, match, number)

    @staticmethod
    def _missing_seat(match: Match, asker: int, seat: int | None, now: int) -> int:
        others = [one for one in match.people if match.who(one).person != match.who(asker).person]
        missing = [one for one in others if is_missing(match, one, now) and seat in (None, one)]
        if not missing:
            raise Refusal(
                "The table can bring in a caretaker only for somebody who has left, has been reported for a long "
                "wait, or has not moved in the 3 days since missing a deadline. "
                "A moderator can at any time."
            )
        return missing[0]

    async def cast(self, caller: Caller, game: int, number: int, yes: bool) -> str:
        """Count the caller's answer to the vote with this number, and return what to tell them."""
        async with self.referee.updating(game) as update:
            update.match.require_running()
            vote = open_vote(update.match, self.referee.now())
            if not vote or vote.number != number:
                raise Outdated("That vote is closed.")
            return await self._count(update, vote, caller, yes)

    async def _count(self, update: MatchUpdate, vote: Vote, caller: Caller, yes: bool) -> str:
        """Count one answer, and close the vote if that decides it."""
        match, now = update.match, self.referee.now()
        own = match.seats_of(caller)
        # Somebody who was left out for being missing is evidently back, and has a say.
        seat = min(own, key=lambda one: one not in vote.voters, default=None)
        if seat is None or not (seat in vote.voters or is_missing(match, seat, now)):
            raise Refusal(f"This vote is for {listed(match.names[one] for one in vote.voters)}.")
        still_here = (one for one in vote.voters if one in vote.yes + vote.no or not is_missing(match, one, now))
        voters, ayes, noes = sorted({*still_here, seat}), set(vote.yes) - {seat}, set(vote.no) - {seat}
        (ayes if yes else noes).add(seat)
        vote = replace(vote, voters=voters, yes=sorted(ayes), no=sorted(noes))
        # A pause lasts only as long as a majority wants it.
        shares: dict[str, int] = {Motion.PAUSE: len(voters) // 2 + 1, Motion.RESUME: (len(voters) + 1) // 2}
        needed = shares.get(vote.motion, len(voters))
        if len(ayes) < needed <= len(voters) - len(noes):
            update.amend(vote=asdict(vote))
            waiting = listed(match.names[one] for one in voters if one not in ayes | noes)
            return f"Your vote is counted. Still to vote: {waiting}."
        update.amend(vote={"number": vote.number})
        who = vote.people(match, seat)
        if len(ayes) < needed:
            update.announce(Announcement(f"{{0}} voted no, so the table will not {vote.wording}.", who))
            return "Your vote is counted, and the answer is no."
        opened = SeatOpened(vote.about) if vote.motion == Motion.CARETAKER else None
        text = f"With {{0}}'s yes, the table has voted to {vote.wording}."
        update.announce(Announcement(text, who, audited=True, action=opened), [opened.seat] if opened else [])
        await self._carry_out(update, vote)
        return "Your vote settles it: the answer is yes."

    async def _carry_out(self, update: MatchUpdate, vote: Vote) -> None:
        if vote.motion == Motion.UNDO:
            entries = await interventions.entries_from(self.referee.database, update.match, vote.about)
            interventions.rewind(update, entries, interventions.cards_were_seen(update.match, entries))
        elif vote.motion == Motion.ABANDON:
            interventions.end_game(update, interventions.End.ABANDON)
        elif vote.motion == Motion.CARETAKER:
            for seat, held in enumerate(update.match.seats):
                if held.person == update.match.who(vote.about).person:
                    update.amend_seat(seat, caretaker=True, offered=True)
        else:
            interventions.set_paused(update, vote.motion == Motion.PAUSE)
