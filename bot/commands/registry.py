"""Declaring commands, finding the one that a typed line means, and running it."""

import re
from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, Flag, auto
from typing import Any, TypeVar

from bot.commands.context import Context
from bot.commands.reply import Reply
from bot.records import Status
from bot.referee.core.match import Match
from games.interface import AnyGame
from games.refusals import Refusal

NOTHING = r""
ANYTHING = r".*"
# What copying and phones put in a line unasked: odd spaces, and marks that cannot be seen.
PLAIN_SPACING = str.maketrans("\t\xa0\u2007\u202f\u3000", " " * 5, "\u200b\u200e\u200f\ufeff")
WRAPPED = re.compile(r'(?s)[*`"“]{1,3}([^*`"“”]*)[*`"”]{1,3}')

Handler = Callable[[Any, str], Awaitable[Reply]]
"""Takes a `Context`, or for a front end's own command its subclass, and the words after the command's name."""
H = TypeVar("H", bound=Handler)


class When(Flag):
    """The stages that a game can be at."""

    NO_GAME = auto()
    LOBBY = auto()
    PLAYING = auto()
    OVER = auto()
    ALWAYS = NO_GAME | LOBBY | PLAYING | OVER

    @staticmethod
    def of(match: Match | None) -> "When":
        if not match:
            return When.NO_GAME
        return {Status.LOBBY: When.LOBBY, Status.PLAYING: When.PLAYING}.get(match.status, When.OVER)


class Group(Enum):
    """A heading in help, and the stages at which help shows it."""

    SETUP = "Setting up", When.NO_GAME | When.LOBBY | When.OVER
    PLAY = "Playing", When.PLAYING
    LOOK = "Looking at the game", When.PLAYING | When.OVER
    PLAN = "Planning in private", When.PLAYING
    TABLE = "With the other players", When.LOBBY | When.PLAYING
    YOU = "About you", When.ALWAYS
    GENERAL = "At any time", When.ALWAYS

    def __init__(self, heading: str, when: When) -> None:
        self.heading, self.when = heading, when


class Right(Enum):
    """Who may run a command. The referee checks finer rights, such as the host's, under the game's lock."""

    ANYONE = auto()
    PLAYER = auto()
    MODERATOR = auto()


@dataclass(frozen=True)
class Command:
    """A command's declaration. Its names and words are part of the public surface."""

    name: str
    handler: Handler
    group: Group = Group.GENERAL
    help: str = ""
    """What it does, in at most 100 characters, for help and for Discord's list. Without it, help leaves it out."""
    usage: str = ""
    """Its words as help shows them, such as "[TOPIC]"."""
    takes: str = NOTHING
    """A pattern for its words. A line that does not fit is not this command, and may be a move."""
    aliases: tuple[str, ...] = ()
    phrase: str = ""
    """A pattern for whole lines that also mean this command, such as "take that back"."""
    right: Right = Right.ANYONE
    when: When = When.ALWAYS
    """When a typed line means this command. At other stages the same word may be a move."""
    takes_in_play: Callable[[str], bool] = lambda _: True
    """A further test of its words while a game is being played, if a move or an answer can begin with its name."""
    applies: Callable[[AnyGame], bool] = lambda _: True
    """Whether help mentions it in this game."""
    repeatable: bool = False
    """Running it twice is harmless, so after a crash mail simply runs it again."""
    opens: bool = False
    """It leads to another game."""

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.aliases

    def with_words(self, words: str) -> str:
        """Return the command as it would be typed."""
        return f"{self.name} {words}".strip()

    async def run(self, context: Context, words: str = "") -> Reply:
        await self.check_rights(context)
        return await self.handler(context, words)

    async def check_rights(self, context: Context) -> None:
        if self.right is Right.MODERATOR:
            await context.require_moderator()
        elif self.right is Right.PLAYER and not (await context.match()).seats_of(context.caller):
            raise Refusal("That is for the players, and you have no seat in this game. You can watch.")


class Registry:
    """A set of commands. A front end starts one from the shared commands, and adds its own."""

    def __init__(self, commands: Iterable[Command] = ()) -> None:
        self._commands = {one.name: one for one in commands}

    def __iter__(self) -> Iterator[Command]:
        return iter(self._commands.values())

    def __getitem__(self, name: str) -> Command:
        """Return the command with this name or alias."""
        return self._commands.get(name) or {alias: one for one in self for alias in one.aliases}[name]

    def command(
        self,
        name: str,
        group: Group = Group.GENERAL,
        help: str = "",
        *,
        usage: str = "",
        takes: str | None = None,
        aliases: tuple[str, ...] = (),
        phrase: str = "",
        right: Right = Right.ANYONE,
        when: When = When.ALWAYS,
        takes_in_play: Callable[[str], bool] = lambda _: True,
        applies: Callable[[AnyGame], bool] = lambda _: True,
        repeatable: bool = False,
        opens: bool = False,
    ) -> Callable[[H], H]:
        """Declare the decorated handler as a `Command`. By default it takes any words if it has a usage, else none."""
        pattern = takes or (ANYTHING if usage else NOTHING)

        def declare(handler: H) -> H:
            if name in self._commands:
                raise ValueError(f"Two commands are called {name!r}.")
            declared = Command(name, handler, group, help, usage, pattern, aliases, phrase, right, when, takes_in_play)
            self._commands[name] = replace(declared, applies=applies, repeatable=repeatable, opens=opens)
            return handler

        return declare

    def override(self, name: str) -> Callable[[H], H]:
        """Give a command another handler in this registry, keeping its declaration."""

        def declare(handler: H) -> H:
            self._commands[name] = replace(self._commands[name], handler=handler)
            return handler

        return declare

    def read(self, line: str, when: When) -> tuple[Command | None, str]:
        """Return the command that a line means and its words, or None and the line if it can only be a move.

        The longest name that fits wins, and then the one declared last. Discord's spellings work too.
        """
        line = re.sub(r"(?i)^\s*/\s*(game\b|move\b)?\s*(text:)?", "", line).strip()
        plain = line.translate(PLAIN_SPACING).strip()
        if wrapped := WRAPPED.fullmatch(plain):  # in quotes, in bold or as code
            plain = wrapped[1]
        usable = [one for one in reversed(self._commands.values()) if when & one.when]
        for one in usable:
            if one.phrase and re.fullmatch(rf"(?i)(?:{one.phrase})[\s.!?]*", plain):
                return one, ""
        named = [(name, one) for one in usable for name in one.names]
        for name, one in sorted(named, key=lambda pair: -len(pair[0])):
            spaced = r"\s+".join(map(re.escape, name.split()))
            found = re.fullmatch(rf"(?is)\W*{spaced}(?![\w'’&])[\s:,!.]*(.*)", plain)
            if not (found and re.fullmatch(rf"(?is)(?:{one.takes})[\s.!?]*", found[1])):
                continue
            if when is not When.PLAYING or one.takes_in_play(found[1]):
                return one, found[1] if one.takes == ANYTHING else found[1].rstrip(" .!?")
        return None, line


SHARED = Registry()
command = SHARED.command
