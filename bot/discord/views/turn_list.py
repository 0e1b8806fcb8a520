"""The messages that list the games awaiting a person."""

import logging
from collections.abc import Sequence

from bot.commands.profile import USUAL_SNOOZE
from bot.discord import mentions
from bot.discord.markdown import LONGEST_MESSAGE, escape, length, truncate
from bot.discord.mentions import ago
from bot.discord.message import Message
from bot.discord.views.widgets import button, custom_id
from bot.referee.core.match import Match
from bot.referee.delivery.notification import Digest
from bot.referee.timers.schedule import expiry
from games.text import counted, listed

logger = logging.getLogger(__name__)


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
