"""The capability of a game to say which words name something on its board."""

from typing import Any, Protocol, runtime_checkable

from games.vocabulary import Vocabulary


@runtime_checkable
class HasBoardWords(Protocol):
    """A game that can tell a remark about its board from any other text."""

    def board_words(self, position: Any) -> tuple[Vocabulary, ...]:
        """Return the public names of its places, companies or cards."""
