"""Who may moderate, and who may open a game where."""

from bot.referee.core.caller import Caller
from games.refusals import Refusal
from games.text import counted
from storage import servers
from storage.database import Session
from storage.games import Table

NOT_A_MODERATOR = "Only a moderator can do that: somebody with Manage Server, or with the role that this server names."


async def moderates(session: Session, caller: Caller, server: str | None) -> bool:
    """Return whether the caller is a moderator of this server."""
    if server is None or caller.server != server:
        return False
    return caller.admin or (await servers.settings(session, server)).moderators in caller.roles


async def require_moderator(session: Session, caller: Caller) -> str:
    """Return the server that the caller moderates, or refuse."""
    if caller.server is None or not await moderates(session, caller, caller.server):
        raise Refusal(NOT_A_MODERATOR)
    return caller.server


class WrongPlace(Refusal):
    """Games can be opened only in other `places`, which each front end names in its own way."""

    def __init__(self, places: list[str]) -> None:
        super().__init__("This server keeps its games to certain channels.")
        self.places = places


async def require_may_open(session: Session, caller: Caller, table: Table) -> None:
    """Refuse if the server's settings do not let the caller open a game at this table."""
    if table.server is None:
        return
    rules = await servers.settings(session, table.server)
    if rules.starters and rules.starters not in caller.roles and not await moderates(session, caller, table.server):
        raise Refusal("Only members with a certain role can open a game here. Ask a moderator, or join a game.")
    if rules.places and not {table.place, caller.within} & set(rules.places):
        raise WrongPlace(rules.places)
    if rules.most_games is not None and await servers.count_games(session, table.server) >= rules.most_games:
        raise Refusal(f"This server allows {counted(rules.most_games, 'game')} at a time. Wait for one to end.")
