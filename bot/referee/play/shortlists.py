"""The best few moves behind a menu, found without holding up other tables."""

from bot.referee.core.jobs import Busy, analyse
from bot.referee.core.match import Match
from games.capabilities import HasOneTapMoves, Shortlist
from games.interface import Menu

NONE = Shortlist((), "")
TOO_BUSY = Shortlist((), "I am too busy to pick out the best of these just now.")


async def shortlist_for(match: Match, seat: int, menu: Menu) -> Shortlist:
    """Return the game's shortlist for a seat's menu. It never refuses, as the menu is enough to play from."""
    game, view = match.game, match.view(seat)
    if not (isinstance(game, HasOneTapMoves) and game.has_shortlist(view, menu)):
        return NONE
    try:
        return await analyse(game.shortlist, view)
    except Busy:
        return TOO_BUSY
