"""Three people bidding in a game of 1858 through the stand-in for Discord, where every move is a hand-off."""

from harness.discord_server import until


class Auction:
    """A table of the bot in another process, at which each player in turn raises the bid."""

    def __init__(self, service, players=None):
        self.service, self.discord = service, service.discord
        self.channel = next(self.discord.ids)
        self.messages = f"/channels/{self.channel}/messages"
        self.players = players or [self.discord.user(name) for name in ("Ana", "Ben", "Cy")]
        self.bids = 0

    @property
    def awaited(self):
        return self.players[self.bids % 3]

    @property
    def pings(self):
        return [post for post in self.discord.posted(self.channel) if post.pinged]

    async def slash(self, user, command, /, **options):
        interaction = await self.discord.slash(user, self.channel, command, **options)
        await until(lambda: interaction.answers)
        return interaction

    async def open(self):
        await self.slash(self.players[0], "game new", game="1858", options="order=listed")
        for player in self.players[1:]:
            await self.slash(player, "game join")
        await self.slash(self.players[0], "game start")
        await self.announced()
        return self

    async def begin_bid(self):
        return await self.discord.slash(self.awaited, self.channel, "move", text=f"bid P&L {125 + 5 * self.bids}")

    async def played(self):
        """The number of bids that are stored."""
        self.bids = (await self.service.match(self.channel)).row.entries - 1
        return self.bids

    async def bid(self):
        interaction = await self.begin_bid()
        await until(lambda: interaction.answers)
        await self.played()
        return interaction

    async def announced(self):
        """Each hand-off so far has brought exactly one ping."""
        await until(lambda: len(self.pings) > self.bids)
        assert [post.pinged for post in self.pings] == [{self.players[at % 3].id} for at in range(self.bids + 1)]

    async def goes_on(self):
        before = self.bids
        assert f"bid P{125 + 5 * before}" in (await self.bid()).answers[-1] and self.bids == before + 1
        await self.announced()
