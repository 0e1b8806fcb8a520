"""Exporting and erasing a person's data."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee
from bot.referee.core.update import is_queue
from bot.referee.past.statistics import Statistics
from bot.referee.tables.lobby import Lobbies
from bot.referee.tables.seats import vacate
from games.interface import seat_word
from games.refusals import Refusal
from storage import (
    admissions,
    announcements,
    erasure,
    exclusions,
    explained_rules,
    mail_senders,
    mailboxes,
    orders,
    people,
    sandboxes,
    seat_data,
)
from storage.announcements import Announcement, SeatOpened
from storage.database import Session
from storage.games import Status
from storage.seat_data import SeatData

EXPORT_VERSION = 1


async def _data_subject(session: Session, caller: Caller) -> int:
    """Return the person whose data is meant. An invited address has data before its owner has played."""
    if caller.account.startswith(mailboxes.MAIL):
        return await people.person_for(session, caller.account)
    return await people.known(session, caller.account) or 0


@dataclass(frozen=True)
class Privacy:
    """Exports or erases everything that is stored about one person."""

    referee: Referee

    async def export(self, caller: Caller) -> bytes:
        """Return all that is stored about the caller, as a JSON file."""
        async with self.referee.database.transaction() as session:
            person = await _data_subject(session, caller)
            preferences, notification_settings = await people.settings(session, caller.account)
            played = await people.games_of(session, person, live=False)
            named = await announcements.naming(session, person)
            addresses = await mailboxes.of_person(session, person)
            others = [one for mailbox in addresses for one in await mail_senders.of_mailbox(session, mailbox.id)]
            bans = await exclusions.bans(session, caller.account, self.referee.now())
            removed_from = await exclusions.removed_from(session, caller.account)
            asked = await admissions.of_person(session, person)
            copies = await sandboxes.of_person(session, person)
            explained = await explained_rules.of_person(session, person)
        hidden, results = await Statistics(self.referee).for_export(person)
        data = {
            "version": EXPORT_VERSION,
            "account": caller.account,
            "email": [mailbox.address for mailbox in addresses],
            "other_addresses": {one.address: "confirmed" if one.confirmed else "not confirmed" for one in others},
            "settings": preferences | notification_settings,
            "games": [await self._own_part(caller, await self.referee.match(game)) for game in played],
            "rules_explained": explained,
            "statistics_hidden": hidden,
            "results": [
                {"game": one.game, "category": one.category, "won": bool(one.won), "seconds_to_move": one.seconds}
                for one in results
            ],
            "bans": [
                {**ban._asdict(), "until": ban.until and datetime.fromtimestamp(ban.until, UTC).isoformat()}
                for ban in bans.values()
            ],
            "removed_from_games": removed_from,
            "seat_requests": [{"game": one.game, "name": one.name, "seat": one.seat_name} for one in asked],
            "sandboxes": [
                {
                    "game": one.game,
                    "from_move": one.base,
                    "moves": [f"{seat_word(m.seat)}: {m.words}" for m in one.moves],
                }
                for one in copies
            ],
            "announcements": [
                {
                    "game": n.game,
                    "at": datetime.fromtimestamp(n.at, UTC).isoformat(),
                    "text": n.named_text,
                    "reason": n.reason,
                }
                for n in named
            ],
        }
        return json.dumps(data, indent=1, ensure_ascii=False).encode()

    async def _own_part(self, caller: Caller, match: Match) -> dict[str, object]:
        seats = match.seats_of(caller)
        async with self.referee.database.reading() as session:
            notes = await seat_data.of_seats(session, match.id, seats, SeatData.NOTE)
            kept = await orders.in_game(session, match.id)
        return {
            "number": match.id,
            "game": match.game.name,
            "name": match.row.name,
            "status": match.status,
            "channel": match.table.place,
            "seats": [match.names[seat] for seat in seats],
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
            await exclusions.erase(session, caller.account, referee.now())
            await erasure.erase(session, person, names, named_in)
        await referee.database.empty_journal()

    async def _stop_orders_naming(self, person: int, names: set[str], game: int) -> None:
        """Stop queued moves that call a person by name, since they could not be read once the name is gone."""
        async with self.referee.database.reading() as session:
            if not await orders.in_game(session, game):
                return
            remove = await erasure.remover_for(session, game, person, names)
        async with self.referee.updating(game) as update:
            for order in update.orders:
                if is_queue(order) and remove(terms := json.dumps(order.terms, ensure_ascii=False)) != terms:
                    if order.ended_at is None:
                        update.stop_order(order, "it names a player who has left")
                    else:
                        update.drop_order(order.seat, order.slot)

    async def _leave(self, caller: Caller, game: int) -> None:
        lobbies, match = Lobbies(self.referee), await self.referee.match(game)
        if match.status == Status.LOBBY:
            with suppress(Refusal):  # it may have just started
                if match.imported and match.is_host(caller):
                    await lobbies.cancel(caller, game)
                else:
                    await lobbies.leave(caller, game)
        async with self.referee.updating(game) as update:
            for seat in update.match.seats_of(caller) if update.match.status == Status.PLAYING else ():
                vacate(update, seat)
                text = "A player has left. A caretaker plays their seat, as {0}, until somebody takes it."
                update.announce(Announcement(text, (update.match.who(seat),), audited=True, action=SeatOpened(seat)))
