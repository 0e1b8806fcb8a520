"""What concerns one person across all their games: settings, absence, their turns, and their data."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bot.referee.habits import Habits, read_settings
from bot.referee.lobby import Lobbies
from bot.referee.referee import Referee
from bot.referee.run import QUEUE
from bot.referee.seats import VOLUNTEER, vacate
from bot.referee.sitting import Caller, Sitting
from games.options import with_defaults
from games.refusals import Refusal
from games.registry import PREFERENCES
from storage import awaited, erasure, games, mail_senders, mailboxes, news, orders, papers, people
from storage.database import Session
from storage.games import Status
from storage.news import News
from storage.papers import Paper

AWAY = "away"
MOST_TURNS = 100
EXPORT_VERSION = 1


@dataclass(frozen=True)
class Profile:
    preferences: dict[str, str]
    habits: Habits
    changed: bool
    address: str


async def _data_subject(session: Session, caller: Caller) -> int:
    """An address is stored from its first invitation, before its owner is a person that we know."""
    if caller.account.startswith(mailboxes.MAIL):
        return await people.person_for(session, caller.account)
    return await people.known(session, caller.account) or 0


@dataclass(frozen=True)
class Personal:
    referee: Referee

    async def settle(self, caller: Caller, text: str = "") -> Profile:
        """Change any settings that the text gives, which also answers any open question that they settle."""
        referee = self.referee
        async with referee.database.transaction() as session:
            preferences, habits = await people.settings(session, caller.account)
            was_away = max(Habits.of(habits).away_until, referee.now())
            wishes, new_habits = read_settings(text, habits, referee.now())
            preferences, habits, live = preferences | wishes, habits | new_habits, []
            if changed := bool(wishes or new_habits):
                person = await people.person_for(session, caller.account)
                await people.save_settings(session, person, preferences, habits)
                live = await people.games_of(session, person)
            linked = await mailboxes.of_person(session, await people.known(session, caller.account) or 0)
        until = Habits.of(habits).away_until
        for game in live:
            await self._apply(
                caller, game, until if "away" in new_habits and max(until, referee.now()) != was_away else None
            )
        return Profile(
            with_defaults(PREFERENCES, preferences), Habits.of(habits), changed, linked[0].address if linked else ""
        )

    async def _apply(self, caller: Caller, game: int, away_until: int | None) -> None:
        async with self.referee.changing(game) as run:
            seats = run.now.seats_of(caller)
            if away_until is not None and seats and run.now.status == Status.PLAYING:
                text, offer = ("{0} is away.", (AWAY, away_until)) if away_until else ("{0} is back.", ())
                run.announce(News(text, (run.now.who(seats[0]),), offer=offer))
        async with self.referee.holding(game) as sitting, self.referee.writing() as clerk:
            await clerk.retime(sitting)

    async def unlink(self, caller: Caller) -> None:
        """Forget their address, and with it every secret that was mailed there."""
        async with self.referee.database.transaction() as session:
            person = await people.known(session, caller.account) or 0
            if not (linked := await mailboxes.of_person(session, person)):
                raise Refusal("You have no address linked.")
            for game in await people.games_of(session, person):
                if (row := await games.load(session, game)) and not row.table.destination:
                    raise Refusal(f"You play game {game} by email alone. Hand that seat on first, or see the game out.")
            for mailbox in linked:
                await mailboxes.remove(session, mailbox)

    async def turns(self, account: str) -> list[Sitting]:
        """The games that await them, the longest waiting first."""
        async with self.referee.database.reading() as session:
            found = await awaited.games_awaiting(session, account)
        sittings = [await self.referee.sitting(game) for game in found[:MOST_TURNS]]
        return [sitting for sitting in sittings if not sitting.row.paused]

    async def snooze(self, caller: Caller, game: int | None, seconds: int) -> int:
        """In one game or all. Returns when they will be reminded."""
        found = [sitting.id for sitting in await self.turns(caller.account) if game in (None, sitting.id)]
        if not found:
            raise Refusal("Nothing is waiting for you here, so there is nothing to snooze.")
        until = self.referee.now() + seconds
        for number in found:
            async with self.referee.holding(number) as sitting, self.referee.writing() as clerk:
                own = sitting.seats_of(caller)
                waits = (await awaited.in_game(clerk.session, number)).values()
                await clerk.retime(sitting, (replace(w, snoozed_until=until) if w.seat in own else w for w in waits))
        return (await self.settle(caller)).habits.reachable_at(until)

    async def export(self, caller: Caller) -> bytes:
        async with self.referee.database.transaction() as session:
            person = await _data_subject(session, caller)
            preferences, habits = await people.settings(session, caller.account)
            played, named = await people.games_of(session, person, live=False), await news.naming(session, person)
            addresses = await mailboxes.of_person(session, person)
            others = [one for mailbox in addresses for one in await mail_senders.of_mailbox(session, mailbox.id)]
        data = {
            "version": EXPORT_VERSION,
            "account": caller.account,
            "email": [mailbox.address for mailbox in addresses],
            "other_addresses": {one.address: "confirmed" if one.confirmed else "not confirmed" for one in others},
            "settings": preferences | habits,
            "games": [await self._own_part(caller, await self.referee.sitting(game)) for game in played],
            "announcements": [
                {
                    "game": n.game,
                    "at": datetime.fromtimestamp(n.at, UTC).isoformat(),
                    "text": n.told,
                    "reason": n.reason,
                }
                for n in named
            ],
        }
        return json.dumps(data, indent=1, ensure_ascii=False).encode()

    async def _own_part(self, caller: Caller, sitting: Sitting) -> dict[str, object]:
        seats = sitting.seats_of(caller)
        async with self.referee.database.reading() as session:
            notes = await papers.of_seats(session, sitting.id, seats, Paper.NOTE)
            kept = await orders.in_game(session, sitting.id)
        return {
            "number": sitting.id,
            "game": sitting.game.name,
            "status": sitting.status,
            "channel": sitting.row.table.place,
            "seats": [sitting.names[seat] for seat in seats],
            "notes": list(notes.values()),
            "orders": [order.summary for order in kept if order.seat in seats and order.ended_at is None],
        }

    async def erase(self, caller: Caller) -> None:
        """Erase the caller's data. Their running games go on, with a caretaker in an open seat."""
        referee = self.referee
        async with referee.database.transaction() as session:
            person = await _data_subject(session, caller)
            live, named_in = await people.games_of(session, person), await erasure.games_naming(session, person)
            names = await erasure.names_of(session, person) | {caller.name}
        for game in named_in:
            await self._stop_orders_naming(person, names, game)
        for game in live:
            await self._leave(caller, game)
        async with referee.database.transaction() as session:
            await erasure.erase(session, person, names, named_in)

    async def _stop_orders_naming(self, person: int, names: set[str], game: int) -> None:
        """Stop queued moves that call a person by name, since they could not be read once the name is gone."""
        async with self.referee.database.reading() as session:
            if not await orders.in_game(session, game):
                return
            remove = await erasure.remover_for(session, game, person, names)
        async with self.referee.changing(game) as run:
            for order in run.orders:
                if (
                    order.slot.startswith(QUEUE)
                    and remove(terms := json.dumps(order.terms, ensure_ascii=False)) != terms
                ):
                    if order.ended_at is None:
                        run.stop_order(order, "it names a player who has left")
                    else:
                        run.drop_order(order.seat, order.slot)

    async def _leave(self, caller: Caller, game: int) -> None:
        lobbies, sitting = Lobbies(self.referee), await self.referee.sitting(game)
        if sitting.status == Status.LOBBY:
            with suppress(Refusal):  # it may have just started
                if sitting.imported and sitting.is_host(caller):
                    await lobbies.cancel(caller, game)
                else:
                    await lobbies.leave(caller, game)
        async with self.referee.changing(game) as run:
            for seat in run.now.seats_of(caller) if run.now.status == Status.PLAYING else ():
                vacate(run, seat)
                text = "A player has left. A caretaker plays their seat, as {0}, until somebody takes it."
                run.announce(News(text, (run.now.who(seat),), audited=True, offer=(VOLUNTEER, seat)))
