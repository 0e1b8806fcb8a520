"""The commands that Discord, mail and the terminal share.

To add one, write a handler under `@command` in the module for its subject. Mail and the terminal then have it, and it
is in their help. Discord also needs a slash declaration, in bot/discord/commands.py.
"""

from bot.commands import admissions, club, info, lobby, mod, planning, play, profile, table

__all__ = [
    "admissions",
    "club",
    "info",
    "lobby",
    "mod",
    "planning",
    "play",
    "profile",
    "table",
]  # importing them declares their commands
