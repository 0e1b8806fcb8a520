"""Gathering players, starting a game, and calling one off."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.referee.core.caller import COMPUTER, Caller
from bot.referee.core.jobs import compute
from bot.referee.core.match import NOT_RUNNING, Match, Outdated
from bot.referee.core.permissions import moderates, require_may_open
from bot.referee.core.referee import Referee
from bot.referee.core.update import MatchUpdate
from bot.referee.core.writer import MatchWriter
from bot.referee.play.auto_moves import play_auto_move
from bot.referee.tables.campaigns import unfinished_at
from bot.referee.tables.entry import (
    INVITED,
    JOINING,
    is_banned,
    require_not_banned,
    require_not_excluded,
    use_admission,
)
from bot.referee.tables.seat_names import name_at_table, named_after_players, seat_name
from bot.referee.tables.seat_order import SEAT_ORDER, arranged
from games import game_file
from games.campaigns import set_up
from games.capabilities import HasComputerPlayer
from games.chance import Shuffler
from games.interface import AnyGame, seat_word
from games.options import Option, with_defaults
from games.refusals import Refusal, Remedy
from games.text import counted, listed
from storage import admissions, campaigns, games, imports, people, results, servers
from storage.announcements import Announcement, PersonRef
from storage.database import Session
from storage.games import GameRow, Lock, Seat, Status, Table
from storage.outbox import Notice

EPISODE = "episode"
"""Among a lobby's options, which game of its campaign it is for."""


class AlreadySeated(Refusal):
    """A Join button was tapped again by somebody who has a seat."""

    def __init__(self, held: int) -> None:
        super().__init__(f"You already have {'a seat' if held == 1 else counted(held, 'seat')}.")


class TableTaken(Refusal):
    """The table has a lobby or a running game."""


def players_and_length(game: AnyGame) -> str:
    return f"{game.players[0]} to {game.players[-1]} players, {game.length}"


def lobby_options(game: AnyGame) -> tuple[Option, ...]:
    return *game.options, SEAT_ORDER, JOINING


@dataclass(frozen=True)
class Lobbies:
    """Opens lobbies, seats their players, and starts or cancels their games."""

    referee: Referee

    async def require_room(self, session: Session, caller: Caller, table: Table) -> None:
        """Refuse unless the caller may open a game here now."""
        await require_not_banned(session, caller.account, table.server, self.referee.now())
        last = await games.latest(session, table.place)
        if last and last.status in (Status.LOBBY, Status.PLAYING):
            what = "an open lobby" if last.status == Status.LOBBY else "a game in progress"
            elsewhere = " Each channel or thread can have its own." if table.destination else ""
            raise TableTaken(f"There is already {what} here, and there is room for only one game at a time.{elsewhere}")
        await require_may_open(session, caller, table)

    async def check_room(self, caller: Caller, table: Table) -> None:
        """Refuse as `open` would, for a front end that must prepare a place first."""
        async with self.referee.database.reading() as session:
            await self.require_room(session, caller, table)

    async def campaign_goes_on(self, table: Table, game: AnyGame) -> bool:
        """Return whether the table is free, and has a campaign of this game that a new lobby would carry on."""
        async with self.referee.database.reading() as session:
            last = await games.latest(session, table.place)
            is_free = not (last and last.status in (Status.LOBBY, Status.PLAYING))
            return is_free and bool(await unfinished_at(session, table.place, game))

    async def add(self, session: Session, caller: Caller, table: Table, game: AnyGame) -> GameRow:
        """Store a new game with the caller as host and the table's usual pace, and return its row."""
        await self.require_room(session, caller, table)
        host = await people.person_for(session, caller.account)
        row = await games.load(session, await games.add(session, table, game.name, host, self.referee.now()))
        assert row
        pace = (await servers.settings(session, table.server)).pace | await games.table_pace(session, table.place)
        return replace(row, pace=pace)

    async def open(
        self,
        caller: Caller,
        table: Table,
        game: AnyGame,
        options: Mapping[str, str],
        regroup: bool = False,
        name: str = "",
        players: Sequence[Seat] = (),
    ) -> Match:
        """Open a lobby. `regroup` seats those who played the campaign's last game, with the options that they had.

        For a rematch, `players` are seated, if the caller is among them.
        """
        async with self.referee.transaction() as writer:
            carried = await unfinished_at(writer.session, table.place, game)
            row = await self.add(writer.session, caller, table, game)
            seats: tuple[Seat, ...] = (Seat(row.host, seat_name(caller.name, [])),)
            if any(one.person == row.host for one in players):
                seats = tuple(Seat(one.person, one.name) for one in players)
            if regroup and carried and (last := carried.last):
                group = [one for one in last.seats if one.person and not (one.gone or one.offered)]
                if any(one.person == row.host for one in group):
                    seats, options = tuple(Seat(one.person, one.name) for one in group), {**last.row.options, **options}
                else:
                    await _require_part_in_campaign(writer.session, caller, last)
                name = name or last.row.name
            seats = await self._without_banned(writer, replace(row, seats=seats))
            chosen = with_defaults(lobby_options(game), options)
            if carried and carried.next_game:
                chosen[EPISODE] = carried.next_game
            await self.save(writer, replace(row, options=chosen, seats=seats, name=name))
        if table.destination:
            self.referee.on_queued(table.destination)
        return await self.referee.match(row.id)

    async def note_rematch(self, game: int) -> None:
        """Record that a finished game's players have been seated in a rematch."""
        async with self.referee.locked(game) as last, self.referee.transaction() as writer:
            await games.save(writer.session, replace(last.row, locks=last.row.with_lock(Lock.REMATCH, True)))

    async def _without_banned(self, writer: MatchWriter, row: GameRow) -> tuple[Seat, ...]:
        """Return the row's seats, but for those of anybody who is banned from its server."""
        allowed = []
        for seat in row.seats:
            account, *_ = await people.accounts(writer.session, seat.person or 0)
            if not await is_banned(writer.session, account, row.table.server, writer.now):
                allowed.append(seat)
        return tuple(allowed)

    async def join(self, caller: Caller, game: int, name: str = "", holding: int | None = None) -> str:
        """Take a seat, and return its name. A button says how many the caller was `holding`, so it works once."""
        async with self.referee.locked(game) as match, self.referee.transaction() as writer:
            require_lobby(match)
            await require_not_excluded(writer.session, caller.account, match, writer.now)
            if holding not in (None, held := len(match.seats_of(caller))):
                raise AlreadySeated(held) if held else Outdated("You have left since. Use Join to come back.")
            return await self._add_seat(writer, match, caller, name)

    async def _add_seat(self, writer: MatchWriter, match: Match, who: Caller, name: str = "") -> str:
        if len(match.names) >= match.game.players[-1]:
            raise Refusal(f"The lobby is full: {match.game.title} takes up to {match.game.players[-1]}.")
        seat = Seat(await people.person_for(writer.session, who.account), name_at_table(match, who, name))
        if who != COMPUTER:
            await use_admission(writer.session, who, match)
        await self.save(writer, replace(match.row, seats=(*match.seats, seat)))
        return seat.name

    async def add_computer(self, caller: Caller, game: int, already: int | None = None) -> str:
        """Add a computer seat and return its name. A button says how many there were `already`, so it works once."""
        async with self.referee.locked(game) as match, self.referee.transaction() as writer:
            _require_host(match, caller, "add a computer teammate")
            if not isinstance(match.game, HasComputerPlayer):
                raise Refusal(f"I have no computer player for {match.game.title}.")
            if already not in (None, len(match.computers)):
                raise Outdated(
                    f"The lobby has {counted(len(match.computers), 'computer seat')} now. Tap again for one more."
                )
            return await self._add_seat(writer, match, COMPUTER)

    async def remove_computer(self, caller: Caller, game: int) -> str:
        """Remove the last computer teammate, and return its name."""
        async with self.referee.locked(game) as match, self.referee.transaction() as writer:
            _require_host(match, caller, "remove a computer teammate")
            if not match.computers:
                raise Refusal("The lobby has no computer seat.")
            last, seats = match.computers[-1], match.seats
            await self.save(writer, replace(match.row, seats=seats[:last] + seats[last + 1 :]))
            return match.names[last]

    async def leave(self, caller: Caller, game: int) -> None:
        """Give up all of the caller's seats. The next player becomes host, and an empty lobby closes."""
        async with self.referee.locked(game) as match, self.referee.transaction() as writer:
            require_lobby(match)
            if not (leaving := match.seats_of(caller)):
                raise Refusal("You have no seat in this lobby.")
            if match.imported and match.is_host(caller):
                raise Refusal("You hold the seats that nobody has taken. Let others take them, or cancel the game.")
            await self.unseat(writer, match, leaving)

    async def unseat(self, writer: MatchWriter, match: Match, leaving: Collection[int]) -> Match:
        """Take one person's seats away, and return the lobby without them. An imported game's go back to its host."""
        row, person = match.row, match.seats[min(leaving)].person
        await admissions.delete(writer.session, match.id, person)
        staying = [at for at in match.people if at not in leaving]
        if not staying:
            await self.close(writer, match, Status.CANCELLED)
            return match
        host = match.seats[staying[0] if person == row.host else _host_seat(match)]
        seats = [one for at, one in enumerate(row.seats) if at not in leaving]
        if match.imported:
            seats = [replace(host, name=one.name) if at in leaving else one for at, one in enumerate(row.seats)]
        await self.save(writer, row := replace(row, seats=tuple(seats), host=host.person))
        return Match(row)

    async def choose(self, caller: Caller, game: int, options: Mapping[str, str]) -> None:
        """Change some of the game's options. A moderator can change who may join, and the host cannot reverse that."""
        async with self.referee.locked(game) as match, self.referee.transaction() as writer:
            require_lobby(match)
            row, joining = match.row, options.get(JOINING.key)
            by_moderator = await moderates(writer.session, caller, match.table.server)
            if not by_moderator or set(options) != {JOINING.key}:
                _require_host(match, caller, "change the options")
            if set(options) != {JOINING.key}:
                _require_not_imported(match)
            if joining and by_moderator:
                row = replace(row, locks=row.with_lock(Lock.INVITATION_ONLY, joining == INVITED))
                if not match.is_host(caller) and (row.locks, joining) != (
                    match.row.locks,
                    row.options.get(JOINING.key),
                ):
                    who = PersonRef(await people.person_for(writer.session, caller.account), seat_name(caller.name, []))
                    text = (
                        "{0} made the lobby invitation-only." if joining == INVITED else "{0} opened the lobby to all."
                    )
                    await writer.announce(match, Announcement(text, (who,), audited=True))
            elif joining not in (None, INVITED) and Lock.INVITATION_ONLY in row.locks:
                raise Refusal("A moderator made this lobby invitation-only, so only a moderator can open it again.")
            await self.save(writer, replace(row, options={**row.options, **options}))

    async def change_game(self, caller: Caller, game: int, new: AnyGame) -> None:
        """Make the lobby one for another game, keeping its players and the options that every game has."""
        async with self.referee.locked(game) as match, self.referee.transaction() as writer:
            _require_host(match, caller, "change the game")
            if match.imported:
                raise Refusal("An imported game cannot become another. Cancel this lobby, and open a new one.")
            if new is match.game:
                raise Refusal(f"This lobby is for {new.title} already.")
            if len(match.seats) > (most := new.players[-1]):
                raise Refusal(f"{new.title} takes up to {most} players, and this lobby has {len(match.seats)}.")
            if match.computers and not isinstance(new, HasComputerPlayer):
                raise Refusal(f"I have no computer player for {new.title}. Remove the computer first.")
            dropped = {EPISODE, *(option.key for option in match.game.options)}
            kept = {key: value for key, value in match.row.options.items() if key not in dropped}
            chosen = with_defaults(lobby_options(new), kept)
            if (carried := await unfinished_at(writer.session, match.table.place, new)) and carried.next_game:
                chosen[EPISODE] = carried.next_game
                if carried.last:
                    await _require_part_in_campaign(writer.session, caller, carried.last)
                    chosen = with_defaults(new.options, carried.last.row.options) | kept | {EPISODE: carried.next_game}
            await self.save(writer, replace(match.row, kind=new.name, options=chosen))

    async def seat_first(self, caller: Caller, game: int, name: str) -> None:
        """Move the named player to the first seat."""
        async with self.referee.locked(game) as match, self.referee.transaction() as writer:
            _require_host(match, caller, "set the seat order")
            if name not in match.names:
                raise Outdated(f"{name} has left the lobby.")
            await self.save(writer, _arranged(match, seat_word(match.names.index(name))))

    async def start(self, caller: Caller, game: int, order: str = "") -> Match:
        """Deal the game, or replay an imported one. `order` is a seat order as the host typed it."""
        referee = self.referee
        async with referee.locked(game) as match:
            _require_host(match, caller, "start the game")
            if len(match.names) < (fewest := match.game.players[0]):
                or_computer = " Or add a computer." if isinstance(match.game, HasComputerPlayer) else ""
                raise Refusal(
                    f"{match.game.title} needs at least {fewest} players. Wait for others, or join again to "
                    "take another seat yourself." + or_computer
                )
            row, record = _arranged(match, order) if order.strip() else match.row, None
            if match.imported:
                async with referee.database.reading() as session:
                    stored, names = await imports.load_file(session, game), await imports.players(session, game)
                record = await compute(game_file.from_json, stored)
                row = replace(row, seats=named_after_players(row.seats, names))
            elif row.options[SEAT_ORDER.key] == "random":
                row = replace(row, seats=tuple(Shuffler(referee.randomness(0)).shuffled(row.seats)))
            options = with_defaults(match.game.options, row.options)
            update = MatchUpdate(Match(replace(row, options=options)), referee.randomness, auto_mover=play_auto_move)
            async with referee.database.reading() as session:
                carried = await unfinished_at(session, row.table.place, match.game)
            if carried and carried.last and carried.last.status == Status.PLAYING:
                raise Refusal("The campaign's last game has been reopened. Cancel this lobby, and finish that first.")
            campaign = carried.for_seats(row.seats) if carried else None
            deal = partial(set_up, match.game, campaign, len(row.seats), options)
            await compute(partial(update.replay, record) if record else partial(update.set_up, deal))
            await compute(update.play_automatic)
            async with referee.transaction() as writer:
                await games.delete_working_data(writer.session, game)
                await campaigns.delete(writer.session, row.table.place, row.kind)
                await games.save_seats(writer.session, game, row.seats)
                if record:
                    await results.mark_imported(writer.session, game)
                await writer.enqueue(match, Notice.LOBBY)
                await writer.store(update)
            return update.match

    async def cancel(self, caller: Caller, game: int) -> None:
        async with self.referee.locked(game) as match, self.referee.transaction() as writer:
            require_lobby(match)
            if not (match.is_host(caller) or await moderates(writer.session, caller, match.table.server)):
                raise Refusal(f"Only the host, {match.host_name}, or a moderator can cancel this game.")
            await self.close(writer, match, Status.CANCELLED)

    async def close(self, writer: MatchWriter, match: Match, status: Status) -> None:
        """End a lobby without a game, and tell the table."""
        await games.save(writer.session, replace(match.row, status=status, expires_at=None))
        await games.delete_working_data(writer.session, match.id)
        await writer.enqueue(match, Notice.LOBBY)
        await writer.mail_queue.lobby_changed(Match(replace(match.row, status=status)))

    async def save(self, writer: MatchWriter, row: GameRow) -> None:
        """Store a changed lobby, put off its expiry, and tell the table."""
        expires_at = writer.now + int(self.referee.settings.lobby_expires_after.total_seconds())
        await games.save(writer.session, replace(row, expires_at=expires_at))
        await games.save_seats(writer.session, row.id, row.seats)
        await writer.enqueue(Match(row), Notice.LOBBY)
        await writer.mail_queue.lobby_changed(Match(row))


def require_lobby(match: Match) -> None:
    if match.status == Status.PLAYING:
        remedy = Remedy("give up a seat or take an open one", "seat")
        raise Refusal("The game has already started. Anyone can watch.", remedy=remedy)
    if match.status != Status.LOBBY:
        raise Refusal(NOT_RUNNING[match.status])


def _host_seat(match: Match) -> int:
    return next(at for at, seat in enumerate(match.seats) if seat.person == match.row.host)


async def _require_part_in_campaign(session: Session, caller: Caller, last: Match) -> None:
    """Refuse somebody who would take over the campaign whose latest game is `last`."""
    if last.people and not (last.seats_of(caller) or await moderates(session, caller, last.table.server)):
        raise Refusal(
            f"This channel's campaign is {listed(last.names)}'s. One of them or a moderator can open its "
            "next game, which anyone may join. For a campaign of your own, use another channel or a thread."
        )


def _require_not_imported(match: Match) -> None:
    if match.imported:
        raise Refusal("An imported game keeps the options and the seat order that it came with.")


def _require_host(match: Match, caller: Caller, action: str) -> None:
    require_lobby(match)
    if not match.is_host(caller):
        raise Refusal(f"Only the host, {match.host_name}, can {action}.")


def _arranged(match: Match, order: str) -> GameRow:
    _require_not_imported(match)
    return arranged(match, order)
