"""Reading a table's campaign, and a moderator starting a new one."""

from dataclasses import dataclass

from bot.referee.core.caller import Caller
from bot.referee.core.jobs import analyse
from bot.referee.core.match import Match, Outdated
from bot.referee.core.permissions import require_moderator
from bot.referee.core.referee import Referee
from bot.referee.moderation.actions import CONFIRM_WITHIN, LONGEST_REASON, Confirmation, Moderation
from bot.referee.tables.campaigns import WITH_CAMPAIGNS, TableCampaign, campaign_at, unfinished_at
from games.campaigns import Campaign, HasCampaign
from games.interface import AnyGame
from games.refusals import Refusal
from games.registry import GAMES
from games.text import listed, one_line
from storage import announcements, campaigns, games, servers
from storage.announcements import Announcement
from storage.database import Session
from storage.games import Status, Table

LARGEST_CAMPAIGN_FILE = 1024 * 1024
"""In bytes, checked before the file is fetched. A game may set a lower limit."""


async def _must_be_between_games(session: Session, table: Table, game: AnyGame) -> None:
    last = await games.latest(session, table.place)
    if last and last.kind == game.name and last.status in (Status.LOBBY, Status.PLAYING):
        raise Refusal(f"A game of {game.title} is open here. End it first, or use another table.")


async def save_campaign(session: Session, table: Table, game: AnyGame, campaign: Campaign) -> None:
    """Make this the campaign of the table's next game, or refuse while a game of it is open."""
    await _must_be_between_games(session, table, game)
    await games.add_table(session, table)
    await campaigns.save(session, table.place, game.name, campaign)


@dataclass(frozen=True)
class CampaignService:
    """Shows a table's campaign, and lets a moderator replace it."""

    referee: Referee

    async def at(self, place: str) -> list[TableCampaign]:
        """Return this place's campaigns, or refuse if it has none."""
        async with self.referee.database.reading() as session:
            found = [one for game in WITH_CAMPAIGNS if (one := await campaign_at(session, place, game))]
        if not found:
            titles = listed((game.title for game in WITH_CAMPAIGNS), "or")
            raise Refusal(f"No campaign has begun here. It begins with a table's first game of {titles}.")
        return found

    async def ask_to_start(self, caller: Caller, table: Table, file: bytes | None, reason: str) -> Confirmation | None:
        """Start a campaign from a group's file, or ours afresh. Return a question first if one is under way."""
        (game,) = WITH_CAMPAIGNS
        assert isinstance(game, HasCampaign)
        async with self.referee.database.reading() as session:
            await require_moderator(session, caller)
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
            number = await servers.save_request(session, caller.account, request, self.referee.now())
        if under_way and under_way.last:
            warning = f"This drops the campaign here, which has reached {under_way.next_game}."
            return Confirmation(number, warning, False)
        await self.start(caller, table, number)
        return None

    async def start(self, caller: Caller, table: Table, number: int) -> None:
        """Start the campaign that `ask_to_start` stored under this number."""
        async with self.referee.database.transaction() as session:
            await require_moderator(session, caller)
            asked = await servers.take_request(session, number, caller.account, self.referee.now() - CONFIRM_WITHIN)
        if not asked or asked.get("place") != table.place:
            raise Outdated("That has been done already, or was asked too long ago. Give the command again.")
        game, moderator = GAMES[asked["kind"]], await Moderation(self.referee).who(caller)
        text = f"{{0}} set up a new campaign of {game.title}{', from a file' if asked['own'] else ''}."
        async with self.referee.transaction() as writer:
            await save_campaign(writer.session, table, game, asked["campaign"])
            item = Announcement(text, (moderator,), asked["reason"], audited=True)
            if last := await games.latest(writer.session, table.place):
                await writer.announce(Match(last), item)
            else:
                await announcements.add(writer.session, table.server, None, item, writer.now)
        if table.destination:
            self.referee.on_queued(table.destination)
