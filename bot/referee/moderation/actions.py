"""What a moderator can do to one of their server's games. Rights are checked when they ask and when they confirm."""

from dataclasses import asdict, dataclass, replace
from enum import StrEnum

from bot.referee.core.caller import Caller
from bot.referee.core.jobs import compute
from bot.referee.core.match import NOT_RUNNING, Match, Outdated
from bot.referee.core.permissions import require_moderator
from bot.referee.core.referee import Referee
from bot.referee.core.update import MatchUpdate
from bot.referee.moderation import interventions
from bot.referee.moderation.interventions import End
from bot.referee.play.auto_moves import finish_turn_safely
from bot.referee.play.typed_moves import play_line
from bot.referee.tables.admissions import Admissions
from bot.referee.tables.campaigns import WITH_CAMPAIGNS, unfinished_at
from bot.referee.tables.entry import is_banned
from bot.referee.tables.lobby import Lobbies
from bot.referee.tables.seats import hand_to_caretaker, require_human_seat, seat_for, vacate
from config.durations import HOUR
from games.refusals import Refusal
from games.text import one_line, quoted
from games.vocabulary import plain_words
from storage import campaigns, games, people, servers
from storage.announcements import Action, Announcement, GameMoved, PersonRef, SeatOpened
from storage.games import Status, Table
from storage.log import EntryKind
from storage.outbox import Notice

LONGEST_REASON = 200
CONFIRM_WITHIN = HOUR


class ModAction(StrEnum):
    """What a moderator can do to a game."""

    REPLACE = "replace"
    OPEN = "open"
    CARETAKER = "caretaker"
    REMOVE = "remove"
    RESTORE = "restore"
    MOVE = "move"
    REWIND = "rewind"
    PAUSE = "pause"
    RESUME = "resume"
    END = "end"


@dataclass(frozen=True)
class ModRequest:
    """A moderator's command, with a `ModAction` as its `deed`. Its field names are stored as JSON keys."""

    deed: str
    game: int
    reason: str = ""
    seat: int = 0
    words: str = ""
    """Moves, a way to end, or a newcomer's name."""
    account: str = ""
    number: int = 0
    state: str = ""
    """A fingerprint of the game when it was asked for. Confirming fails if that has changed."""


@dataclass(frozen=True)
class Confirmation:
    """A warning that a moderator must confirm, by its `id`, before their request is carried out."""

    id: int
    text: str
    may_reshuffle: bool


def _fingerprint(match: Match, request: ModRequest) -> str:
    exact = request.deed in (ModAction.MOVE, ModAction.REWIND)
    return f"{match.status} {match.seats[request.seat].person} {match.entry_count if exact else 0}"


@dataclass(frozen=True)
class Moderation:
    """Checks moderators' requests, has the drastic ones confirmed, and carries them out."""

    referee: Referee

    async def match(self, caller: Caller, game: int | None, place: str = "") -> Match:
        """Return a game of the moderator's server: the one with this number, or else the one in this place."""
        async with self.referee.database.reading() as session:
            server = await require_moderator(session, caller)
            row = await games.load(session, game or await games.latest_at(session, place) or 0)
        if row and row.table.server == server:
            return Match(row)
        if game:
            raise Refusal(f"This server has no game {game}. The list of its games gives their numbers.")
        raise Refusal("There is no game here. Do this in the game's channel, or give the game's number.")

    async def who(self, caller: Caller) -> PersonRef:
        """Return the caller as an announcement names them."""
        async with self.referee.database.transaction() as session:
            return PersonRef(await people.person_for(session, caller.account), one_line(caller.name))

    async def ask(self, caller: Caller, request: ModRequest) -> Confirmation | None:
        """Carry out what is harmless. For the rest, return what they must confirm."""
        match = await self.match(caller, request.game)
        if (request.deed, request.words) == (ModAction.END, End.VOID):
            match = await self._last_played(match)
        request = replace(
            request, game=match.id, reason=one_line(request.reason[:LONGEST_REASON]), state=_fingerprint(match, request)
        )
        if request.deed in (ModAction.PAUSE, ModAction.RESUME, ModAction.RESTORE):
            await self._carry_out(caller, request, False)
            return None
        warning, may_reshuffle = await self._warning(match, request)
        async with self.referee.database.transaction() as session:
            number = await servers.save_request(session, caller.account, asdict(request), self.referee.now())
        return Confirmation(number, warning, may_reshuffle)

    async def _last_played(self, match: Match) -> Match:
        """Return the game to declare void, which for a campaign's lobby is the game before it."""
        if match.row.position or match.game not in WITH_CAMPAIGNS:
            return match
        async with self.referee.database.reading() as session:
            started = await campaigns.last_started(session, match.table.place, match.row.kind)
        return await self.referee.match(started) if started else match

    async def confirm(self, caller: Caller, number: int, reshuffle: bool = False) -> None:
        """Carry out the request that `ask` stored under this number."""
        async with self.referee.database.transaction() as session:
            await require_moderator(session, caller)
            kept = await servers.take_request(session, number, caller.account, self.referee.now() - CONFIRM_WITHIN)
        if not kept:
            raise Outdated("That has been done already, or was asked too long ago. Give the command again.")
        await self.match(caller, kept["game"])
        await self._carry_out(caller, ModRequest(**kept), reshuffle)

    async def _warning(self, match: Match, request: ModRequest) -> tuple[str, bool]:
        """Return what a request would do and whether it could reshuffle, or refuse if it cannot be done."""
        if request.deed == ModAction.REWIND:
            entries = await interventions.entries_from(self.referee.database, match, request.number)
            seen = interventions.cards_were_seen(match, entries)
            warning = " Hidden cards have been seen since. Unless I reshuffle, the players will know what is coming."
            return (
                f"This takes back {interventions.describe_rewind(match, entries)}. "
                f"Every standing order stops.{warning if seen else ''}",
                seen,
            )
        if (request.deed, match.status) == (ModAction.END, Status.LOBBY):
            return "This closes the lobby.", False
        name = match.names[request.seat]
        if (request.deed, match.status) == (ModAction.REMOVE, Status.LOBBY):
            require_human_seat(match, request.seat)
            return f"This removes {name} from the lobby. Only a moderator can invite them back.", False
        await self._must_not_be_banned(match, request)
        await self._must_be_latest(match)
        # On a copy, so that what would be refused is refused now.
        await compute(_apply, MatchUpdate(match, self.referee.randomness), request, PersonRef(None, ""), None)
        if request.deed == ModAction.END:
            how = interventions.describe_ending(match, End(request.words))
            return f"This ends the game for everyone, {how}.", False
        move = f'plays "{request.words}" for {name}' if request.words else f"ends {name}'s turn safely"
        warnings: dict[str, str] = {
            ModAction.REPLACE: f"This gives {name}'s seat to {request.words}. Its orders and notes are deleted.",
            ModAction.OPEN: f"This lets any volunteer take {name}'s seat. {name} can play on until somebody does, but "
            "cannot close the seat or take another.",
            ModAction.CARETAKER: f"A caretaker will make {name}'s moves, starting now, until they take the seat back. "
            "If they should not come back, remove them instead.",
            ModAction.REMOVE: f"This takes {name} out of the game, and deletes their orders and notes. A caretaker "
            "plays until a volunteer takes over. Only a moderator can let them back in.",
            ModAction.MOVE: f"This {move}.",
        }
        return warnings[request.deed], False

    async def _carry_out(self, caller: Caller, request: ModRequest, reshuffle: bool) -> None:
        referee, moderator = self.referee, await self.who(caller)
        async with referee.updating(request.game) as update:
            match = update.match
            if _fingerprint(match, request) != request.state:
                raise Outdated("The game has changed since you asked, so nothing was done. Give the command again.")
            if (request.deed, match.status) == (ModAction.END, Status.LOBBY):
                async with referee.transaction() as writer:
                    await writer.announce(match, _audited("{0} closed the lobby.", request, moderator))
                    await Lobbies(referee).close(writer, match, Status.CANCELLED)
            elif (request.deed, match.status) == (ModAction.REMOVE, Status.LOBBY):
                async with referee.transaction() as writer:
                    await Admissions(referee).put_out(writer, match, request.seat, moderator, True, request.reason)
            elif request.deed == ModAction.REWIND:
                entries = await interventions.entries_from(referee.database, match, request.number)
                seen = interventions.cards_were_seen(match, entries)
                cards = ", and reshuffled" if reshuffle else ", without reshuffling the cards that were seen"
                text = f"{{0}} took the game back to before move {entries[0].number}{cards if seen else ''}."
                await compute(interventions.rewind, update, entries, reshuffle and seen)
                update.announce(_audited(text, request, moderator))
            else:
                await self._must_be_latest(match)
                await self._must_not_be_banned(match, request)
                newcomer = Caller(request.account, request.words)
                taken = await seat_for(referee, match, request.seat, newcomer) if request.account else None
                await compute(_apply, update, request, moderator, taken)
                if request.deed == ModAction.CARETAKER:
                    update.note_missed(request.seat, match.row.table_time(referee.now()))

    async def _must_not_be_banned(self, match: Match, request: ModRequest) -> None:
        """Refuse to give a seat to a banned member."""
        async with self.referee.database.reading() as session:
            if request.account and await is_banned(session, request.account, match.table.server, self.referee.now()):
                raise Refusal(f"{request.words} is banned from this server's games. Lift the ban first.")

    async def _must_be_latest(self, match: Match) -> None:
        """Refuse if a later game has begun at this table, since that took its campaign from this one."""
        place, kind = match.table.place, match.row.kind
        async with self.referee.database.reading() as session:
            latest = await games.latest(session, place)
            started = await campaigns.last_started(session, place, kind)
        if started != match.id:
            is_past = match.game in WITH_CAMPAIGNS and started
            moved_on = " Its campaign has moved on, so it can no longer be changed." if is_past else ""
            raise Refusal(NOT_RUNNING[match.status] + moved_on)
        if latest and (latest.kind, latest.status) == (kind, Status.LOBBY):
            raise Refusal("That game is over, and the next one's lobby is open. Close the lobby first.")

    async def relocate(self, caller: Caller, game: int, to: Table, reason: str) -> None:
        """Move a whole table to another place, with its past games."""
        await self.match(caller, game)
        moderator, request = await self.who(caller), ModRequest("", game, one_line(reason[:LONGEST_REASON]))
        async with self.referee.locked(game) as match, self.referee.transaction() as writer:
            session, old = writer.session, match.table
            if to.server != old.server or await games.latest_at(session, old.place) != game:
                raise Refusal("Only a channel's latest game can be moved, and only within its server.")
            there = await games.latest(session, to.place)
            if there and (there.id == game or there.status in (Status.LOBBY, Status.PLAYING)):
                raise Refusal("That channel has a game in it already. Choose another channel, or a new thread.")
            if any([await unfinished_at(session, to.place, kind) for kind in WITH_CAMPAIGNS]):
                raise Refusal("That channel has a campaign under way. Choose another channel, or a new thread.")
            await games.move_table(session, old, to, writer.now)
            text, link = "{0} moved this game.", GameMoved(to.place)
            if not match.row.delivery_error:
                await writer.announce(match, Announcement(text, (moderator,), action=link))
            moved = Match(replace(match.row, table=to, delivery_error=None))
            await writer.announce(moved, _audited(text, request, moderator, action=link))
            resting = {seat: moved.is_resting(seat, writer.now) for seat in moved.clocks}
            await writer.retime(moved, (replace(w, unpinged=resting[w.seat]) for w in moved.clocks.values()))
            pinged = [seat for seat in resting if not resting[seat]]
            await writer.enqueue(moved, Notice.TURN if moved.row.position else Notice.LOBBY, pinged)
        if to.destination:
            self.referee.on_queued(to.destination)


def _audited(text: str, request: ModRequest, *who: PersonRef, action: Action | None = None) -> Announcement:
    """Return an announcement for the audit log, with the moderator's reason."""
    return Announcement(text, who, request.reason, audited=True, action=action)


def _apply(update: MatchUpdate, request: ModRequest, moderator: PersonRef, taken: games.Seat | None) -> None:
    """Make a request's change to an update. `taken` is the seat as its new player would hold it."""
    match, seat = update.match, request.seat
    if request.deed != ModAction.END:
        match.require_running()
    held, player = match.seats[seat], match.who(seat)
    player_accounts = held.accounts if match.has_person(seat) else ()

    def announce(text: str, *others: PersonRef, action: Action | None = None) -> None:
        """Announce the change. If it names the seat's player, it pings them too."""
        update.announce(_audited(text, request, moderator, *others, action=action), [seat] if others else [])

    match request.deed:
        case ModAction.PAUSE | ModAction.RESUME:
            interventions.set_paused(update, request.deed == ModAction.PAUSE, by_moderator=True)
            announce(f"{{0}} {request.deed}d the game.")
        case ModAction.END:
            interventions.end_game(update, End(request.words))
            announce(f"{{0}} ended the game, {interventions.describe_ending(match, End(request.words))}.")
        case ModAction.REPLACE if request.account in held.accounts:
            raise Refusal(f"{player.name} holds that seat already.")
        case ModAction.REPLACE if taken:
            interventions.hand_over(update, seat, taken)
            update.excluded, update.readmitted = player_accounts, taken.accounts
            announce("{0} replaced {1} with {2}.", player, update.match.who(seat))
        case ModAction.OPEN:
            update.amend_seat(seat, offered=True)
            update.excluded = player_accounts
            announce("{0} opened {1}'s seat to volunteers.", player, action=SeatOpened(seat))
        case ModAction.REMOVE | ModAction.RESTORE if not player_accounts:
            raise Refusal(f"No person holds {player.name}'s seat. To give it to somebody, replace or invite them.")
        case ModAction.REMOVE:
            update.excluded = player_accounts
            for own in (at for at, one in enumerate(match.seats) if one.person == held.person):
                vacate(update, own)
                text = "{0} removed {1} from the game. A caretaker plays the seat, as {2}, until somebody takes it."
                people = moderator, match.who(own), update.match.who(own)
                update.announce(_audited(text, request, *people, action=SeatOpened(own)))
        case ModAction.RESTORE:
            if not (held.offered or held.caretaker):
                raise Refusal(f"{player.name} is playing that seat already, and it is not open to volunteers.")
            update.amend_seat(seat, offered=False, caretaker=False, missed_at=None)
            update.readmitted = player_accounts
            announce("{0} gave {1} their seat back.", player)
        case ModAction.CARETAKER:
            require_human_seat(match, seat)
            if held.caretaker:
                raise Refusal(f"A caretaker is already playing for {player.name}.")
            hand_to_caretaker(update, seat)
            announce("{0} handed {1}'s seat to a caretaker.", player)
        case ModAction.MOVE:
            _move_for(update, seat, request.words)
            made = "; ".join(entry.move for entry in update.entries if entry.kind == EntryKind.MODERATOR)
            announce(f"{{0}} moved for {{1}}: {quoted(made, 200)}.", player)


def _move_for(update: MatchUpdate, seat: int, words: str) -> None:
    match = update.match
    name, decision = match.names[seat], match.decisions.get(seat)
    if match.paused:
        raise Refusal("The game is paused. Resume it first.")
    if not decision:
        raise Refusal(f"{name} has nothing to decide. {match.waiting_for}")
    if not plain_words(words):
        finish_turn_safely(update, seat, EntryKind.MODERATOR)
    elif decision.secret:
        raise Refusal(f"Only {name} may see these choices. Leave the move out, and I will make a safe one.")
    else:
        fork = update.fork(EntryKind.MODERATOR)
        play_line(fork, [seat], words)
        update.adopt(fork)
