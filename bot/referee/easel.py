"""Drawing off the event loop, and only once for all the messages that show the same thing."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache

from bot.referee.sitting import Sitting
from games.interface import Subject
from renderer.interface import Picture
from renderer.registry import draw
from storage.database import packed

# Their own threads, so that no move queues behind pictures. One compresses while the other pastes; more would only
# wait, and each keeps a board's worth of memory.
_painters = ThreadPoolExecutor(2, "painter")


@dataclass(frozen=True)
class _Commission:
    key: tuple[str, ...] = field(repr=False)
    sitting: Sitting = field(compare=False)
    subject: Subject = field(compare=False)

    def carry_out(self) -> Picture:
        return draw(self.sitting.game.name, self.sitting.view(), self.sitting.names, self.subject)


@lru_cache(maxsize=8)
def _started(loop: asyncio.AbstractEventLoop, commission: _Commission) -> asyncio.Future[Picture]:
    return loop.run_in_executor(_painters, commission.carry_out)


def forget() -> None:
    _started.cache_clear()


async def picture(sitting: Sitting, subject: Subject) -> Picture:
    """Of the public view."""
    key = (sitting.game.name, packed(sitting.row.position), repr(subject), *sitting.names)
    try:
        # Shielded, as another message may be waiting for it too.
        return await asyncio.shield(_started(asyncio.get_running_loop(), _Commission(key, sitting, subject)))
    except Exception:
        forget()  # the next try may do better
        raise
