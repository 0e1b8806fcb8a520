"""Discord's users, roles, channels and times, as the referee knows them and as messages show them."""

import re
from collections.abc import Iterable, Sequence

from bot.discord.markdown import escape
from bot.records import Table
from bot.referee.core.match import Match
from games.interface import seat_word
from games.text import listed

ACCOUNT_PREFIX = "discord:"


def to_account_id(snowflake: int) -> str:
    return f"{ACCOUNT_PREFIX}{snowflake}"


def snowflake(known: str) -> int:
    return int(known.removeprefix(ACCOUNT_PREFIX))


def user_at(match: Match, seat: int) -> int | None:
    ours = (account for account in match.row.seats[seat].accounts if account.startswith(ACCOUNT_PREFIX))
    return next(map(snowflake, ours), None)


def users(match: Match, seats: Iterable[int]) -> list[int]:
    return list(dict.fromkeys(user for seat in seats if (user := user_at(match, seat))))


def addressed(match: Match, seats: Sequence[int]) -> str:
    """Return mentions of these seats' players, with the seats' names where a person has several."""
    everyone = [user_at(match, seat) for seat in range(len(match.names))]
    names: dict[int | None, list[str]] = {}
    for seat in seats:
        names.setdefault(everyone[seat], []).append(escape(match.names[seat]))
    called = names.pop(None, [])
    called += [
        f"<@{user}> as {listed(own)}" if everyone.count(user) > 1 else f"<@{user}>" for user, own in names.items()
    ]
    return listed(called)


def mentions_as_seats(match: Match, text: str) -> str:
    seats = {user_at(match, seat): seat_word(seat) for seat in reversed(range(len(match.names)))}
    return re.sub(r"<@!?(\d{1,20})>", lambda mention: f" {seats.get(int(mention[1]), 'somebody')} ", text)


def mentions_as_names(match: Match, text: str) -> str:
    names = {user_at(match, seat): name for seat, name in enumerate(match.names)}
    return re.sub(r"<@!?(\d{1,20})>", lambda mention: names.get(int(mention[1]), "somebody"), text)


def channel(place: str) -> str:
    return f"<#{snowflake(place)}>" if place else "no channel"


def role(known: str) -> str:
    return f"<@&{snowflake(known)}>"


def link(table: Table) -> str:
    """Return a link to a table's channel. Unlike a mention, it shows the server too in a direct message."""
    if not table.destination:
        return "your email"
    return f"https://discord.com/channels/{snowflake(table.server or '0')}/{snowflake(table.place or '0')}"


def ago(moment: int) -> str:
    """Return a timestamp that Discord shows as "3 hours ago" or "in 3 hours"."""
    return f"<t:{moment}:R>"


def when(moment: int) -> str:
    return f"<t:{moment}:f>"
