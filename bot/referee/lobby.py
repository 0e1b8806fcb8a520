"""Gathering players, starting a game, and calling one off."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.referee.campaigns import unfinished_at
from bot.referee.jobs import compute
from bot.referee.referee import Referee
from bot.referee.rights import may_open, moderates
from bot.referee.run import Run
from bot.referee.sitting import COMPUTER, NOT_RUNNING, Caller, Outdated, Sitting
from bot.referee.stand_ins import stand_in
from bot.referee.storing import Clerk
from games import game_file
from games.campaigns import set_up
from games.chance import Shuffler
from games.extras import HasComputerPlayer
from games.interface import AnyGame, seat_word
from games.options import Option, with_defaults
from games.prose import counted, listed, one_line
from games.refusals import Refusal
from games.vocabulary import Vocabulary, plain_words, squashed
from storage import campaigns, games, imports, notes, people, servers
from storage.database import Session
from storage.games import GameRow, Seat, Status, Table
from storage.outbox import Notice

LONGEST_NAME = 32
EPISODE = "episode"
"""Among a lobby's options, which game of its campaign it is for."""
SEAT_ORDER = Option(
    "order",
    "Seat order",
    {"random": "shuffled at the start", "listed": "as the lobby lists the players"},
    {"listed": ("joined", "chosen", "fixed", "as listed"), "random": ("shuffled",)},
)


class AlreadySeated(Refusal):
    def __init__(self, held: int) -> None:
        super().__init__(f"You already have {'a seat' if held == 1 else counted(held, 'seat')}.")


def lobby_options(game: AnyGame) -> tuple[Option, ...]:
    return *game.options, SEAT_ORDER


def seat_name(wanted: str, taken: Sequence[str]) -> str:
    """Return a name that is one line, not too long, and unlike the others even when typed carelessly."""
    name = one_line(unicodedata.normalize("NFC", wanted[:200]))[:LONGEST_NAME].strip() or "Player"
    used = {squashed(other) or other for other in taken}
    candidates = [name, *(f"{name[: LONGEST_NAME - 2]} {number}" for number in range(2, len(taken) + 2))]
    return next(candidate for candidate in candidates if (squashed(candidate) or candidate) not in used)


def named_after_players(seats: Sequence[Seat], names: Mapping[int, str]) -> tuple[Seat, ...]:
    """Give an imported game's seats the names of the people in them.

    Somebody with several seats gets the file's name after their own, as in "Ana (Player 3)".
    """
    renamed: list[Seat] = []
    for seat in seats:
        name = names.get(seat.person or 0, seat.name)
        if sum(other.person == seat.person for other in seats) > 1 and squashed(name) != squashed(seat.name):
            from_file = f" ({seat.name[: LONGEST_NAME // 2].strip()})"
            name = name[: LONGEST_NAME - len(from_file)].strip() + from_file
        renamed.append(replace(seat, name=seat_name(name, [one.name for one in renamed])))
    return tuple(renamed)


class Lobbies:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    async def require_room(self, session: Session, caller: Caller, table: Table) -> None:
        """Refuse unless the caller may open a game here now."""
        last = await games.latest(session, table.place)
        if last and last.status in (Status.LOBBY, Status.PLAYING):
            what = "an open lobby" if last.status == Status.LOBBY else "a game in progress"
            elsewhere = " Each channel or thread can have its own." * bool(table.destination)
            raise Refusal(f"There is already {what} here, and there is room for only one game at a time." + elsewhere)
        await may_open(session, caller, table)

    async def add(self, session: Session, caller: Caller, table: Table, game: AnyGame) -> GameRow:
        await self.require_room(session, caller, table)
        host = await people.person_for(session, caller.account)
        row = await games.load(session, await games.add(session, table, game.name, host, self._referee.now()))
        assert row
        pace = (await servers.settings(session, table.server)).pace | await games.table_pace(session, table.place)
        return replace(row, pace=pace)

    async def open(
        self, caller: Caller, table: Table, game: AnyGame, options: Mapping[str, str], regroup: bool = False
    ) -> Sitting:
        """`regroup` seats those who played the campaign's last game, with the options that they had."""
        async with self._referee.writing() as clerk:
            carried = await unfinished_at(clerk.session, table.place, game)
            row = await self.add(clerk.session, caller, table, game)
            seats: tuple[Seat, ...] = (Seat(row.host, seat_name(caller.name, [])),)
            if regroup and carried and (last := carried.last):
                group = [one for one in last.row.seats if one.person and not (one.gone or one.offered)]
                if any(one.person == row.host for one in group):
                    seats, options = tuple(Seat(one.person, one.name) for one in group), {**last.row.options, **options}
                elif (
                    not last.seats_of(caller)
                    and last.people
                    and not await moderates(clerk.session, caller, table.server)
                ):
                    raise Refusal(
                        f"This channel's campaign is {listed(last.names)}'s. One of them or a moderator can open its "
                        "next game, which anyone may join. For a campaign of your own, use another channel or a thread."
                    )
            chosen = with_defaults(lobby_options(game), options)
            if carried and carried.next_game:
                chosen[EPISODE] = carried.next_game
            await self.save(clerk, replace(row, options=chosen, seats=seats))
        if table.destination:
            self._referee.on_owed(table.destination)
        return await self._referee.sitting(row.id)

    async def join(self, caller: Caller, game: int, name: str = "", holding: int | None = None) -> str:
        """Take a seat, and return its name. A button says how many the caller was `holding`, so it works once."""
        async with self._referee.holding(game) as sitting, self._referee.writing() as clerk:
            must_be_gathering(sitting)
            if holding not in (None, held := len(sitting.seats_of(caller))):
                raise AlreadySeated(held) if held else Outdated("You have left since. Use Join to come back.")
            return await self._seat(clerk, sitting, caller, name)

    async def _seat(self, clerk: Clerk, sitting: Sitting, who: Caller, name: str = "") -> str:
        if len(sitting.names) >= sitting.game.players[-1]:
            raise Refusal(f"The lobby is full: {sitting.game.title} takes up to {sitting.game.players[-1]}.")
        seat = Seat(await people.person_for(clerk.session, who.account), seat_name(name or who.name, sitting.names))
        await self.save(clerk, replace(sitting.row, seats=(*sitting.row.seats, seat)))
        return seat.name

    async def add_computer(self, caller: Caller, game: int, already: int | None = None) -> str:
        """A button says how many there were `already`, so it works once."""
        async with self._referee.holding(game) as sitting, self._referee.writing() as clerk:
            _must_be_hosting(sitting, caller, "add a computer teammate")
            if not isinstance(sitting.game, HasComputerPlayer):
                raise Refusal(f"I have no computer player for {sitting.game.title}.")
            if already not in (None, len(sitting.computers)):
                raise Outdated(
                    f"The lobby has {counted(len(sitting.computers), 'computer seat')} now. Tap again for one more."
                )
            return await self._seat(clerk, sitting, COMPUTER)

    async def remove_computer(self, caller: Caller, game: int) -> str:
        async with self._referee.holding(game) as sitting, self._referee.writing() as clerk:
            _must_be_hosting(sitting, caller, "remove a computer teammate")
            if not sitting.computers:
                raise Refusal("The lobby has no computer seat.")
            last, seats = sitting.computers[-1], sitting.row.seats
            await self.save(clerk, replace(sitting.row, seats=seats[:last] + seats[last + 1 :]))
            return sitting.names[last]

    async def leave(self, caller: Caller, game: int) -> None:
        """Give up all of the caller's seats. The next player becomes host, and an empty lobby closes."""
        async with self._referee.holding(game) as sitting, self._referee.writing() as clerk:
            must_be_gathering(sitting)
            if not (leaving := sitting.seats_of(caller)):
                raise Refusal("You have no seat in this lobby.")
            seats = tuple(seat for number, seat in enumerate(sitting.row.seats) if number not in leaving)
            if sitting.imported and sitting.is_host(caller):
                raise Refusal("You hold the seats that nobody has taken. Let others take them, or cancel the game.")
            if sitting.imported:
                row = sitting.row
                seats = tuple(Seat(row.host, one.name) if at in leaving else one for at, one in enumerate(row.seats))
            staying = [seat for seat in seats if COMPUTER.account not in seat.accounts]
            if not staying:
                await self.close(clerk, sitting, Status.CANCELLED)
            else:
                host = staying[0].person if sitting.is_host(caller) else sitting.row.host
                await self.save(clerk, replace(sitting.row, seats=seats, host=host))

    async def choose(self, caller: Caller, game: int, options: Mapping[str, str]) -> None:
        async with self._referee.holding(game) as sitting, self._referee.writing() as clerk:
            _must_be_hosting(sitting, caller, "change the options")
            _must_be_new(sitting)
            await self.save(clerk, replace(sitting.row, options={**sitting.row.options, **options}))

    async def seat_first(self, caller: Caller, game: int, name: str) -> None:
        async with self._referee.holding(game) as sitting, self._referee.writing() as clerk:
            _must_be_hosting(sitting, caller, "set the seat order")
            if name not in sitting.names:
                raise Outdated(f"{name} has left the lobby.")
            await self.save(clerk, _arranged(sitting, seat_word(sitting.names.index(name))))

    async def start(self, caller: Caller, game: int, order: str = "") -> Sitting:
        referee = self._referee
        async with referee.holding(game) as sitting:
            _must_be_hosting(sitting, caller, "start the game")
            if len(sitting.names) < (fewest := sitting.game.players[0]):
                raise Refusal(
                    f"{sitting.game.title} needs at least {fewest} players. Wait for others, or join again to "
                    "take another seat yourself." + " Or add a computer." * isinstance(sitting.game, HasComputerPlayer)
                )
            row, record = _arranged(sitting, order) if order.strip() else sitting.row, None
            if sitting.imported:
                async with referee.database.reading() as session:
                    stored, names = await notes.imported(session, game), await imports.players(session, game)
                record = await compute(game_file.from_json, stored)
                row = replace(row, seats=named_after_players(row.seats, names))
            elif row.options[SEAT_ORDER.key] == "random":
                row = replace(row, seats=tuple(Shuffler(referee.randomness(0)).shuffled(row.seats)))
            options = with_defaults(sitting.game.options, row.options)
            run = Run(Sitting(replace(row, options=options)), referee.randomness, stand_in=stand_in)
            async with referee.database.reading() as session:
                carried = await unfinished_at(session, row.table.place, sitting.game)
            if carried and carried.last and carried.last.status == Status.PLAYING:
                raise Refusal("The campaign's last game has been reopened. Cancel this lobby, and finish that first.")
            campaign = carried.for_seats(row.seats) if carried else None
            deal = partial(set_up, sitting.game, campaign, len(row.seats), options)
            await compute(partial(run.follow, record) if record else partial(run.set_up, deal))
            await compute(run.play_automatic)
            async with referee.writing() as clerk:
                await notes.forget(clerk.session, game)
                await campaigns.unload(clerk.session, row.table.place, row.kind)
                await games.save_seats(clerk.session, game, row.seats)
                await clerk.owe(sitting, Notice.LOBBY)
                await clerk.store(run)
            return run.now

    async def cancel(self, caller: Caller, game: int) -> None:
        async with self._referee.holding(game) as sitting, self._referee.writing() as clerk:
            must_be_gathering(sitting)
            if not (sitting.is_host(caller) or await moderates(clerk.session, caller, sitting.row.table.server)):
                raise Refusal(f"Only the host, {sitting.host_name}, or a moderator can cancel this game.")
            await self.close(clerk, sitting, Status.CANCELLED)

    async def close(self, clerk: Clerk, sitting: Sitting, status: Status) -> None:
        await games.save(clerk.session, replace(sitting.row, status=status, expires_at=None))
        await notes.forget(clerk.session, sitting.id)
        await clerk.owe(sitting, Notice.LOBBY)
        await clerk.mailing.lobby_changed(Sitting(replace(sitting.row, status=status)))

    async def save(self, clerk: Clerk, row: GameRow) -> None:
        expires_at = clerk.now + int(self._referee.settings.lobby_expires_after.total_seconds())
        await games.save(clerk.session, replace(row, expires_at=expires_at))
        await games.save_seats(clerk.session, row.id, row.seats)
        await clerk.owe(Sitting(row), Notice.LOBBY)
        await clerk.mailing.lobby_changed(Sitting(row))


def must_be_gathering(sitting: Sitting) -> None:
    if sitting.status != Status.LOBBY:
        started = (
            "The game has already started. Anyone can watch. To give up a seat or take an open one, use /game seat."
        )
        raise Refusal(NOT_RUNNING.get(sitting.status, started))


def _must_be_new(sitting: Sitting) -> None:
    if sitting.imported:
        raise Refusal("An imported game keeps the options and the seat order that it came with.")


def _must_be_hosting(sitting: Sitting, caller: Caller, deed: str) -> None:
    must_be_gathering(sitting)
    if not sitting.is_host(caller):
        raise Refusal(f"Only the host, {sitting.host_name}, can {deed}.")


def _arranged(sitting: Sitting, order: str) -> GameRow:
    """`order` is a kind of seat order, or players' names. Any left out keep their order after those named."""
    _must_be_new(sitting)
    row = sitting.row
    seats = {seat_word(number): seat for number, seat in enumerate(row.seats)}
    kinds = {kind: (kind, *SEAT_ORDER.aliases[kind]) for kind in SEAT_ORDER.values}
    known = Vocabulary("player or order", {word: (seat.name,) for word, seat in seats.items()} | kinds)
    named: list[str] = []
    for part in re.split(r"[,;]", order[:500]):
        typed = plain_words(part)
        while typed:
            found, length = known.match(typed)
            if len(found) != 1:
                raise known.ambiguous(typed[:length], found) if found else known.unknown(typed, list(known))
            named.append(found[0])
            del typed[:length]
    if len(named) == 1 and named[0] in kinds:
        return replace(row, options={**row.options, SEAT_ORDER.key: named[0]})
    if not named or len(set(named) & set(seats)) < len(named):
        raise Refusal(f'Give the order as "random", or name each player once: {listed(sitting.names)}.')
    first = [seats.pop(word) for word in named]
    return replace(row, seats=(*first, *seats.values()), options={**row.options, SEAT_ORDER.key: "listed"})
