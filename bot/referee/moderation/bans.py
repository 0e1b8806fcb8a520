"""Banning a member from a server's games, and lifting a ban."""

from dataclasses import dataclass
from datetime import UTC, datetime

from bot.parsing.dates import read_end
from bot.parsing.key_values import parse_or_refuse
from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.permissions import require_moderator
from bot.referee.core.referee import Referee
from bot.referee.moderation.actions import LONGEST_REASON
from bot.referee.queries import live_games
from bot.referee.tables.admissions import Admissions, named
from bot.referee.tables.entry import is_banned
from bot.referee.users.notification_settings import NotificationSettings
from games.refusals import Refusal
from games.text import one_line
from storage import announcements, exclusions, people
from storage.announcements import Announcement
from storage.exclusions import Ban
from storage.games import Status


@dataclass(frozen=True)
class Bans:
    """Bans and unbans members for a server's moderators, and audits both."""

    referee: Referee

    async def ban(self, caller: Caller, member: Caller, reason: str, until: str = "") -> tuple[Ban, list[Match]]:
        """Ban a member and take them out of the server's lobbies. Returns the ban, and the games that they still play.

        `until` is a date or a length of time, as the moderator typed it.
        """
        referee, reason = self.referee, one_line(reason[:LONGEST_REASON])
        async with referee.transaction() as writer:
            session, now = writer.session, writer.now
            server = await require_moderator(session, caller)
            if member.account == caller.account:
                raise Refusal("You cannot ban yourself.")
            zone = NotificationSettings.of((await people.settings(session, caller.account))[1]).zone
            end = parse_or_refuse("until", lambda text: read_end(text, now, zone), until) if until.strip() else None
            await exclusions.ban(session, member.account, ban := Ban(server, end, reason))
            both = await named(session, caller), await named(session, member)
            length = f" until {datetime.fromtimestamp(end, UTC):%d %b %Y %H:%M} UTC" if end else ""
            item = Announcement(f"{{0}} banned {{1}} from this server's games{length}.", both, reason, audited=True)
            await announcements.add(session, server, None, item, now)
        playing = []
        for game in await live_games(referee, member.account):
            async with referee.locked(game) as match:
                if match.table.server != server or not (seats := match.seats_of(member)):
                    continue
                if match.status == Status.LOBBY:
                    async with referee.transaction() as writer:
                        await Admissions(referee).unseat(writer, match, seats[0], both[0])
                elif match.status == Status.PLAYING:
                    playing.append(match)
        return ban, playing

    async def unban(self, caller: Caller, member: Caller, reason: str = "") -> None:
        async with self.referee.transaction() as writer:
            session = writer.session
            server = await require_moderator(session, caller)
            if member.account == caller.account and not caller.admin:
                raise Refusal("You cannot lift your own ban. Ask another moderator.")
            if not await is_banned(session, member.account, server, writer.now):
                raise Refusal(f"{member.name} is not banned from this server's games.")
            await exclusions.unban(session, member.account, server)
            both = await named(session, caller), await named(session, member)
            item = Announcement("{0} lifted the ban on {1}.", both, one_line(reason[:LONGEST_REASON]), audited=True)
            await announcements.add(session, server, None, item, writer.now)
