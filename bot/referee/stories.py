"""Reading a table's campaign, and a moderator starting a new one."""

from dataclasses import dataclass

from bot.referee.campaigns import WITH_CAMPAIGNS, campaign_at, unfinished_at
from bot.referee.jobs import analyse
from bot.referee.moderation import CONFIRM_WITHIN, LONGEST_REASON, Moderation, Question
from bot.referee.referee import Referee
from bot.referee.rights import must_moderate
from bot.referee.sitting import Caller, Outdated, Sitting
from games.campaigns import Campaign, HasCampaign
from games.interface import AnyGame
from games.prose import listed, one_line
from games.refusals import Refusal
from games.registry import GAMES
from storage import campaigns, games, news, servers
from storage.database import Session
from storage.games import Status, Table
from storage.news import News

LARGEST_CAMPAIGN_FILE = 1024 * 1024
"""Before it is even fetched. A game may set a lower limit."""


async def _must_be_between_games(session: Session, table: Table, game: AnyGame) -> None:
    last = await games.latest(session, table.place)
    if last and last.kind == game.name and last.status in (Status.LOBBY, Status.PLAYING):
        raise Refusal(f"A game of {game.title} is open here. End it first, or use another table.")


async def keep_campaign(session: Session, table: Table, game: AnyGame, campaign: Campaign) -> None:
    await _must_be_between_games(session, table, game)
    await games.add_table(session, table)
    await campaigns.load(session, table.place, game.name, campaign)


@dataclass(frozen=True)
class Stories:
    referee: Referee

    async def chronicle(self, place: str) -> list[str]:
        async with self.referee.database.reading() as session:
            found = [one for game in WITH_CAMPAIGNS if (one := await campaign_at(session, place, game))]
        if not found:
            titles = listed((game.title for game in WITH_CAMPAIGNS), "or")
            raise Refusal(f"No campaign has begun here. It begins with a table's first game of {titles}.")
        return [line for one in found for line in one.game.chronicle(one.campaign)]

    async def ask_to_start(self, caller: Caller, table: Table, file: bytes | None, reason: str) -> Question | None:
        """From a group's own file, or ours afresh. If that would drop a campaign under way, they must confirm."""
        (game,) = WITH_CAMPAIGNS
        assert isinstance(game, HasCampaign)
        async with self.referee.database.reading() as session:
            await must_moderate(session, caller)
            await _must_be_between_games(session, table, game)
            under_way = await unfinished_at(session, table.place, game)
        request = {
            "place": table.place,
            "kind": game.name,
            "campaign": await analyse(game.new_campaign, file),
            "own": file is not None,
            "reason": one_line(reason[:LONGEST_REASON]),
        }
        async with self.referee.database.transaction() as session:
            number = await servers.keep_request(session, caller.account, request, self.referee.now())
        if under_way and under_way.last:
            return Question(number, f"This drops the campaign here, which has reached {under_way.next_game}.", False)
        await self.start(caller, table, number)
        return None

    async def start(self, caller: Caller, table: Table, number: int) -> None:
        async with self.referee.database.reading() as session:
            await must_moderate(session, caller)
        async with self.referee.database.transaction() as session:
            asked = await servers.take_request(session, number, caller.account, self.referee.now() - CONFIRM_WITHIN)
        if not asked or asked.get("place") != table.place:
            raise Outdated("That has been done already, or was asked too long ago. Give the command again.")
        game, moderator = GAMES[asked["kind"]], await Moderation(self.referee).who(caller)
        text = f"{{0}} set up a new campaign of {game.title}{', from a file' * asked['own']}."
        async with self.referee.writing() as clerk:
            await keep_campaign(clerk.session, table, game, asked["campaign"])
            item = News(text, (moderator,), asked["reason"], audited=True)
            if last := await games.latest(clerk.session, table.place):
                await clerk.announce(Sitting(last), item)
            else:
                await news.add(clerk.session, table.server, None, item, clerk.now)
        if table.destination:
            self.referee.on_owed(table.destination)
