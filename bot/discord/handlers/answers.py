"""Sending what is typed with /move to the move, order or try that it belongs to."""

from bot.discord.context import InteractionContext
from bot.discord.handlers import orders, play, preview
from bot.referee.play.questions import PrivateAnswer
from storage.menus import Purpose


async def move_or_answer(context: InteractionContext, text: str) -> None:
    try:
        await play.type_move(context, text)
    except PrivateAnswer as answer:
        if answer.purpose == Purpose.ORDER:
            await orders.type_order(context, answer.line)
        else:
            await preview.try_moves(context, line=answer.line)
