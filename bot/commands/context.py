"""What a command handler may ask of the front end that called it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from bot.commands.reply import Suggestion
from bot.records import Table
from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.permissions import require_moderator
from bot.referee.core.referee import NoGame, Referee
from games.interface import AnyGame
from games.refusals import Refusal

if TYPE_CHECKING:
    from bot.commands.registry import Command


class Placement(NamedTuple):
    """Where a new game goes, with its host as known there, and anything to tell them about it."""

    host: Caller
    table: Table
    note: str = ""


class Context(ABC):
    """One request: who is asking, and about which game. Each front end has a subclass."""

    referee: Referee
    caller: Caller
    game: int = 0
    """The id of the game that the request is about, or 0 if it names none."""
    community: str | None = None
    """The server whose games the caller can browse, if the front end has such a thing."""
    has_buttons = False
    page_length = 6000
    """Roughly how many characters of a long list to show at a time."""

    @abstractmethod
    async def match(self) -> Match:
        """Load the game that the request is about. Raises NoGame if there is none."""

    async def match_if_any(self) -> Match | None:
        try:
            return await self.match()
        except NoGame:
            return None

    async def can_see(self, match: Match) -> bool:
        """Return whether the caller may be shown a game other than the one at hand."""
        return bool(match.seats_of(self.caller)) or await self.can_see_table(match.table)

    async def can_see_table(self, table: Table) -> bool:
        """Return whether a table is in a channel of the `community` that the caller can see."""
        return False

    async def place(self) -> str:
        """Return the id of the table's place, which keeps its campaign from one game to the next."""
        return (await self.match()).row.table.place

    @abstractmethod
    def has_confirmed(self, confirmation: Suggestion) -> bool:
        """Return whether this request answers a reply that asked for this confirmation."""

    @abstractmethod
    def commands(self) -> Sequence["Command"]:
        """Return the commands that this front end offers."""

    @abstractmethod
    def introduction(self, game: AnyGame | None) -> list[str]:
        """Return the first lines of help, which say how to play in this front end."""

    def spell(self, command: str, words: str = "") -> str:
        """Return a command as a message should name it in this front end."""
        return f'"{command} {words}"' if words else f'"{command}"'

    def explain(self, refusal: Refusal) -> str:
        """Return a refusal's message, with any command that it suggests spelt for this front end."""
        return refusal.worded(self.spell)

    def go_to(self, game: int) -> None:
        """Make the rest of the request about another game."""
        self.game = game

    def visit(self, match: Match) -> None:
        """Make the rest of the request about a game that may be at another table."""
        self.go_to(match.id)

    async def follow(self, match: Match) -> None:  # noqa: B027
        """Add a game's thread to the caller's channels, where the front end has threads."""

    async def retitle(self, match: Match) -> str:
        """Rename the game's thread to suit it, where the front end has threads. Returns any failure, as a sentence."""
        return ""

    async def place_game(self, here: Placement, game: AnyGame, name: str) -> Placement:
        """Return where a new game of this name really goes, which may be a thread opened for it."""
        return here

    def was_told_of_vote(self, number: int) -> bool:
        """Return whether a bare "vote yes" can mean this vote."""
        return True

    async def new_table(self, name: str = "") -> tuple[Caller, Table]:
        """Return the host and the place of a game that this request opens. The host may ask for another `name`."""
        raise Refusal("A game cannot be opened from here.")

    async def attachment(self, largest: int, too_large: str) -> bytes | None:
        """Return the file that came with the request, if any. `too_large` is why one over `largest` is refused."""
        return None

    async def require_moderator(self) -> None:
        async with self.referee.database.reading() as session:
            await require_moderator(session, self.caller)
