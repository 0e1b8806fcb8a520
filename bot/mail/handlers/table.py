"""The pace, seats and votes."""

import re

from bot.mail.context import MailContext
from bot.mail.handlers.arguments import first_word, number_in
from bot.referee.tables.seats import Seats
from bot.referee.tables.set_pace import set_pace
from bot.referee.tables.votes import Motion, VoteOpen, Votes, open_vote
from games.refusals import Refusal
from games.vocabulary import Vocabulary, plain_words

SEAT_DEEDS = Vocabulary(
    "thing to do with a seat",
    {"offer": ("offer",), "caretaker": ("caretaker",), "keep": ("keep", "back", "take back"), "resign": ("resign",)},
)
VOTES = Vocabulary("vote", {word: (word,) for word in (*map(str, Motion), "yes", "no")})


async def pace(context: MailContext, words: str) -> None:
    caller, match = await context.seated()
    match = await set_pace(context.referee, caller, match.id, words)
    context.answer.say(*match.pace.describe(context.referee.remind_after))


async def seat(context: MailContext, words: str) -> None:
    caller, match = await context.seated()
    if not plain_words(words):
        context.answer.say("You can offer your seat and play on, lend it to a caretaker, keep it after all, or resign.")
        context.answer.say('To take a seat that is open, say "join".')
        context.answer.offers = [f"seat {deed}" for deed in SEAT_DEEDS]
        return
    (deed, name), seats = first_word(SEAT_DEEDS, words), Seats(context.referee)
    if deed != "resign" or context.confirmed(f"seat resign {name}".strip(), "You would lose the seat for good."):
        ways = {"offer": seats.offer, "caretaker": seats.step_away, "keep": seats.keep, "resign": seats.resign}
        await ways[deed](caller, match.id, name)
        context.answer.say("Done, and the table has been told.")


async def resign(context: MailContext, words: str) -> None:
    await seat(context, f"resign {words}")


async def vote(context: MailContext, words: str) -> None:
    caller, match = await context.seated()
    (what, rest), votes = first_word(VOTES, re.sub(r"(?i)^(to|for)\s+(an?\s+)?", "", words)), Votes(context.referee)
    if what in ("yes", "no"):
        vote_now = open_vote(match, context.referee.now())
        shown = [int(ask.split()[1]) for ask in context.asked or () if ask.startswith("vote ") and ask[-1].isdecimal()]
        if not vote_now or (context.asked is not None and vote_now.number not in shown):
            raise Refusal("No vote that you were told of in that mail is open. Any that is open now is below.")
        context.answer.say(await votes.cast(caller, match.id, vote_now.number, what == "yes"))
    elif what != Motion.ABANDON or context.confirmed(
        "vote abandon", "If the others agree, the game ends for everyone."
    ):
        try:
            about = number_in(rest) if what == Motion.UNDO else None
            context.answer.say(await votes.propose(caller, match.id, Motion(what), about))
        except VoteOpen:
            context.answer.offers = ["vote yes", "vote no"]
            raise
