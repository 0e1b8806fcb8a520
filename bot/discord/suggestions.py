"""Autocomplete for the slash commands."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence

import discord
from discord import app_commands

from bot.discord.controls import MENU_SIZE
from bot.discord.playing import game_in_question, mentions_as_seats
from bot.discord.text import clipped
from bot.discord.visit import Services, Visit
from bot.referee.line import with_note
from bot.referee.lobby import lobby_options
from bot.referee.topics import game_with_topic, suggest_topics
from games.options import Option
from games.refusals import Refusal
from games.registry import GAMES, PREFERENCES
from games.vocabulary import squashed
from renderer.registry import RENDERERS

logger = logging.getLogger(__name__)

LONGEST = 100
SECONDS_ALLOWED = 2.5  # autocomplete cannot be deferred

Suggestions = list[tuple[str, str]]
"""What to show, and what it stands for."""
Suggest = Callable[[Visit, str], Awaitable[Suggestions]]


async def offer(
    services: Services, suggest: Suggest, interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    visit = Visit(services, interaction)
    try:
        async with asyncio.timeout(SECONDS_ALLOWED):
            found = await suggest(visit, typed) if services.keystrokes.allows(visit.caller.account) else []
    except (Refusal, TimeoutError):
        return []
    except Exception:
        logger.exception("Could not autocomplete in %s", visit.place)
        return []
    fitting = [(name, value) for name, value in found if 0 < len(value) <= LONGEST]
    return [app_commands.Choice(name=clipped(name, LONGEST), value=value) for name, value in fitting[:MENU_SIZE]]


async def moves(visit: Visit, typed: str) -> Suggestions:
    sitting = await visit.sitting()
    found = await asyncio.to_thread(visit.referee.complete, visit.caller, sitting, mentions_as_seats(sitting, typed))
    return [(with_note(choice), choice.move) for choice in found]


async def topics(visit: Visit, typed: str) -> Suggestions:
    game, here = await game_in_question(visit)
    return [(title, title) for title in suggest_topics(game if here else game_with_topic(typed), typed)]


async def subjects(visit: Visit, typed: str) -> Suggestions:
    known, begun = RENDERERS[(await visit.sitting()).game.name].subjects, squashed(typed)
    return [(label, word) for word, label in known.labels.items() if begun in squashed(f"{word} {label}")]


async def game_options(visit: Visit, typed: str) -> Suggestions:
    game = GAMES.get(visit.interaction.namespace.game) or next(iter(GAMES.values()))
    return _settings(lobby_options(game), typed)


async def preferences(_: Visit, typed: str) -> Suggestions:
    return _settings(PREFERENCES, typed)


def _settings(options: Sequence[Option], typed: str) -> Suggestions:
    earlier, comma, last = typed.rpartition(",")
    start, begun = f"{earlier}, " if comma else "", squashed(last)
    every = (f"{option.key}={value}" for option in options for value in option.values)
    return [(start + setting, start + setting) for setting in every if begun in squashed(setting)]
