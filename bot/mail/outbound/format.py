"""The referee's times, news and refusals, as a mail must put them."""

import re
from datetime import datetime

from bot.parsing.zones import zone_info
from storage.announcements import Announcement

SLASH_COMMAND = re.compile(r'"[^"]*"|(?<!\S)/(?:game )?([a-z]+)\b')


def local_time(moment: int, zone: str) -> str:
    """A mail cannot leave the time zone to its reader, as Discord does."""
    at = datetime.fromtimestamp(moment, zone_info(zone))
    return f"{at:%a} {at.day} {at:%b %H:%M} {at:%Z}"


def news_text(news: Announcement, zone: str) -> str:
    back = f" They expect to be back on {local_time(news.offer[1], zone)}." if news.offer[:1] == ("away",) else ""
    return news.told + back + news.addition


def without_slashes(refusal: str) -> str:
    """Discord's /game seat is "seat" in a mail. What stands in quotation marks is the player's own, and stays."""
    return SLASH_COMMAND.sub(lambda found: f'"{found[1]}"' if found[1] else found[0], refusal)
