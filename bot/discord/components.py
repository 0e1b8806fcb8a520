"""Sending each tap to what it does."""

from functools import partial

import discord

from bot.discord.context import InteractionContext, Services, handle
from bot.discord.handlers import lobby, mod, orders, play, preview, profile, table
from bot.discord.views.menus import WHOLE
from bot.discord.views.widgets import CustomId
from games.interface import seat_word
from games.refusals import Refusal

# These open something beside a private panel. Every other tap on one replaces it.
OPEN_BESIDE = {"board", "text", "help", "rules", "odds", "mydata", "campaign"}


async def on_component(services: Services, interaction: discord.Interaction) -> None:
    data = dict(interaction.data or {})
    tap = CustomId.read(str(data.get("custom_id"))) or CustomId("unknown")
    values = data.get("values")
    picked = str(values[0]) if isinstance(values, list) and values else ""
    private = bool(interaction.message and interaction.message.flags.ephemeral)
    await handle(services, interaction, partial(_carry_out, tap, picked), private and tap.action not in OPEN_BESIDE)


def _number(text: str) -> int | None:
    return int(text) if text else None


async def _carry_out(tap: CustomId, picked: str, context: InteractionContext) -> None:
    game = tap.game
    match tap.action, *tap.details:
        case "join", holding:
            await lobby.join(context, game, int(holding))
        case "next", name:
            await lobby.new(context, name, "")
        case ("campaign",):
            await play.campaign(context)
        case ("seat",):
            await lobby.join(context, game, name=picked)
        case "computer", already:
            await lobby.add_computer(context, game, int(already))
        case ("uncomputer",):
            await lobby.remove_computer(context, game)
        case ("leave",):
            await lobby.leave(context, game)
        case ("start",):
            await lobby.start(context, game)
        case "cancel", *_:
            await lobby.cancel(context, game)
        case ("option",):
            await lobby.choose(context, game, picked)
        case ("first",):
            await lobby.move_to_top(context, game, picked)
        case "turn", stage:
            await play.open_panel(context, game, stage=stage)
        case "panel", seat:
            await play.open_panel(context, game, _number(seat))
        case "play", seat, decision, words:
            await play.tap_move(context, game, _number(seat), decision or None, words)
        case "take", seat, decision, words:
            await play.take_hint(context, game, int(seat), decision, words)
        case "pick", seat, decision, _:
            await play.tap_move(context, game, _number(seat), decision or None, picked)
        case "show", seat, decision, page, words:
            await play.tap_move(context, game, _number(seat), decision or None, words, int(page))
        case "undo", at_entry:
            await play.undo(context, game, int(at_entry))
        case "board" | "look" | "text", *subject:
            await play.board(context, game, "".join(subject), as_text=tap.action == "text")
        case "log", before:
            await play.log(context, game, _number(before))
        case "hint", seat:
            await play.hint(context, game, _number(seat))
        case ("odds",):
            await play.odds(context, game)
        case ("help",):
            await play.show_help(context, game)
        case "rules" | "topic", *details:
            await play.rules(context, game, picked, of="".join(details[1:]))
        case _:
            await _plan_or_settle(tap, picked, context)


def _page(text: str) -> int | None:
    return int(text) if text.isdecimal() else None


async def _plan_or_settle(tap: CustomId, picked: str, context: InteractionContext) -> None:
    game = tap.game
    match tap.action, *tap.details:
        case "orders", seat:
            await orders.show_orders(context, game, int(seat))
        case "order", seat, stage, page, words:
            await orders.tap_order(context, game, int(seat), stage, picked or words, _page(page), page == WHOLE)
        case ("unorder",):
            await orders.cancel_order(context, game, picked)
        case "tryas", seat:
            await preview.try_as(context, game, int(seat))
        case "tryturn", seat, company:
            await preview.try_turn(context, game, int(seat), company)
        case "try", number, page, words:
            await preview.tap_try(context, game, int(number), picked or words, _page(page) or 0)
        case "untry", number:
            await preview.take_one_back(context, game, int(number))
        case "tried", number, at_entry:
            await preview.play_it(context, game, int(number), int(at_entry))
        case "queue", number:
            await preview.queue_it(context, game, int(number))
        case "propose", number:
            await preview.propose_it(context, game, int(number))
        case "accept", number:
            await preview.accept(context, game, int(number))
        case ("unnote",):
            await preview.notes(context, game, remove=int(picked))
        case "me" | "prefer", *setting:
            await profile.me(context, "=".join(filter(None, (*setting, picked))))
        case "snooze", seconds:
            await profile.snooze(context, game, int(seconds))
        case ("mydata",):
            await profile.export(context)
        case "erase", sure:
            await profile.erase(context, bool(sure))
        case ("pace",):
            await table.pace(context, game, picked)
        case "myseat", deed, word, sure:
            await table.seat(context, game, deed, word, bool(sure))
        case "volunteer", seat:
            await table.seat(context, game, "take", seat_word(int(seat)))
        case "motion", what, about:
            await table.motion(context, game, what, _number(about), sure=True)
        case "vote", number, answer:
            await table.vote(context, game, int(number), answer == "yes")
        case "confirm", number, reshuffle:
            await mod.confirm(context, int(number), bool(reshuffle))
        case "story", number:
            await mod.confirm_campaign(context, int(number))
        case "dashboard", skip:
            await mod.games(context, int(skip))
        case "audit", before:
            await mod.audit(context, int(before))
        case _:
            raise Refusal("I don't know that button. /game status brings up fresh ones.")
