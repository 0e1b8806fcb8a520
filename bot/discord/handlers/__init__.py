"""Discord's own screens, and the buttons of its panel and public messages."""

from bot.discord.handlers import club, lobby, mod, orders, play, preview, sandbox, setup, shortcuts

__all__ = [
    "club",
    "lobby",
    "mod",
    "orders",
    "play",
    "preview",
    "sandbox",
    "setup",
    "shortcuts",
]  # importing them declares their buttons
