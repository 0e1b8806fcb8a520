"""Players settling things by a vote. A game has one open at a time."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum

from bot.referee import history, rulings, undo_votes
from bot.referee.pace import DAY
from bot.referee.referee import Referee
from bot.referee.run import Run
from bot.referee.seats import VOLUNTEER
from bot.referee.sitting import COMPUTER, Caller, Outdated, Sitting
from bot.referee.timetable import MISSING_AFTER
from games.prose import listed
from games.refusals import Refusal
from storage.log import Entry, Kind
from storage.news import News, Who

VOTE = "vote"
OPEN_FOR = 3 * DAY


class Motion(StrEnum):
    UNDO = "undo"
    PAUSE = "pause"
    RESUME = "resume"
    ABANDON = "abandon"
    CARETAKER = "caretaker"


NEEDS = {Motion.PAUSE: "a majority", Motion.RESUME: "half of the table"}


class VoteOpen(Refusal):
    def __init__(self, message: str, number: int) -> None:
        super().__init__(message)
        self.number = number


@dataclass(frozen=True)
class Vote:
    number: int
    motion: str = ""
    """Empty once it is closed."""
    about: int = 0
    """A log entry or a seat."""
    voters: list[int] = field(default_factory=list)
    yes: list[int] = field(default_factory=list)
    no: list[int] = field(default_factory=list)
    entries: int = 0
    closes_at: int = 0
    """In its game's `table_time`."""

    @property
    def wording(self) -> str:
        return {
            Motion.UNDO: f"take the game back to before move {self.about}",
            Motion.CARETAKER: "hand {1}'s seat to a caretaker, and open it to volunteers",
        }.get(Motion(self.motion), f"{self.motion} the game")

    def people(self, sitting: Sitting, speaker: int) -> tuple[Who, ...]:
        return tuple(map(sitting.who, (speaker, self.about) if self.motion == Motion.CARETAKER else (speaker,)))


def open_vote(sitting: Sitting, now: int) -> Vote | None:
    vote = Vote(**{"number": 0, **sitting.row.vote})
    moved_on = (vote.motion == Motion.UNDO and vote.entries != sitting.row.entries) or (
        vote.motion == Motion.CARETAKER and not is_missing(sitting, vote.about, now)
    )
    settled = vote.motion == (Motion.PAUSE if sitting.row.paused else Motion.RESUME)
    in_time = sitting.row.table_time(now) < vote.closes_at
    return vote if vote.motion and in_time and not moved_on and not settled else None


def is_missing(sitting: Sitting, seat: int, now: int) -> bool:
    """Its player is, in whichever of their seats that has shown."""
    row, long_ago = sitting.row, sitting.row.table_time(now) - MISSING_AFTER
    return sitting.habits(seat).away_until <= now and any(
        held.gone or (at in row.waits and row.waits[at].alarms) or (held.missed_at and held.missed_at <= long_ago)
        for at, held in enumerate(row.seats)
        if held.person == row.seats[seat].person
    )


def _with_a_say(sitting: Sitting, seats: Sequence[int], asker: int, now: int) -> list[int]:
    """One seat for each person, leaving out those who have gone missing or are on their way out."""
    held = sitting.row.seats
    present = [
        seat
        for seat in seats
        if held[seat].person
        and COMPUTER.account not in held[seat].accounts
        and not is_missing(sitting, seat, now)
        and not (held[seat].caretaker and held[seat].offered)
    ]
    return sorted({held[seat].person: seat for seat in (*present, asker)}.values())


@dataclass(frozen=True)
class Votes:
    referee: Referee

    async def propose(self, caller: Caller, game: int, motion: Motion, about: int | None = None) -> str:
        """An undo is by default of the caller's last move, and a caretaker for whoever is missing."""
        async with self.referee.changing(game) as run:
            sitting, now = run.now, self.referee.now()
            if motion == Motion.ABANDON and not any(
                seat.person and COMPUTER.account not in seat.accounts for seat in sitting.row.seats
            ):
                rulings.end(run, rulings.End.ABANDON)
                run.announce(News("Nobody was left in the game, so it was abandoned.", audited=True))
                return "The game is abandoned."
            asker, everyone = sitting.playing_seats(caller)[0], range(len(sitting.names))
            other = open_vote(sitting, now)
            if other and other.motion == motion and (about == other.about or (about is None and motion != Motion.UNDO)):
                return await self._count(run, other, caller, True)
            if other:
                wording = News(other.wording, other.people(sitting, asker)).told
                raise VoteOpen(f"The table is still voting on whether to {wording}. Settle that first.", other.number)
            concerned, detail, moves = list(everyone), "", ""
            more_moves: list[str] = []
            if motion == Motion.UNDO:
                entries = await self._to_undo(sitting, caller, about)
                own = sitting.seats_of(caller)
                about, concerned = entries[0].number, undo_votes.affected(sitting, entries, own)
                can_just_undo = set(concerned) <= set(own) and not any(entry.revealed for entry in entries)
                if can_just_undo and len(sitting.people) > len(own):
                    raise Refusal("That takes back only your own moves, so it needs no vote. Just undo them.")
                if rulings.cards_were_seen(sitting, entries):
                    detail = " Hidden cards were seen, so they would be reshuffled."
                moves, *more_moves = undo_votes.listing(sitting, entries)
                moves = f" It would stop every standing order, and take back:{moves}"
            elif motion == Motion.ABANDON:
                detail = f" It would end {rulings.ending(sitting, rulings.End.ABANDON)}."
            elif motion == Motion.CARETAKER:
                about = self._missing(sitting, asker, about, now)
            elif motion in NEEDS:
                rulings.set_paused(run.fork(Kind.MOVE), motion == Motion.PAUSE)
                concerned = [seat for seat in everyone if sitting.habits(seat).away_until <= now]
            voters = _with_a_say(sitting, concerned, asker, now)
            number = sitting.row.vote.get("number", 0) + 1
            closes_at = sitting.row.table_time(now) + OPEN_FOR
            vote = Vote(number, motion, about or 0, voters, [], [], sitting.row.entries, closes_at)
            if (others := [seat for seat in voters if seat != asker]) and (motion, len(others)) != (Motion.RESUME, 1):
                needs = NEEDS.get(motion, "a yes from everyone named")
                text = f"{{0}} asks to {vote.wording}.{detail} It needs {needs}, within 3 days.{moves}"
                named = map(sitting.who, everyone) if motion == Motion.UNDO else ()
                people = (*vote.people(sitting, asker), *named)
                run.announce(News(text, people, offer=(VOTE, number)), others)
                for page in more_moves:
                    run.announce(News(page, people))
            return await self._count(run, vote, caller, True)

    async def _to_undo(self, sitting: Sitting, caller: Caller, number: int | None) -> list[Entry]:
        if number is None:
            async with self.referee.database.reading() as session:
                number = rulings.last_own_move(await history.recent(session, sitting), sitting.seats_of(caller))
        return await rulings.entries_from(self.referee.database, sitting, number)

    @staticmethod
    def _missing(sitting: Sitting, asker: int, seat: int | None, now: int) -> int:
        others = [one for one in sitting.people if sitting.who(one).person != sitting.who(asker).person]
        missing = [one for one in others if is_missing(sitting, one, now) and seat in (None, one)]
        if not missing:
            raise Refusal(
                "The table can bring in a caretaker only for somebody who has left, has been reported for a long "
                "wait, or has not moved in the 3 days since missing a deadline. "
                "A moderator can at any time."
            )
        return missing[0]

    async def cast(self, caller: Caller, game: int, number: int, yes: bool) -> str:
        async with self.referee.changing(game) as run:
            run.now.must_be_running()
            vote = open_vote(run.now, self.referee.now())
            if not vote or vote.number != number:
                raise Outdated("That vote is closed.")
            return await self._count(run, vote, caller, yes)

    async def _count(self, run: Run, vote: Vote, caller: Caller, yes: bool) -> str:
        sitting, now = run.now, self.referee.now()
        own = sitting.seats_of(caller)
        # Somebody who was left out for being missing is evidently back, and has a say.
        seat = min(own, key=lambda one: one not in vote.voters, default=None)
        if seat is None or not (seat in vote.voters or is_missing(sitting, seat, now)):
            raise Refusal(f"This vote is for {listed(sitting.names[one] for one in vote.voters)}.")
        still_here = (one for one in vote.voters if one in vote.yes + vote.no or not is_missing(sitting, one, now))
        voters, ayes, noes = sorted({*still_here, seat}), set(vote.yes) - {seat}, set(vote.no) - {seat}
        (ayes if yes else noes).add(seat)
        vote = replace(vote, voters=voters, yes=sorted(ayes), no=sorted(noes))
        # A pause lasts only as long as a majority wants it.
        shares: dict[str, int] = {Motion.PAUSE: len(voters) // 2 + 1, Motion.RESUME: (len(voters) + 1) // 2}
        needed = shares.get(vote.motion, len(voters))
        if len(ayes) < needed <= len(voters) - len(noes):
            run.amend(vote=asdict(vote))
            waiting = listed(sitting.names[one] for one in voters if one not in ayes | noes)
            return f"Your vote is counted. Still to vote: {waiting}."
        run.amend(vote={"number": vote.number})
        who = vote.people(sitting, seat)
        if len(ayes) < needed:
            run.announce(News(f"{{0}} voted no, so the table will not {vote.wording}.", who))
            return "Your vote is counted, and the answer is no."
        offer = (VOLUNTEER, vote.about) if vote.motion == Motion.CARETAKER else ()
        run.announce(
            News(f"With {{0}}'s yes, the table has voted to {vote.wording}.", who, audited=True, offer=offer), offer[1:]
        )
        await self._carry_out(run, vote)
        return "That settles it."

    async def _carry_out(self, run: Run, vote: Vote) -> None:
        if vote.motion == Motion.UNDO:
            entries = await rulings.entries_from(self.referee.database, run.now, vote.about)
            rulings.rewind(run, entries, rulings.cards_were_seen(run.now, entries))
        elif vote.motion == Motion.ABANDON:
            rulings.end(run, rulings.End.ABANDON)
        elif vote.motion == Motion.CARETAKER:
            for seat, held in enumerate(run.now.row.seats):
                if held.person == run.now.who(vote.about).person:
                    run.amend_seat(seat, caretaker=True, offered=True)
        else:
            rulings.set_paused(run, vote.motion == Motion.PAUSE)
