"""Telling from a turn message's buttons which moment of its game it shows."""

from collections.abc import Iterable
from typing import Any

from bot.discord.views.widgets import CustomId, custom_id
from bot.referee.core.match import Match


def _buttons(post: Any) -> dict[str, CustomId]:
    ids = (control["custom_id"] for row in post.first.get("components", ()) for control in row["components"])
    return {button.action: button for button in map(CustomId.read, ids) if button}


def shows_entry(post: Any, match: Match) -> bool:
    """Whether a post shows the game's latest entry: by its Undo button, or by Log if the game is over."""
    buttons = _buttons(post)
    return "log" in buttons if match.result else buttons.get("undo") == custom_id("undo", match.id, match.row.entries)


def posted_twice(posts: Iterable[Any]) -> int:
    """Count the posts that show the same moment as an earlier one."""
    shown = [button for post in posts for action, button in _buttons(post).items() if action in ("undo", "log")]
    return len(shown) - len(set(shown))
