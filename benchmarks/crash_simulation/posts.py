"""Telling from a turn message's buttons which moment of its game it shows."""

from collections.abc import Iterable
from typing import Any

from bot.discord.views.widgets import CustomId, custom_id
from bot.referee.core.match import Match


def _buttons(post: Any) -> dict[str, CustomId]:
    ids = (control["custom_id"] for row in post.first.get("components", ()) for control in row["components"])
    return {button.action: button for button in map(CustomId.read, ids) if button}


def shows_entry(post: Any, match: Match) -> bool:
    """A running game's message has an Undo button that names the last entry, and a finished one's has Log."""
    buttons = _buttons(post)
    return "log" in buttons if match.result else buttons.get("undo") == custom_id("undo", match.id, match.row.entries)


def posted_twice(posts: Iterable[Any]) -> int:
    shown = [button for post in posts for deed, button in _buttons(post).items() if deed in ("undo", "log")]
    return len(shown) - len(set(shown))
