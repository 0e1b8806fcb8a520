"""Table talk, which must pass through the referee to cross between Discord and mail."""

from bot.referee.core.caller import Caller
from bot.referee.core.referee import Referee
from games.refusals import Refusal
from games.text import one_line
from storage.announcements import Announcement, Chat

LONGEST_TALK = 800


async def say(referee: Referee, caller: Caller, game: int, text: str) -> None:
    """Pass a player's words on to their table."""
    if len(text) > LONGEST_TALK:
        raise Refusal(f"That is too long. You can say up to {LONGEST_TALK} characters at a time.")
    if not (words := one_line(text)):
        raise Refusal('Give something to say, as in "say good luck".')
    async with referee.locked(game) as match, referee.transaction() as writer:
        if not (seats := match.seats_of(caller)):
            raise Refusal("Only the players can talk to each other through me, and you have no seat in this game.")
        await writer.announce(match, Announcement("{0} says:", (match.who(min(seats)),), words, action=Chat()))
