"""Times and news in words, since a mail cannot leave the time zone to its reader."""

from datetime import datetime

from config.zones import zone_info
from storage.news import News


def local_time(moment: int, zone: str) -> str:
    at = datetime.fromtimestamp(moment, zone_info(zone))
    return f"{at:%a} {at.day} {at:%b %H:%M} {at:%Z}"


def news_text(news: News, zone: str) -> str:
    back = f" They expect to be back on {local_time(news.offer[1], zone)}." if news.offer[:1] == ("away",) else ""
    return news.told + back + news.addition
