"""What commands see of the terminal."""

from dataclasses import replace
from typing import TYPE_CHECKING

from bot.commands.context import Context
from bot.commands.registry import SHARED, Command, Registry
from bot.commands.reply import Suggestion
from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from games.interface import AnyGame

if TYPE_CHECKING:
    from bot.terminal.repl import Terminal

LEFT_OUT = ("new", "import", "invite", "join", "next", "mod", "games", "switch", "rename")
"""The command line seats the players, and the terminal has no moderator. It has a `next` of its own."""
ALIASES = {"board": ("map",)}
"""More names for shared commands, which in a mail could be the first word of a sentence."""
COMMANDS = Registry(
    replace(one, aliases=one.aliases + ALIASES.get(one.name, ()))
    for one in SHARED
    if one.name.split()[0] not in LEFT_OUT
)


class TerminalContext(Context):
    """One line typed at the terminal. It is from the first of `callers`: the player named, or whoever is awaited."""

    page_length = 1_000_000

    def __init__(self, terminal: "Terminal", callers: list[Caller]) -> None:
        self.terminal, self.referee, self.game = terminal, terminal.referee, terminal.match.id
        self.callers, self.caller = callers, callers[0]

    async def match(self) -> Match:
        return await self.referee.match(self.game)

    def has_confirmed(self, confirmation: Suggestion) -> bool:
        return self.terminal.warned == (self.caller, confirmation.line)

    def commands(self) -> list[Command]:
        return list(COMMANDS)

    def introduction(self, game: AnyGame | None) -> list[str]:
        match = self.terminal.match
        return [
            f"Type a move, such as: {match.game.example}",
            f'It is for whoever is awaited. Put a name first to speak for somebody else: "{match.names[-1]}: ...".',
            "Tab completes a move, and the up arrow brings back earlier lines.",
        ]
