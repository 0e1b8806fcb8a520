"""Telling from a turn message's buttons which moment of its game it shows."""

from collections.abc import Iterable
from typing import Any

from bot.discord.controls import Tap, tap
from bot.referee.sitting import Sitting


def _buttons(post: Any) -> dict[str, Tap]:
    ids = (control["custom_id"] for row in post.first.get("components", ()) for control in row["components"])
    return {button.deed: button for button in map(Tap.read, ids) if button}


def shows_entry(post: Any, sitting: Sitting) -> bool:
    """A running game's message has an Undo button that names the last entry, and a finished one's has Log."""
    buttons = _buttons(post)
    return "log" in buttons if sitting.result else buttons.get("undo") == tap("undo", sitting.id, sitting.row.entries)


def posted_twice(posts: Iterable[Any]) -> int:
    shown = [button for post in posts for deed, button in _buttons(post).items() if deed in ("undo", "log")]
    return len(shown) - len(set(shown))
