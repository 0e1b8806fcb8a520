"""Asking a question in a mail, and recalling it when the reply comes."""

import json

from bot.mail.visit import Visit
from bot.referee.sitting import Caller, Sitting
from games.interface import Menu
from games.prose import listed
from storage.notes import Purpose, Shown

MOST_OFFERS = 30
PRIVATE_QUESTION = "question "
"""Begins a mail's record of the question about an order or a try that it asked."""


async def ask_for(visit: Visit, sitting: Sitting | None, menu: Menu, before: str = "") -> None:
    """Ask a menu's question and offer its choices, each after the words `before`."""
    visit.answer.say(f"{menu.question} Reply with its number." if menu.numbered else menu.question)
    if menu.numbered:
        visit.answer.quote(
            *(f"{at}: {one.label}{f' ({one.detail})' * bool(one.detail)}" for at, one in enumerate(menu.choices, 1))
        )
    visit.answer.offers = [f"{before}{choice.move}" for choice in menu.choices[:MOST_OFFERS]]
    if len(menu.choices) > MOST_OFFERS and not menu.numbered:
        visit.answer.say(f"The choices are {listed(choice.label for choice in menu.choices)}.")
    if sitting and menu.picture:
        await visit.show(sitting, menu.picture)


async def record_private_question(visit: Visit, sitting: Sitting, caller: Caller) -> None:
    """Store with the answer the question about an order or a try that it asks, for any reply to it."""
    last = await visit.referee.questions.last(sitting, caller)
    if last and last.purpose != Purpose.MOVE and last.so_far:
        visit.answer.asks.append(PRIVATE_QUESTION + json.dumps(last))


async def recall_private_question(visit: Visit, sitting: Sitting, caller: Caller) -> None:
    """Make the question in the mail that was replied to the last one again, whatever has been asked since."""
    asked = [ask.removeprefix(PRIVATE_QUESTION) for ask in visit.asked or () if ask.startswith(PRIVATE_QUESTION)]
    if asked:
        await visit.referee.questions.keep(sitting, caller, Shown.from_values(json.loads(asked[-1])))
