"""One person's settings, absence and waiting turns, across all their games."""

from dataclasses import dataclass, replace

from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee
from bot.referee.users.notification_settings import NotificationSettings, read_settings
from games.options import with_defaults
from games.refusals import Refusal
from games.registry import PREFERENCES
from storage import games, mailboxes, people, turn_clocks
from storage.announcements import Announcement, PlayerAway
from storage.games import Status

MOST_TURNS = 100


@dataclass(frozen=True)
class Profile:
    """A person's settings and linked address, and whether the request `changed` any."""

    preferences: dict[str, str]
    notification_settings: NotificationSettings
    changed: bool
    address: str


@dataclass(frozen=True)
class Profiles:
    """Reads and changes what a person has set for all their games."""

    referee: Referee

    async def update_settings(self, caller: Caller, text: str = "") -> Profile:
        """Change any settings that the text gives, and return the profile. A new preference may make a move."""
        referee = self.referee
        async with referee.database.transaction() as session:
            preferences, settings = await people.settings(session, caller.account)
            was_away = max(NotificationSettings.of(settings).away_until, referee.now())
            new_preferences, new_settings = read_settings(text, settings, referee.now())
            preferences, settings, live = preferences | new_preferences, settings | new_settings, []
            if changed := bool(new_preferences or new_settings):
                person = await people.person_for(session, caller.account)
                await people.save_settings(session, person, preferences, settings)
                live = await people.games_of(session, person)
            linked = await mailboxes.of_person(session, await people.known(session, caller.account) or 0)
        chosen = NotificationSettings.of(settings)
        absence_changed = "away" in new_settings and max(chosen.away_until, referee.now()) != was_away
        for game in live:
            await self._apply_to_game(caller, game, chosen.away_until if absence_changed else None)
        return Profile(with_defaults(PREFERENCES, preferences), chosen, changed, linked[0].address if linked else "")

    async def _apply_to_game(self, caller: Caller, game: int, away_until: int | None) -> None:
        """Let new settings take effect in a game, and announce an absence if `away_until` is given."""
        async with self.referee.updating(game) as update:
            seats = update.match.seats_of(caller)
            if away_until is not None and seats and update.match.status == Status.PLAYING:
                text, action = ("{0} is away.", PlayerAway(away_until)) if away_until else ("{0} is back.", None)
                update.announce(Announcement(text, (update.match.who(seats[0]),), action=action))
        async with self.referee.locked(game) as match, self.referee.transaction() as writer:
            await writer.retime(match)

    async def zone(self, caller: Caller) -> str:
        """Return the name of the caller's time zone."""
        async with self.referee.database.reading() as session:
            _, settings = await people.settings(session, caller.account)
        return NotificationSettings.of(settings).zone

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

    async def turns(self, account: str) -> list[Match]:
        """Return the games that await this account, the longest waiting first."""
        async with self.referee.database.reading() as session:
            found = await turn_clocks.games_awaiting(session, account)
        matches = [await self.referee.match(game) for game in found[:MOST_TURNS]]
        return [match for match in matches if not match.paused]

    async def snooze(self, caller: Caller, game: int | None, seconds: int) -> int:
        """Put off the caller's reminders in one game or all, and return when they will be reminded."""
        found = [match.id for match in await self.turns(caller.account) if game in (None, match.id)]
        if not found:
            raise Refusal("Nothing is waiting for you here, so there is nothing to snooze.")
        until = self.referee.now() + seconds
        for number in found:
            async with self.referee.locked(number) as match, self.referee.transaction() as writer:
                own = match.seats_of(caller)
                clocks = (await turn_clocks.in_game(writer.session, number)).values()
                await writer.retime(match, (replace(w, snoozed_until=until) if w.seat in own else w for w in clocks))
        return (await self.update_settings(caller)).notification_settings.reachable_at(until)
