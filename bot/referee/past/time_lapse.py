"""Making an animated picture of a whole game."""

from bot.images import cache
from bot.referee.core.jobs import analyse, reserve_analysis
from bot.referee.core.match import Match
from bot.referee.past.timeline import Timeline, load_timeline
from games.refusals import Refusal
from renderer.animation import animate
from storage.database import Database

MOST_FRAMES = 48


def _evenly_spaced(timeline: Timeline) -> list[Match]:
    """Return the game at moments from its start to its end."""
    moments = list(timeline.moments)
    picked = dict.fromkeys(moments[(len(moments) - 1) * step // (MOST_FRAMES - 1)] for step in range(MOST_FRAMES))
    return [timeline.after(moment) for moment in picked]


async def time_lapse(database: Database, match: Match) -> bytes:
    """Return a GIF of the public board from the start of a game until now. It counts as the caller's analysis."""
    await reserve_analysis()
    moments = await analyse(_evenly_spaced, await load_timeline(database, match))
    if len(moments) < 2:
        raise Refusal("Nobody has moved yet, so a time-lapse would have only one picture.")
    # One at a time, so that other tables' pictures are drawn in between.
    return await analyse(animate, [(await cache.draw_uncached(then, "")).png for then in moments])
