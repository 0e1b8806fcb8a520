"""A table's announcements, and the messages that list a person's turns."""

import logging
from collections.abc import Sequence

from discord import ButtonStyle

from bot.commands.profile import USUAL_SNOOZE
from bot.discord import mentions
from bot.discord.markdown import LONGEST_MESSAGE, escape, length, truncate
from bot.discord.mentions import ago, when
from bot.discord.message import Message
from bot.discord.views.widgets import Control, button, custom_id
from bot.records import (
    Announcement,
    GameMoved,
    MovesProposed,
    PlayerAway,
    PlayerMissing,
    SeatOpened,
    SeatRequested,
    VoteCalled,
)
from bot.referee.core.match import Match
from bot.referee.delivery.notification import Digest, Notification
from bot.referee.moderation.actions import ModAction
from bot.referee.timers.schedule import expiry
from games.text import counted, listed

logger = logging.getLogger(__name__)

REMEDIES: dict[str, str] = {
    ModAction.MOVE: "Mod: make a safe move",
    ModAction.CARETAKER: "Mod: caretaker",
    ModAction.OPEN: "Mod: open the seat",
    ModAction.REMOVE: "Mod: remove",
}
"""The buttons on a ping to moderators about a missing player."""


def announcement_text(news: Announcement) -> str:
    text = escape(news.named_text)
    match news.action:
        case PlayerAway(until):
            text += f" They expect to be back {when(until)}, and no deadline runs for them until then."
        case GameMoved(place):
            text += f" It goes on in {mentions.channel(place)}."
    return text + escape(news.suffix)


def _vote_buttons(game: int, number: int) -> list[Control]:
    return [
        button("Yes", custom_id("vote", game, number, "yes"), ButtonStyle.success),
        button("No", custom_id("vote", game, number, "no"), ButtonStyle.danger),
    ]


def _buttons(game: int, news: Announcement) -> list[Control]:
    match news.action:
        case SeatOpened(seat):
            return [button("Take this seat", custom_id("volunteer", game, seat), ButtonStyle.primary)]
        case VoteCalled(number):
            return _vote_buttons(game, number)
        case PlayerMissing(seat):
            remedies = [button(label, custom_id("remedy", game, one, news.id)) for one, label in REMEDIES.items()]
            vote = button("Vote for a caretaker", custom_id("motion", game, "caretaker", seat))
            return [vote, *remedies] if news.for_moderators else [vote]
        case SeatRequested(admission):
            return [button("Host: agree", custom_id("run", game, "admit", f"request {admission}"), ButtonStyle.success)]
        case MovesProposed(reveals=reveals):
            label = "Accept (no undo)" if reveals else "Accept"
            return [button(label, custom_id("accept", game, news.id), ButtonStyle.success)]
    return []


def announcement(notification: Notification, owner: int | None) -> Message:
    """Return an announcement's message. In a server that has named no role, its owner stands for the moderators."""
    news, match = notification.news, notification.match
    assert news
    pings, named = mentions.users(match, notification.calls), mentions.users(match, notification.concerns)
    role = notification.moderators if news.for_moderators else None
    if news.for_moderators and owner and not role:
        pings, named = [*pings, owner], [*named, owner]
    called = [*(f"<@{user}>" for user in dict.fromkeys(named)), *([mentions.role(role)] if role else [])]
    content = truncate(" ".join([*called, announcement_text(news)]), LONGEST_MESSAGE)
    return Message(content, [_buttons(match.id, news)], pings=pings, role=mentions.snowflake(role) if role else None)


def _where(match: Match) -> str:
    return f"game {match.id}, whose channel I cannot reach" if match.row.delivery_error else mentions.link(match.table)


def _turn(match: Match, account: str) -> str:
    """Return a line that says what a game wants from this account, or nothing if it is not awaited."""
    waits = [wait for seat, wait in match.row.waits.items() if account in match.row.seats[seat].accounts]
    if not waits:
        return ""
    wait = min(waits, key=lambda wait: wait.since)
    try:
        task, due = escape(match.decisions[wait.seat].task), expiry(match, wait)
    except Exception:  # a bug in one game's rules must not hide the person's other games
        logger.exception("Could not tell what game %d is waiting for", match.id)
        task, due = "move", None
    deadline = f" Time runs out {ago(due)}." if due else ""
    return (
        f"- **{escape(match.title)}** in {_where(match)} began waiting {ago(wait.since)} for you to {task}.{deadline}"
    )


def _other_game(match: Match) -> str:
    """Return a line that says whom one of a person's games is waiting for, when that is not them."""
    waits = match.row.waits
    if match.paused or not waits:
        state = "is paused" if match.paused else "is waiting for a player"
    else:
        who = escape(listed(match.names[seat] for seat in waits))
        state = f"began waiting {ago(min(wait.since for wait in waits.values()))} for {who}"
    return f"- **{escape(match.title)}** in {_where(match)} {state}."


def turns_message(
    account: str, turns: Sequence[Match], above: Sequence[str] = (), others: Sequence[Match] = ()
) -> Message:
    """Return the list of games that await an account, under any lines `above`, and then its `others`."""
    lines = [line for match in turns if (line := _turn(match, account))]
    count = len(lines)
    awaiting = f"**{counted(count, 'game')} {'awaits' if count == 1 else 'await'} you.**"
    heading = [*above, awaiting] if count else list(above) or ["No game is waiting for you."]
    lines += [_other_game(match) for match in others]
    if others:
        lines[count] = f"**Waiting for somebody else**\n{lines[count]}"
    total = len(lines)
    while lines and length("\n".join([*heading, *lines])) > LONGEST_MESSAGE - 40:
        lines.pop()
    more = [f"… and {total - len(lines)} more."] if len(lines) < total else []
    content = truncate("\n".join([*heading, *lines, *more]), LONGEST_MESSAGE)
    return Message(content, [[button("Snooze", custom_id("snooze", 0, USUAL_SNOOZE))] if count else []])


def digest_message(digest: Digest) -> Message:
    notices = [f"{mentions.link(match.row.table)} {truncate(escape(text), 300)}" for match, text in digest.notices]
    return turns_message(digest.account, digest.turns, notices)
