"""The stand-in for Discord, with the routes that describe a server: one text channel, and a thread in it."""

from discord import Permissions

from bot.discord.permissions import PERMISSIONS
from harness.discord_server import APPLICATION, BOT_USER, GUILD, FakeDiscord

SERVER = f"discord:{GUILD}"
ROLE, CHANNEL, THREAD = 8, 100, 101


class FakeGuild(FakeDiscord):
    """A fake Discord in which a test can change what the bot is permitted to do."""

    def __init__(self):
        super().__init__()
        self.application, self.joined, self.locked, self._overwrites = dict(APPLICATION), True, False, []

    def deny(self, **permissions):
        """To the bot's role, in the channel."""
        self._overwrites = [{"id": str(ROLE), "type": 0, "allow": "0", "deny": str(Permissions(**permissions).value)}]

    def _act(self, method, path, body):
        server, place = {"id": GUILD, "name": "Club"}, {"guild_id": GUILD, "name": "games"}
        match path.strip("/").split("/"):
            case "oauth2", "applications", "@me":
                return self.application
            case "users", "@me", "guilds":
                return [server] if self.joined else []
            case "guilds", _:
                roles = ((GUILD, "@everyone", 0), (str(ROLE), "Turnpost", PERMISSIONS.value))
                return server | {"roles": [{"id": n, "name": name, "permissions": str(p)} for n, name, p in roles]}
            case "guilds", _, "members", _:
                return {"user": BOT_USER, "roles": [str(ROLE)], "flags": 0}
            case "guilds", _, "channels":
                return [place | {"id": CHANNEL, "type": 0, "position": 0, "permission_overwrites": self._overwrites}]
            case "channels", number if int(number) == THREAD:
                times = {"auto_archive_duration": 60, "archive_timestamp": "2027-01-15T08:00:00+00:00"}
                thread = {"id": number, "type": 11, "parent_id": CHANNEL, "owner_id": "42"}
                counts = {"message_count": 1, "member_count": 1}
                return place | thread | counts | {"thread_metadata": times | {"archived": True, "locked": self.locked}}
        return super()._act(method, path, body)
