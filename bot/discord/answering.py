"""Sending what is typed with /move to the move, order or try that it belongs to."""

from bot.discord import ordering, playing, trying
from bot.discord.visit import Visit
from bot.referee.questions import PrivateAnswer
from storage.notes import Purpose


async def move_or_answer(visit: Visit, text: str) -> None:
    try:
        await playing.type_move(visit, text)
    except PrivateAnswer as answer:
        if answer.purpose == Purpose.ORDER:
            await ordering.type_order(visit, answer.line)
        else:
            await trying.try_moves(visit, line=answer.line)
