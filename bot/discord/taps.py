"""Sending each tap to what it does."""

from functools import partial

import discord

from bot.discord import gathering, playing
from bot.discord.controls import Tap
from bot.discord.visit import Services, Visit, attend
from games.refusals import Refusal
from storage.games import Status

# These open something beside a private panel. Every other tap on one replaces it.
OPEN_BESIDE = {"board", "text", "help", "rules", "odds"}


async def on_tap(services: Services, interaction: discord.Interaction) -> None:
    data = dict(interaction.data or {})
    tap = Tap.read(str(data.get("custom_id"))) or Tap("unknown")
    values = data.get("values")
    picked = str(values[0]) if isinstance(values, list) and values else ""
    private = bool(interaction.message and interaction.message.flags.ephemeral)
    await attend(services, interaction, partial(_carry_out, tap, picked), private and tap.deed not in OPEN_BESIDE)


def _number(text: str) -> int | None:
    return int(text) if text else None


async def _carry_out(tap: Tap, picked: str, visit: Visit) -> None:
    game = tap.game
    match tap.deed, *tap.details:
        case "join", holding:
            await gathering.join(visit, game, int(holding))
        case ("seat",):
            await gathering.join(visit, game, name=picked)
        case "computer", already:
            await gathering.add_computer(visit, game, int(already))
        case ("uncomputer",):
            await gathering.remove_computer(visit, game)
        case ("leave",):
            await gathering.leave(visit, game)
        case ("start",):
            await gathering.start(visit, game)
        case "cancel", expecting:
            await gathering.cancel(visit, game, Status(expecting))
        case ("option",):
            await gathering.choose(visit, game, picked)
        case ("first",):
            await gathering.move_to_top(visit, game, picked)
        case "turn", stage:
            await playing.open_panel(visit, game, stage=stage)
        case "panel", seat:
            await playing.open_panel(visit, game, _number(seat))
        case "play", seat, decision, words:
            await playing.tap_move(visit, game, _number(seat), decision or None, words)
        case "take", seat, decision, words:
            await playing.take_hint(visit, game, int(seat), decision, words)
        case "pick", seat, decision, _:
            await playing.tap_move(visit, game, _number(seat), decision or None, picked)
        case "show", seat, decision, page, words:
            await playing.tap_move(visit, game, _number(seat), decision or None, words, int(page))
        case "undo", at_entry:
            await playing.undo(visit, game, int(at_entry))
        case "board" | "look" | "text", *subject:
            await playing.board(visit, game, "".join(subject), as_text=tap.deed == "text")
        case "log", before:
            await playing.log(visit, game, _number(before))
        case "hint", seat:
            await playing.hint(visit, game, _number(seat))
        case ("odds",):
            await playing.odds(visit, game)
        case ("help",):
            await playing.show_help(visit, game)
        case "rules" | "topic", *details:
            await playing.rules(visit, game, picked, of="".join(details[1:]))
        case "prefer", key:
            await playing.me(visit, f"{key}={picked}")
        case _:
            raise Refusal("I don't know that button. /game status brings up fresh ones.")
