"""A table's announcements as messages, with their buttons."""

from discord import ButtonStyle

from bot.discord import mentions
from bot.discord.markdown import LONGEST_MESSAGE, escape, truncate
from bot.discord.mentions import when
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
from bot.referee.delivery.notification import Notification
from bot.referee.moderation.actions import ModAction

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
