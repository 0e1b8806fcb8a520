"""The commands that Discord, mail and the terminal share.

To add one, write a handler under `@command` in the module for its subject. Mail and the terminal then have it, and it
is in their help. Discord also needs a slash declaration, in bot/discord/commands.py.
"""

from bot.commands import (
    admissions,
    club,
    history,
    info,
    lobby,
    mod,
    planning,
    play,
    profile,
    rematch,
    sandbox,
    stats,
    table,
)

# Importing them declares their commands.
__all__ = [
    "admissions",
    "club",
    "history",
    "info",
    "lobby",
    "mod",
    "planning",
    "play",
    "profile",
    "rematch",
    "sandbox",
    "stats",
    "table",
]
