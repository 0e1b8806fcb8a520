"""A player's private desk: the moves that they are trying, their notes, and proposals to the table."""

from dataclasses import dataclass

from bot.referee.jobs import analyse, compute
from bot.referee.line import play_line, seats_meant
from bot.referee.referee import Referee, Report
from bot.referee.sitting import Caller, Outdated, Sitting
from bot.referee.trial import Trial, trial
from games.interface import seat_word
from games.prose import one_line
from games.refusals import Refusal
from storage import news, papers
from storage.news import News
from storage.papers import Paper

PROPOSAL = "proposal"
LONGEST_NOTE = 500
MOST_NOTES = 20
MOST_TIDINGS = 3


def trying(sitting: Sitting, caller: Caller, line: str) -> tuple[list[int], str]:
    """In a cooperative game, a line may name a teammate."""
    seats, moves = seats_meant(sitting, caller, line)
    if (named := seats[0]) not in sitting.playing_seats(caller):
        if not sitting.game.cooperative:
            raise Refusal(f"You can try moves only for yourself, not for {sitting.names[named]}.")
        if named in sitting.decisions and sitting.decisions[named].secret:
            raise Refusal(f"{sitting.names[named]} is looking at hidden cards, so you cannot try moves for them now.")
    return seats, moves


@dataclass(frozen=True)
class Planning:
    referee: Referee

    async def try_out(self, caller: Caller, game: int, line: str, so_far: str = "") -> tuple[Trial, int]:
        """Also returns the number under which its moves are kept, for buttons. A seat keeps only its latest."""
        sitting = await self.referee.sitting(game)
        tried = await analyse(lambda: trial(sitting, *trying(sitting, caller, line), so_far))
        own = sitting.seats_of(caller)
        async with self.referee.database.transaction() as session:
            await papers.remove(session, game, own, Paper.TRIAL)
            kept = f"{seat_word(tried.seat)}: {tried.lead};{tried.line}"
            number = await papers.add(session, game, own[0], Paper.TRIAL, kept)
        await self.referee.questions.about_try(sitting, caller, tried, number)
        return tried, number

    async def whole_line(self, caller: Caller, game: int, typed: str) -> str:
        """Return what was typed as a try, joined to the last try if it is the answer to that one's question."""
        return await self.referee.questions.whole_try(await self.referee.sitting(game), caller, typed)

    async def line_tried(self, caller: Caller, game: int, number: int) -> str:
        """It begins by naming its seat."""
        seats = (await self.referee.sitting(game)).playing_seats(caller)
        async with self.referee.database.reading() as session:
            kept = await papers.of_seats(session, game, seats, Paper.TRIAL)
        if number not in kept:
            raise Outdated("That button is from an earlier try, so nothing was done. Use /try to begin again.")
        return kept[number]

    async def propose(self, caller: Caller, game: int, line: str) -> None:
        async with self.referee.changing(game) as run:
            sitting = run.now
            if not sitting.game.cooperative:
                raise Refusal("Moves can be proposed only in a cooperative game.")
            tried = await compute(lambda: trial(sitting, *trying(sitting, caller, line)))
            decision = sitting.decisions.get(tried.seat)
            if tried.later or not decision or decision.secret or not tried.made or (tried.menu and tried.menu.so_far):
                raise Refusal("You can propose only whole moves, for somebody whose turn it is.")
            who = sitting.who(sitting.seats_of(caller)[0]), sitting.who(tried.seat)
            words = "; ".join(tried.spellings)
            offer = (PROPOSAL, tried.seat, sitting.decision_id(tried.seat), words, tried.reveals)
            run.announce(News(f'{{0}} proposes for {{1}}: "{words}".', who, offer=offer), [tried.seat])

    async def accept(self, caller: Caller, game: int, number: int) -> Report:
        async with self.referee.changing(game) as run:
            async with self.referee.database.reading() as session:
                item = await news.load(session, number)
            if not item or item.game != game or item.offer[:1] != (PROPOSAL,):
                raise Outdated("I have no record of that proposal.")
            _, seat, decision, words, _ = item.offer
            if seat not in run.now.moving_seats(caller):
                raise Refusal(f"That proposal is for {run.now.names[seat]} to accept.")
            run.now.answering(caller, decision, seat)
            unplayed = await compute(play_line, run, [seat], words)
        return Report.of(run, unplayed)

    async def notes(self, caller: Caller, game: int, add: str = "", remove: int | None = None) -> dict[int, str]:
        """By their numbers."""
        async with self.referee.holding(game) as sitting, self.referee.writing() as clerk:
            session = clerk.session
            sitting.must_be_running()
            if not (seats := sitting.seats_of(caller)):
                raise Refusal("Notes are for the players, and you have no seat in this game.")
            if remove is not None:
                await papers.remove(session, game, seats, Paper.NOTE, remove)
            if len(add) > LONGEST_NOTE:
                raise Refusal(f"That is too long. A note can have up to {LONGEST_NOTE} characters.")
            if text := one_line(add):
                if len(await papers.of_seats(session, game, seats, Paper.NOTE)) >= MOST_NOTES:
                    raise Refusal(f"You have {MOST_NOTES} notes on this game. Delete one first.")
                await papers.add(session, game, min(seats), Paper.NOTE, text)
            return await papers.of_seats(session, game, seats, Paper.NOTE)

    async def latest_note(self, sitting: Sitting, seats: list[int]) -> str:
        async with self.referee.database.reading() as session:
            return next(reversed((await papers.of_seats(session, sitting.id, seats, Paper.NOTE)).values()), "")

    async def take_tidings(self, sitting: Sitting, seats: list[int]) -> list[str]:
        """What has become of these seats' orders. Each is told once."""
        async with self.referee.database.reading() as session:
            found = list((await papers.of_seats(session, sitting.id, seats, Paper.TIDING)).items())[:MOST_TIDINGS]
        for number, _ in found:
            async with self.referee.database.transaction() as session:
                await papers.remove(session, sitting.id, seats, Paper.TIDING, number)
        return [text for _, text in found]
