"""The commands that only a mail can give, and those shared ones to which mail adds something."""

from bot.commands.registry import SHARED, Registry

COMMANDS = Registry(SHARED)
