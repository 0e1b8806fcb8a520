"""Asking a question in a mail, and recalling it when the reply comes."""

import json

from bot.mail.context import MailContext
from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from games.interface import Menu
from games.text import listed
from storage.menus import Purpose, ShownQuestion

MOST_OFFERS = 30
PRIVATE_QUESTION = "question "
"""Begins a mail's record of the question about an order or a try that it asked."""


async def ask_for(context: MailContext, match: Match | None, menu: Menu, before: str = "") -> None:
    """Ask a menu's question and offer its choices, each after the words `before`."""
    context.answer.say(f"{menu.question} Reply with its number." if menu.numbered else menu.question)
    if menu.numbered:
        context.answer.quote(
            *(f"{at}: {one.label}{f' ({one.detail})' * bool(one.detail)}" for at, one in enumerate(menu.choices, 1))
        )
    context.answer.offers = [f"{before}{choice.move}" for choice in menu.choices[:MOST_OFFERS]]
    if len(menu.choices) > MOST_OFFERS and not menu.numbered:
        context.answer.say(f"The choices are {listed(choice.label for choice in menu.choices)}.")
    if match and menu.picture:
        await context.show(match, menu.picture)


async def record_private_question(context: MailContext, match: Match, caller: Caller) -> None:
    """Store with the answer the question about an order or a try that it asks, for any reply to it."""
    last = await context.referee.questions.last(match, caller)
    if last and last.purpose != Purpose.MOVE and last.so_far:
        context.answer.asks.append(PRIVATE_QUESTION + json.dumps(last))


async def recall_private_question(context: MailContext, match: Match, caller: Caller) -> None:
    """Make the question in the mail that was replied to the last one again, whatever has been asked since."""
    asked = [ask.removeprefix(PRIVATE_QUESTION) for ask in context.asked or () if ask.startswith(PRIVATE_QUESTION)]
    if asked:
        await context.referee.questions.keep(match, caller, ShownQuestion.from_values(json.loads(asked[-1])))
