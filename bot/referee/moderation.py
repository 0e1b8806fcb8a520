"""What a moderator can do to one of their server's games. Rights are checked when they ask and when they confirm."""

from dataclasses import asdict, dataclass, replace
from enum import StrEnum

from bot.referee import rulings
from bot.referee.campaigns import WITH_CAMPAIGNS, unfinished_at
from bot.referee.jobs import compute
from bot.referee.line import play_line
from bot.referee.lobby import Lobbies
from bot.referee.pace import HOUR
from bot.referee.referee import Referee
from bot.referee.rights import must_moderate
from bot.referee.rulings import End
from bot.referee.run import Run
from bot.referee.seats import VOLUNTEER, hand_to_caretaker, must_be_a_persons, seat_for
from bot.referee.sitting import NOT_RUNNING, Caller, Outdated, Sitting
from bot.referee.stand_ins import finish_turn_safely
from games.prose import one_line, quoted
from games.refusals import Refusal
from games.vocabulary import plain_words
from storage import campaigns, games, people, servers
from storage.games import Status, Table
from storage.log import Kind
from storage.news import News, Who
from storage.outbox import Notice

LONGEST_REASON = 200
CONFIRM_WITHIN = HOUR


class Deed(StrEnum):
    REPLACE = "replace"
    OPEN = "open"
    CARETAKER = "caretaker"
    MOVE = "move"
    REWIND = "rewind"
    PAUSE = "pause"
    RESUME = "resume"
    END = "end"


@dataclass(frozen=True)
class Request:
    deed: str
    game: int
    reason: str = ""
    seat: int = 0
    words: str = ""
    """Moves, a way to end, or a newcomer's name."""
    account: str = ""
    number: int = 0
    state: str = ""
    """Of what it concerns, when it was asked for."""


@dataclass(frozen=True)
class Question:
    id: int
    text: str
    may_reshuffle: bool


def _state(sitting: Sitting, request: Request) -> str:
    exact = request.deed in (Deed.MOVE, Deed.REWIND)
    return f"{sitting.status} {sitting.row.seats[request.seat].person} {sitting.row.entries * exact}"


@dataclass(frozen=True)
class Moderation:
    referee: Referee

    async def sitting(self, caller: Caller, game: int | None, place: str = "") -> Sitting:
        """One of their server's: by its number, or else the one in this place."""
        async with self.referee.database.reading() as session:
            server = await must_moderate(session, caller)
            row = await games.load(session, game or await games.latest_at(session, place) or 0)
        if row and row.table.server == server:
            return Sitting(row)
        if game:
            raise Refusal(f"This server has no game {game}. The list of its games gives their numbers.")
        raise Refusal("There is no game here. Do this in the game's channel, or give the game's number.")

    async def who(self, caller: Caller) -> Who:
        async with self.referee.database.transaction() as session:
            return Who(await people.person_for(session, caller.account), one_line(caller.name))

    async def ask(self, caller: Caller, request: Request) -> Question | None:
        """Carry out what is harmless. For the rest, return what they must confirm."""
        sitting = await self.sitting(caller, request.game)
        if (request.deed, request.words) == (Deed.END, End.VOID):
            sitting = await self._last_played(sitting)
        request = replace(
            request, game=sitting.id, reason=one_line(request.reason[:LONGEST_REASON]), state=_state(sitting, request)
        )
        if request.deed in (Deed.PAUSE, Deed.RESUME):
            await self._carry_out(caller, request, False)
            return None
        warning, may_reshuffle = await self._warning(sitting, request)
        async with self.referee.database.transaction() as session:
            number = await servers.keep_request(session, caller.account, asdict(request), self.referee.now())
        return Question(number, warning, may_reshuffle)

    async def _last_played(self, sitting: Sitting) -> Sitting:
        """A lobby has nothing to void, so the campaign's game before it must be meant."""
        if sitting.row.position or sitting.game not in WITH_CAMPAIGNS:
            return sitting
        async with self.referee.database.reading() as session:
            started = await campaigns.last_started(session, sitting.row.table.place, sitting.row.kind)
        return await self.referee.sitting(started) if started else sitting

    async def confirm(self, caller: Caller, number: int, reshuffle: bool = False) -> None:
        async with self.referee.database.transaction() as session:
            await must_moderate(session, caller)
            kept = await servers.take_request(session, number, caller.account, self.referee.now() - CONFIRM_WITHIN)
        if not kept:
            raise Outdated("That has been done already, or was asked too long ago. Give the command again.")
        await self.sitting(caller, kept["game"])
        await self._carry_out(caller, Request(**kept), reshuffle)

    async def _warning(self, sitting: Sitting, request: Request) -> tuple[str, bool]:
        if request.deed == Deed.REWIND:
            entries = await rulings.entries_from(self.referee.database, sitting, request.number)
            seen = rulings.cards_were_seen(sitting, entries)
            warning = " Hidden cards have been seen since. Unless I reshuffle, the players will know what is coming."
            return (
                f"This takes back {rulings.extent(sitting, entries)}. Every standing order stops.{warning * seen}",
                seen,
            )
        if (request.deed, sitting.status) == (Deed.END, Status.LOBBY):
            return "This closes the lobby.", False
        await self._must_be_latest(sitting)
        # On a copy, so that what would be refused is refused now.
        await compute(_apply, Run(sitting, self.referee.randomness), request, Who(None, ""), None)
        if request.deed == Deed.END:
            return f"This ends the game for everyone, {rulings.ending(sitting, End(request.words))}.", False
        name = sitting.names[request.seat]
        lost = "Its orders and notes are deleted."
        warnings: dict[str, str] = {
            Deed.REPLACE: f"This gives {name}'s seat to {request.words}. {lost}",
            Deed.OPEN: f"This lets any volunteer take {name}'s seat. {name} can play on until somebody does.",
            Deed.CARETAKER: f"A caretaker will make {name}'s moves, starting now, until they take the seat back.",
            Deed.MOVE: f'This plays "{request.words}" for {name}.'
            if request.words
            else f"This ends {name}'s turn safely.",
        }
        return warnings[request.deed], False

    async def _carry_out(self, caller: Caller, request: Request, reshuffle: bool) -> None:
        referee, moderator = self.referee, await self.who(caller)
        async with referee.changing(request.game) as run:
            sitting = run.now
            if _state(sitting, request) != request.state:
                raise Outdated("The game has changed since you asked, so nothing was done. Give the command again.")
            if (request.deed, sitting.status) == (Deed.END, Status.LOBBY):
                async with referee.writing() as clerk:
                    await clerk.announce(sitting, _news("{0} closed the lobby.", request, moderator))
                    await Lobbies(referee).close(clerk, sitting, Status.CANCELLED)
            elif request.deed == Deed.REWIND:
                entries = await rulings.entries_from(referee.database, sitting, request.number)
                seen = rulings.cards_were_seen(sitting, entries)
                cards = (", and reshuffled" if reshuffle else ", without reshuffling the cards that were seen") * seen
                text = f"{{0}} took the game back to before move {entries[0].number}{cards}."
                await compute(rulings.rewind, run, entries, reshuffle and seen)
                run.announce(_news(text, request, moderator))
            else:
                await self._must_be_latest(sitting)
                newcomer = Caller(request.account, request.words)
                taken = await seat_for(referee, sitting, request.seat, newcomer) if request.account else None
                await compute(_apply, run, request, moderator, taken)
                if request.deed == Deed.CARETAKER:
                    run.note_missed(request.seat, sitting.row.table_time(referee.now()))

    async def _must_be_latest(self, sitting: Sitting) -> None:
        """A later game has taken its campaign from this one."""
        place, kind = sitting.row.table.place, sitting.row.kind
        async with self.referee.database.reading() as session:
            latest = await games.latest(session, place)
            started = await campaigns.last_started(session, place, kind)
        if started != sitting.id:
            moved_on = " Its campaign has moved on, so it stands." * (sitting.game in WITH_CAMPAIGNS and bool(started))
            raise Refusal(NOT_RUNNING[sitting.status] + moved_on)
        if latest and (latest.kind, latest.status) == (kind, Status.LOBBY):
            raise Refusal("That game is over, and the next one's lobby is open. Close the lobby first.")

    async def relocate(self, caller: Caller, game: int, to: Table, reason: str) -> None:
        """The whole table moves, with its past games."""
        await self.sitting(caller, game)
        moderator, request = await self.who(caller), Request("", game, one_line(reason[:LONGEST_REASON]))
        async with self.referee.holding(game) as sitting, self.referee.writing() as clerk:
            session, old = clerk.session, sitting.row.table
            if to.server != old.server or await games.latest_at(session, old.place) != game:
                raise Refusal("Only a channel's latest game can be moved, and only within its server.")
            there = await games.latest(session, to.place)
            if there and (there.id == game or there.status in (Status.LOBBY, Status.PLAYING)):
                raise Refusal("That channel has a game in it already. Choose another channel, or a new thread.")
            if any([await unfinished_at(session, to.place, kind) for kind in WITH_CAMPAIGNS]):
                raise Refusal("That channel has a campaign under way. Choose another channel, or a new thread.")
            await games.move_table(session, old, to, clerk.now)
            if not sitting.row.trouble:
                await clerk.announce(sitting, News("{0} moved this game.", (moderator,), offer=("moved", to.place)))
            moved = Sitting(replace(sitting.row, table=to, trouble=None))
            await clerk.announce(moved, _news("{0} moved this game.", request, moderator, offer=("moved", to.place)))
            resting = {seat: moved.habits(seat).reachable_at(clerk.now) > clerk.now for seat in moved.row.waits}
            await clerk.retime(moved, (replace(w, unpinged=resting[w.seat]) for w in moved.row.waits.values()))
            waits = [seat for seat in resting if not resting[seat]]
            await clerk.owe(moved, Notice.TURN if moved.row.position else Notice.LOBBY, waits)
        if to.destination:
            self.referee.on_owed(to.destination)


def _news(text: str, request: Request, *who: Who, offer: tuple[str | int, ...] = ()) -> News:
    return News(text, who, request.reason, audited=True, offer=offer)


def _apply(run: Run, request: Request, moderator: Who, taken: games.Seat | None) -> None:
    sitting, seat = run.now, request.seat
    if request.deed != Deed.END:
        sitting.must_be_running()
    held, player = sitting.row.seats[seat], sitting.who(seat)
    match request.deed:
        case Deed.PAUSE | Deed.RESUME:
            rulings.set_paused(run, request.deed == Deed.PAUSE)
            run.announce(_news(f"{{0}} {request.deed}d the game.", request, moderator))
        case Deed.END:
            rulings.end(run, End(request.words))
            run.announce(
                _news(f"{{0}} ended the game, {rulings.ending(sitting, End(request.words))}.", request, moderator)
            )
        case Deed.REPLACE if request.account in held.accounts:
            raise Refusal(f"{player.name} holds that seat already.")
        case Deed.REPLACE if taken:
            rulings.hand_over(run, seat, taken)
            run.announce(_news("{0} replaced {1} with {2}.", request, moderator, player, run.now.who(seat)), [seat])
        case Deed.OPEN:
            run.amend_seat(seat, offered=True)
            text = "{0} opened {1}'s seat to volunteers."
            run.announce(_news(text, request, moderator, player, offer=(VOLUNTEER, seat)), [seat])
        case Deed.CARETAKER:
            must_be_a_persons(sitting, seat)
            if held.caretaker:
                raise Refusal(f"A caretaker is already playing for {player.name}.")
            hand_to_caretaker(run, seat)
            run.announce(_news("{0} handed {1}'s seat to a caretaker.", request, moderator, player), [seat])
        case Deed.MOVE:
            _move_for(run, seat, request.words)
            made = "; ".join(entry.move for entry in run.entries if entry.kind == Kind.MODERATOR)
            run.announce(_news(f"{{0}} moved for {{1}}: {quoted(made, 200)}.", request, moderator, player), [seat])


def _move_for(run: Run, seat: int, words: str) -> None:
    sitting = run.now
    name, decision = sitting.names[seat], sitting.decisions.get(seat)
    if sitting.row.paused:
        raise Refusal("The game is paused. Resume it first.")
    if not decision:
        raise Refusal(f"{name} has nothing to decide. {sitting.waiting_for}")
    if not plain_words(words):
        finish_turn_safely(run, seat, Kind.MODERATOR)
    elif decision.secret:
        raise Refusal(f"Only {name} may see these choices. Leave the move out, and I will make a safe one.")
    else:
        fork = run.fork(Kind.MODERATOR)
        play_line(fork, [seat], words)
        run.adopt(fork)
