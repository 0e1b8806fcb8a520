"""The pace, seats and votes."""

import re

from bot.mail.arguments import first_word, number_in
from bot.mail.visit import Visit
from bot.referee.seats import Seats
from bot.referee.tables import Tables
from bot.referee.votes import Motion, VoteOpen, Votes, open_vote
from games.refusals import Refusal
from games.vocabulary import Vocabulary, plain_words

SEAT_DEEDS = Vocabulary(
    "thing to do with a seat",
    {"offer": ("offer",), "caretaker": ("caretaker",), "keep": ("keep", "back", "take back"), "resign": ("resign",)},
)
VOTES = Vocabulary("vote", {word: (word,) for word in (*map(str, Motion), "yes", "no")})


async def pace(visit: Visit, words: str) -> None:
    caller, sitting = await visit.seated()
    sitting = await Tables(visit.referee).set_pace(caller, sitting.id, words)
    visit.answer.say(*sitting.pace.told(visit.referee.remind_after))


async def seat(visit: Visit, words: str) -> None:
    caller, sitting = await visit.seated()
    if not plain_words(words):
        visit.answer.say("You can offer your seat and play on, lend it to a caretaker, keep it after all, or resign.")
        visit.answer.say('To take a seat that is open, say "join".')
        visit.answer.offers = [f"seat {deed}" for deed in SEAT_DEEDS]
        return
    (deed, name), seats = first_word(SEAT_DEEDS, words), Seats(visit.referee)
    if deed != "resign" or visit.confirmed(f"seat resign {name}".strip(), "You would lose the seat for good."):
        ways = {"offer": seats.offer, "caretaker": seats.step_away, "keep": seats.keep, "resign": seats.resign}
        await ways[deed](caller, sitting.id, name)
        visit.answer.say("Done, and the table has been told.")


async def resign(visit: Visit, words: str) -> None:
    await seat(visit, f"resign {words}")


async def vote(visit: Visit, words: str) -> None:
    caller, sitting = await visit.seated()
    (what, rest), votes = first_word(VOTES, re.sub(r"(?i)^(to|for)\s+(an?\s+)?", "", words)), Votes(visit.referee)
    if what in ("yes", "no"):
        vote_now = open_vote(sitting, visit.referee.now())
        shown = [int(ask.split()[1]) for ask in visit.asked or () if ask.startswith("vote ") and ask[-1].isdecimal()]
        if not vote_now or (visit.asked is not None and vote_now.number not in shown):
            raise Refusal("No vote that you were told of in that mail is open. Any that is open now is below.")
        visit.answer.say(await votes.cast(caller, sitting.id, vote_now.number, what == "yes"))
    elif what != Motion.ABANDON or visit.confirmed("vote abandon", "If the others agree, the game ends for everyone."):
        try:
            about = number_in(rest) if what == Motion.UNDO else None
            visit.answer.say(await votes.propose(caller, sitting.id, Motion(what), about))
        except VoteOpen:
            visit.answer.offers = ["vote yes", "vote no"]
            raise
