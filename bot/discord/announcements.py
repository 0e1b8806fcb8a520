"""A table's news, and the messages that list a person's turns."""

import logging
from collections.abc import Sequence

from discord import ButtonStyle

from bot.discord import mentions
from bot.discord.controls import Control, button, tap
from bot.discord.mentions import ago, when
from bot.discord.message import Message
from bot.discord.text import LONGEST_MESSAGE, clipped, length, safe
from bot.referee.letters import Digest, Letter
from bot.referee.sitting import Sitting
from bot.referee.timetable import expiry
from games.prose import counted
from storage.news import News

logger = logging.getLogger(__name__)

SNOOZE = 4 * 3600


def told(news: News) -> str:
    text = safe(news.told)
    match news.offer:
        case "away", until:
            text += f" They expect to be back {when(until)}, and no deadline runs for them until then."
        case "moved", place:
            text += f" It goes on in {mentions.channel(place)}."
    return text + safe(news.addition)


def vote_buttons(game: int, number: int) -> list[Control]:
    return [
        button("Yes", tap("vote", game, number, "yes"), ButtonStyle.success),
        button("No", tap("vote", game, number, "no"), ButtonStyle.danger),
    ]


def _buttons(game: int, news: News) -> list[Control]:
    match news.offer:
        case "volunteer", seat:
            return [button("Take this seat", tap("volunteer", game, seat), ButtonStyle.primary)]
        case "vote", number:
            return vote_buttons(game, number)
        case "missing", seat:
            return [button("Vote for a caretaker", tap("motion", game, "caretaker", seat))]
        case "proposal", *_, reveals:
            return [button("Accept" + " (no undo)" * reveals, tap("accept", game, news.id), ButtonStyle.success)]
    return []


def announcement(letter: Letter, owner: int | None) -> Message:
    """In a server that has named no role, its owner stands for the moderators."""
    news, sitting = letter.news, letter.sitting
    assert news
    pings, named = mentions.users(sitting, letter.calls), mentions.users(sitting, letter.concerns)
    role = letter.moderators if news.for_moderators else None
    if news.for_moderators and owner and not role:
        pings, named = [*pings, owner], [*named, owner]
    called = [*(f"<@{user}>" for user in dict.fromkeys(named)), *([mentions.role(role)] if role else [])]
    content = clipped(" ".join([*called, told(news)]), LONGEST_MESSAGE)
    return Message(content, [_buttons(sitting.id, news)], pings=pings, role=mentions.snowflake(role) if role else None)


def _turn(sitting: Sitting, account: str) -> str:
    waits = [wait for seat, wait in sitting.row.waits.items() if account in sitting.row.seats[seat].accounts]
    if not waits:
        return ""
    wait = min(waits, key=lambda wait: wait.since)
    where = (
        f"game {sitting.id}, whose channel I cannot reach" if sitting.row.trouble else mentions.link(sitting.row.table)
    )
    try:
        task, due = safe(sitting.decisions[wait.seat].task), expiry(sitting, wait)
    except Exception:  # a bug in one game's rules must not hide the person's other games
        logger.exception("Could not tell what game %d is waiting for", sitting.id)
        task, due = "move", None
    deadline = f" Time runs out {ago(due)}." if due else ""
    return f"- **{safe(sitting.game.title)}** in {where} began waiting {ago(wait.since)} for you to {task}.{deadline}"


def turns_message(account: str, turns: Sequence[Sitting], above: Sequence[str] = ()) -> Message:
    lines = [line for sitting in turns if (line := _turn(sitting, account))]
    count = len(lines)
    heading = [*above, *([f"**{counted(count, 'game')} {'awaits' if count == 1 else 'await'} you.**"] if count else [])]
    while lines and length("\n".join([*heading, *lines])) > LONGEST_MESSAGE - 40:
        lines.pop()
    more = [f"… and {count - len(lines)} more."] if len(lines) < count else []
    content = clipped("\n".join([*heading, *lines, *more]), LONGEST_MESSAGE) or "No game is waiting for you."
    return Message(content, [[button("Snooze", tap("snooze", 0, SNOOZE))] if count else []])


def digest_message(digest: Digest) -> Message:
    tidings = [f"{mentions.link(sitting.row.table)} {clipped(safe(text), 300)}" for sitting, text in digest.tidings]
    return turns_message(digest.account, digest.turns, tidings)
