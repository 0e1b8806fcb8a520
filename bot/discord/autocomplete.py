"""Autocomplete for the slash commands."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any

import discord
from discord import app_commands

from bot.commands.info import topics_in_question
from bot.commands.table import PACES
from bot.discord.context import InteractionContext, Services
from bot.discord.handlers.mod import moderated_match
from bot.discord.labels import LONGEST, fitted, seat_label, typed_line
from bot.discord.markdown import length
from bot.discord.views.widgets import MENU_SIZE
from bot.parsing.zones import suggest_zones
from bot.referee.core.jobs import compute, compute_briefly
from bot.referee.play.autocomplete import completed_lines, next_words, with_note
from bot.referee.play.orders import own_seats, require_orders
from bot.referee.play.preview import build_preview
from bot.referee.play.preview_service import seats_for_preview
from bot.referee.play.rules_lookup import suggest_topics
from bot.referee.tables.lobby import lobby_options
from bot.referee.users.notification_settings import NEXT, WHERE
from games.interface import Choice, Menu, seat_word
from games.options import Option
from games.refusals import Refusal
from games.registry import GAMES, PREFERENCES
from games.vocabulary import squashed

logger = logging.getLogger(__name__)

SECONDS_ALLOWED = 2.5  # autocomplete cannot be deferred

Suggestions = list[tuple[str, str]]
"""Each label and its value. The command must accept both: see `labels.py`."""
Suggest = Callable[[InteractionContext, str], Awaitable[Suggestions]]


def suggesting(
    services: Services, suggest: Suggest
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    """Wrap a function that suggests values as a callback for discord.py."""

    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await _offer(services, suggest, interaction, typed)

    return complete


async def _offer(
    services: Services, suggest: Suggest, interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    context = InteractionContext(services, interaction)
    if not services.keystrokes.allows(context.caller.account):
        return []
    try:
        async with asyncio.timeout(SECONDS_ALLOWED), services.referee.jobs.keystroke(context.caller.account):
            found = await suggest(context, typed)
    except (Refusal, TimeoutError):
        return []
    except Exception:
        logger.exception("Could not autocomplete in %s", context.channel)
        return []
    fitting = [(name, value) for name, value in found if 0 < length(value) <= LONGEST]
    return [app_commands.Choice(name=fitted(name, value), value=value) for name, value in fitting[:MENU_SIZE]]


async def moves(context: InteractionContext, typed: str) -> Suggestions:
    match = await context.match()
    found = await compute_briefly(context.referee.complete, context.caller, match, typed_line(match, typed))
    return [(with_note(choice), choice.move) for choice in found]


async def tries(context: InteractionContext, typed: str) -> Suggestions:
    match = await context.match()
    typed = typed_line(match, typed)
    seats, line = seats_for_preview(match, context.caller, typed)

    def choices(earlier: str, last: str) -> list[Choice]:
        def menu(so_far: str) -> Menu | None:
            tried = build_preview(match, seats, earlier, so_far)
            return tried.menu if not so_far.strip() or (tried.menu and tried.menu.so_far) else None

        return next_words(menu, last)

    start = typed.removesuffix(line).strip()
    found = await compute(completed_lines, match, line, choices)
    return [(f"{start} {with_note(choice)}".strip(), f"{start} {choice.move}".strip()) for choice in found]


async def orders(context: InteractionContext, typed: str) -> Suggestions:
    match = await context.match()
    typed = typed_line(match, typed)
    (seat, *_), line = own_seats(match, context.caller, typed)
    words = line.rpartition(";")[2]
    game, start = require_orders(match), typed.removesuffix(words).strip()
    found = await compute(next_words, lambda so_far: game.order_menu(match.view(seat), so_far, match.names), words)
    return [(f"{start} {with_note(choice)}".strip(), f"{start} {choice.move}".strip()) for choice in found]


async def moderated_seats(context: InteractionContext, typed: str) -> Suggestions:
    match = await moderated_match(context, context.interaction.namespace.game)
    seats = match.awaited_first(at for at, name in enumerate(match.names) if squashed(typed) in squashed(name))
    return [(seat_label(match, seat, seat in match.decisions), seat_word(seat)) for seat in seats]


async def zones(_: InteractionContext, typed: str) -> Suggestions:
    return [(zone, zone) for zone in suggest_zones(typed)]


async def paces(_: InteractionContext, typed: str) -> Suggestions:
    return _continued(list(PACES), typed)


async def topics(context: InteractionContext, typed: str) -> Suggestions:
    _, known = await topics_in_question(context, typed)
    return [(title, title) for title in suggest_topics(known, typed)]


async def game_options(context: InteractionContext, typed: str) -> Suggestions:
    game = GAMES.get(context.interaction.namespace.game) or next(iter(GAMES.values()))
    return _settings(lobby_options(game), typed)


async def preferences(_: InteractionContext, typed: str) -> Suggestions:
    return _settings((*PREFERENCES, WHERE, NEXT), typed)


def _settings(options: Sequence[Option], typed: str) -> Suggestions:
    return _continued([f"{option.key}={value}" for option in options for value in option.values], typed)


def _continued(settings: Sequence[str], typed: str) -> Suggestions:
    """Suggest settings for the last item of a list with commas, keeping the earlier ones."""
    earlier, comma, last = typed.rpartition(",")
    start, begun = f"{earlier}, " if comma else "", squashed(last)
    return [(start + setting, start + setting) for setting in settings if begun in squashed(setting)]
