"""The referee's times, news and refusals, as a mail must put them."""

from datetime import datetime

from bot.parsing.zones import zone_info
from storage.announcements import Announcement, PlayerAway


def local_time(moment: int, zone: str) -> str:
    """A mail cannot leave the time zone to its reader, as Discord does."""
    at = datetime.fromtimestamp(moment, zone_info(zone))
    return f"{at:%a} {at.day} {at:%b %H:%M} {at:%Z}"


def news_text(news: Announcement, zone: str) -> str:
    if isinstance(news.action, PlayerAway):
        return f"{news.named_text} They expect to be back on {local_time(news.action.until, zone)}."
    return news.named_text + news.suffix
