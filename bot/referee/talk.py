"""Table talk, which must pass through the referee to cross between Discord and mail."""

from bot.referee.referee import Referee
from bot.referee.sitting import Caller
from games.prose import one_line
from games.refusals import Refusal
from storage.news import TALK, News

LONGEST_TALK = 800


async def say(referee: Referee, caller: Caller, game: int, text: str) -> None:
    if len(text) > LONGEST_TALK:
        raise Refusal(f"That is too long. You can say up to {LONGEST_TALK} characters at a time.")
    if not (words := one_line(text)):
        raise Refusal('Give something to say, as in "say good luck".')
    async with referee.holding(game) as sitting, referee.writing() as clerk:
        if not (seats := sitting.seats_of(caller)):
            raise Refusal("Only the players can talk to each other through me, and you have no seat in this game.")
        await clerk.announce(sitting, News("{0} says:", (sitting.who(min(seats)),), words, offer=TALK))
