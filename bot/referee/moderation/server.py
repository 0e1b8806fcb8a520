"""A moderator's view of a whole server: its settings, its games and its audit log."""

from dataclasses import dataclass, replace
from typing import Any

from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.permissions import require_moderator
from bot.referee.core.referee import Referee
from bot.referee.moderation.actions import Moderation
from bot.referee.tables.campaigns import WITH_CAMPAIGNS
from bot.referee.tables.pace import Pace, read_pace
from games.refusals import Refusal
from games.text import listed
from storage import announcements, servers
from storage.announcements import Announcement
from storage.servers import ServerSettings

PAGE = 8
MOST_PLACES = 40
LABELS = {
    "moderators": "the moderators' role",
    "starters": "who may open games",
    "places": "where games may be opened",
    "most_games": "how many games there may be",
    "pace": "the default pace",
    "threads": "whether every game gets a thread",
    "ping": "the role to ping for new games",
}


@dataclass(frozen=True)
class SettingsChange:
    """Changes to a server's settings. A field left at its default changes nothing."""

    moderators: str | None = None
    starters: str | None = None
    allow: str | None = None
    disallow: str | None = None
    most_games: int | None = None
    pace: str = ""
    reset: str = ""
    """One of `LABELS`."""
    threads: bool | None = None
    ping: str | None = None

    def made_to(self, rules: ServerSettings) -> ServerSettings:
        """Return the settings with these changes made, or refuse."""
        if self.reset:
            rules = replace(rules, **{self.reset: getattr(ServerSettings(), self.reset)})
        if self.disallow and self.disallow not in rules.places:
            raise Refusal("That channel is not on the list. To keep games out of it, allow the channels that you want.")
        places = [place for place in dict.fromkeys([*rules.places, self.allow]) if place and place != self.disallow]
        if len(places) > MOST_PLACES:
            raise Refusal(f"The list can have up to {MOST_PLACES} channels. Each one's threads count with it.")
        given: dict[str, Any] = {
            key: getattr(self, key) for key in ("moderators", "starters", "most_games", "threads", "ping")
        }
        given = {key: value for key, value in given.items() if value is not None}
        return replace(rules, places=places, pace=rules.pace | read_pace(self.pace), **given)


@dataclass(frozen=True)
class ServerAdmin:
    """Shows a server's settings, games and audit log to its moderators, and changes the settings."""

    referee: Referee

    async def settings(self, caller: Caller, changes: SettingsChange) -> ServerSettings:
        """Make any changes, and return the server's settings."""
        async with self.referee.database.reading() as session:
            await require_moderator(session, caller)
        moderator = await Moderation(self.referee).who(caller)
        async with self.referee.database.transaction() as session:
            server = await require_moderator(session, caller)
            before = await servers.settings(session, server)
            after = changes.made_to(before)
            if after.moderators != before.moderators and not caller.admin:
                raise Refusal("Only somebody with Manage Server can choose the moderators' role.")
            if after.moderators == server:  # Discord's role for everyone
                raise Refusal("That would make everybody a moderator. Choose a role that only some members have.")
            if after.ping != before.ping and not caller.admin:  # members may be able to give it to themselves
                raise Refusal("Only somebody with Manage Server can choose the role to ping.")
            if after.ping == server:
                raise Refusal("That would ping everybody. Choose a role that members have only if they want it.")
            if changed := [label for key, label in LABELS.items() if getattr(before, key) != getattr(after, key)]:
                await servers.save_settings(session, server, after)
                item = Announcement(f"{{0}} changed {listed(changed)}.", (moderator,), audited=True)
                await announcements.add(session, server, None, item, self.referee.now())
        return after

    def default_pace(self, rules: ServerSettings) -> list[str]:
        return Pace.of(rules.pace).describe(self.referee.remind_after)

    async def games(self, caller: Caller, skip: int = 0) -> tuple[list[Match], int]:
        """Return a page of the server's games, longest stalled first, and how many there are."""
        async with self.referee.database.reading() as session:
            server = await require_moderator(session, caller)
            found = await servers.longest_stalled(session, server, [game.name for game in WITH_CAMPAIGNS])
        return [await self.referee.match(game) for game in found[skip : skip + PAGE]], len(found)

    async def audit_log(self, caller: Caller, before: int | None = None) -> list[Announcement]:
        async with self.referee.database.reading() as session:
            return await announcements.audit_log(session, await require_moderator(session, caller), before, PAGE)
