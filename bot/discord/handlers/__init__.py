"""Discord's own screens, and the buttons of its panel and public messages."""

from bot.discord.handlers import lobby, mod, orders, play, preview, shortcuts

__all__ = ["lobby", "mod", "orders", "play", "preview", "shortcuts"]  # importing them declares their buttons
