"""A message before it is sent, with its picture."""

import logging
from dataclasses import dataclass, field, replace
from io import BytesIO
from zlib import crc32

import discord

from bot.discord.markdown import LONGEST_MESSAGE, truncate
from bot.discord.views.widgets import Control
from bot.images import cache
from bot.referee.core.match import Match
from games.interface import Subject

logger = logging.getLogger(__name__)

LONGEST_ALT_TEXT = 1024
NO_PICTURE = "I could not show the picture. /board has a text form."


@dataclass(frozen=True)
class Attachment:
    """A file to upload with a message."""

    name: str
    content: bytes
    description: str = ""

    def file(self) -> discord.File:
        description = truncate(self.description, LONGEST_ALT_TEXT) or None
        return discord.File(BytesIO(self.content), self.name, description=description)


@dataclass
class Message:
    """A message's text in Discord's markup, its controls and files, and whom it may ping."""

    content: str
    rows: list[list[Control]] = field(default_factory=list)
    attachments: list[Attachment] | None = field(default_factory=list)
    """None keeps those of the message that this replaces."""
    pings: list[int] = field(default_factory=list)
    role: int | None = None
    """To ping too."""

    def files(self) -> list[discord.File]:
        return [attachment.file() for attachment in self.attachments or ()]

    def without_picture(self) -> "Message":
        return replace(self, content=truncate(f"{self.content}\n{NO_PICTURE}", LONGEST_MESSAGE), attachments=[])

    @property
    def allowed_mentions(self) -> discord.AllowedMentions:
        users = [discord.Object(user) for user in dict.fromkeys(self.pings)]
        roles = [discord.Object(self.role)] if self.role else False
        return discord.AllowedMentions(everyone=False, roles=roles, users=users, replied_user=False)


def picture_name(match: Match, subject: Subject) -> str:
    """Return a file name that says what a picture shows, so that a panel need not upload the same picture again."""
    return f"board-{match.id}-{match.row.entries}-{crc32(repr(subject).encode()):x}.png"


async def board_picture(match: Match, subject: Subject) -> list[Attachment]:
    """Return a picture of the public view or, if drawing fails, nothing: a picture never stops a message."""
    try:
        picture = await cache.get_picture(match, subject)
    except Exception:
        logger.exception("Could not draw game %d", match.id)
        return []
    return [Attachment(picture_name(match, subject), picture.png, picture.alt_text)]
