"""Autocomplete for the slash commands."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any

import discord
from discord import app_commands

from bot.discord.controls import MENU_SIZE
from bot.discord.labels import LONGEST, fitted, seat_label, typed_line
from bot.discord.moderating import sitting_for
from bot.discord.playing import rules_in_question
from bot.discord.settling import PACES
from bot.discord.text import length
from bot.discord.visit import Services, Visit
from bot.referee.habits import NEXT, WHERE
from bot.referee.jobs import compute
from bot.referee.line import completed_lines, next_words, with_note
from bot.referee.lobby import lobby_options
from bot.referee.orders import own_seats, taking_orders
from bot.referee.planning import trying
from bot.referee.topics import suggest_topics
from bot.referee.trial import trial
from config.zones import suggest_zones
from games.interface import Choice, Menu, seat_word
from games.options import Option
from games.refusals import Refusal
from games.registry import GAMES, PREFERENCES
from games.vocabulary import squashed
from renderer.registry import RENDERERS

logger = logging.getLogger(__name__)

SECONDS_ALLOWED = 2.5  # autocomplete cannot be deferred

Suggestions = list[tuple[str, str]]
"""Each label and its value. The command must accept both: see `labels.py`."""
Suggest = Callable[[Visit, str], Awaitable[Suggestions]]


def suggesting(
    services: Services, suggest: Suggest
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await _offer(services, suggest, interaction, typed)

    return complete


async def _offer(
    services: Services, suggest: Suggest, interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    visit = Visit(services, interaction)
    if not services.keystrokes.allows(visit.caller.account):
        return []
    try:
        async with asyncio.timeout(SECONDS_ALLOWED), services.referee.jobs.keystroke(visit.caller.account):
            found = await suggest(visit, typed)
    except (Refusal, TimeoutError):
        return []
    except Exception:
        logger.exception("Could not autocomplete in %s", visit.place)
        return []
    fitting = [(name, value) for name, value in found if 0 < length(value) <= LONGEST]
    return [app_commands.Choice(name=fitted(name, value), value=value) for name, value in fitting[:MENU_SIZE]]


async def moves(visit: Visit, typed: str) -> Suggestions:
    sitting = await visit.sitting()
    found = await compute(visit.referee.complete, visit.caller, sitting, typed_line(sitting, typed))
    return [(with_note(choice), choice.move) for choice in found]


async def tries(visit: Visit, typed: str) -> Suggestions:
    sitting = await visit.sitting()
    typed = typed_line(sitting, typed)
    seats, line = trying(sitting, visit.caller, typed)

    def choices(earlier: str, last: str) -> list[Choice]:
        def menu(so_far: str) -> Menu | None:
            tried = trial(sitting, seats, earlier, so_far)
            return tried.menu if not so_far.strip() or (tried.menu and tried.menu.so_far) else None

        return next_words(menu, last)

    start = typed.removesuffix(line).strip()
    found = await compute(completed_lines, sitting, line, choices)
    return [(f"{start} {with_note(choice)}".strip(), f"{start} {choice.move}".strip()) for choice in found]


async def orders(visit: Visit, typed: str) -> Suggestions:
    sitting = await visit.sitting()
    typed = typed_line(sitting, typed)
    (seat, *_), line = own_seats(sitting, visit.caller, typed)
    words = line.rpartition(";")[2]
    game, start = taking_orders(sitting), typed.removesuffix(words).strip()
    found = await compute(next_words, lambda so_far: game.order_menu(sitting.view(seat), so_far, sitting.names), words)
    return [(f"{start} {with_note(choice)}".strip(), f"{start} {choice.move}".strip()) for choice in found]


async def moderated_seats(visit: Visit, typed: str) -> Suggestions:
    sitting = await sitting_for(visit, visit.interaction.namespace.game)
    seats = sitting.awaited_first(at for at, name in enumerate(sitting.names) if squashed(typed) in squashed(name))
    return [(seat_label(sitting, seat, seat in sitting.decisions), seat_word(seat)) for seat in seats]


async def zones(_: Visit, typed: str) -> Suggestions:
    return [(zone, zone) for zone in suggest_zones(typed)]


async def paces(_: Visit, typed: str) -> Suggestions:
    return _continued(list(PACES), typed)


async def topics(visit: Visit, typed: str) -> Suggestions:
    *_, known = await rules_in_question(visit, 0, typed)
    return [(title, title) for title in suggest_topics(known, typed)]


async def subjects(visit: Visit, typed: str) -> Suggestions:
    known, begun = RENDERERS[(await visit.sitting()).game.name].subjects, squashed(typed)
    return [(label, word) for word, label in known.labels.items() if begun in squashed(f"{word} {label}")]


async def game_options(visit: Visit, typed: str) -> Suggestions:
    game = GAMES.get(visit.interaction.namespace.game) or next(iter(GAMES.values()))
    return _settings(lobby_options(game), typed)


async def preferences(_: Visit, typed: str) -> Suggestions:
    return _settings((*PREFERENCES, WHERE, NEXT), typed)


def _settings(options: Sequence[Option], typed: str) -> Suggestions:
    return _continued([f"{option.key}={value}" for option in options for value in option.values], typed)


def _continued(settings: Sequence[str], typed: str) -> Suggestions:
    earlier, comma, last = typed.rpartition(",")
    start, begun = f"{earlier}, " if comma else "", squashed(last)
    return [(start + setting, start + setting) for setting in settings if begun in squashed(setting)]
