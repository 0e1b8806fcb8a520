"""Sending each tap to what it does."""

from functools import partial

import discord

from bot.discord import gathering, moderating, ordering, personal, playing, settling, trying
from bot.discord.choices import WHOLE
from bot.discord.controls import Tap
from bot.discord.visit import Services, Visit, attend
from games.interface import seat_word
from games.refusals import Refusal

# These open something beside a private panel. Every other tap on one replaces it.
OPEN_BESIDE = {"board", "text", "help", "rules", "odds", "mydata", "campaign"}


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
        case "next", name:
            await gathering.new(visit, name, "")
        case ("campaign",):
            await playing.campaign(visit)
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
        case "cancel", *_:
            await gathering.cancel(visit, game)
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
        case _:
            await _plan_or_settle(tap, picked, visit)


def _page(text: str) -> int | None:
    return int(text) if text.isdecimal() else None


async def _plan_or_settle(tap: Tap, picked: str, visit: Visit) -> None:
    game = tap.game
    match tap.deed, *tap.details:
        case "orders", seat:
            await ordering.show_orders(visit, game, int(seat))
        case "order", seat, stage, page, words:
            await ordering.tap_order(visit, game, int(seat), stage, picked or words, _page(page), page == WHOLE)
        case ("unorder",):
            await ordering.cancel_order(visit, game, picked)
        case "tryas", seat:
            await trying.try_as(visit, game, int(seat))
        case "tryturn", seat, company:
            await trying.try_turn(visit, game, int(seat), company)
        case "try", number, page, words:
            await trying.tap_try(visit, game, int(number), picked or words, _page(page) or 0)
        case "untry", number:
            await trying.take_one_back(visit, game, int(number))
        case "tried", number, at_entry:
            await trying.play_it(visit, game, int(number), int(at_entry))
        case "queue", number:
            await trying.queue_it(visit, game, int(number))
        case "propose", number:
            await trying.propose_it(visit, game, int(number))
        case "accept", number:
            await trying.accept(visit, game, int(number))
        case ("unnote",):
            await trying.notes(visit, game, remove=int(picked))
        case "me" | "prefer", *setting:
            await personal.me(visit, "=".join(filter(None, (*setting, picked))))
        case "snooze", seconds:
            await personal.snooze(visit, game, int(seconds))
        case ("mydata",):
            await personal.export(visit)
        case "erase", sure:
            await personal.erase(visit, bool(sure))
        case ("pace",):
            await settling.pace(visit, game, picked)
        case "myseat", deed, word, sure:
            await settling.seat(visit, game, deed, word, bool(sure))
        case "volunteer", seat:
            await settling.seat(visit, game, "take", seat_word(int(seat)))
        case "motion", what, about:
            await settling.motion(visit, game, what, _number(about), sure=True)
        case "vote", number, answer:
            await settling.vote(visit, game, int(number), answer == "yes")
        case "confirm", number, reshuffle:
            await moderating.confirm(visit, int(number), bool(reshuffle))
        case "story", number:
            await moderating.confirm_campaign(visit, int(number))
        case "dashboard", skip:
            await moderating.games(visit, int(skip))
        case "audit", before:
            await moderating.audit(visit, int(before))
        case _:
            raise Refusal("I don't know that button. /game status brings up fresh ones.")
