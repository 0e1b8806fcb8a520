"""What every game needs to store a position as JSON."""

from collections.abc import Mapping
from typing import Any

from games.refusals import Refusal


def plain(value: Any) -> Any:
    """With lists for tuples, as JSON will give it back."""
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return {key: plain(item) for key, item in value.items()} if isinstance(value, dict) else value


def require_known_format(stored: Mapping[str, Any], newest_format: int) -> None:
    if stored["format"] > newest_format:
        raise Refusal("This game was saved by a newer Turnpost. Whoever runs the bot needs to upgrade it.")
