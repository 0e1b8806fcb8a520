"""What players settle among themselves in a running game: the pace, seats and votes."""

from contextlib import suppress

from discord import ButtonStyle

from bot.discord.announcements import vote_buttons
from bot.discord.controls import button, menu, option, tap
from bot.discord.mentions import mentions_as_names, mentions_as_seats
from bot.discord.message import Message
from bot.discord.text import safe
from bot.discord.visit import OUT_OF_REACH, Visit
from bot.referee import talk
from bot.referee.rulings import End, ending
from bot.referee.seats import Seats, own_seat
from bot.referee.tables import Tables
from bot.referee.votes import Motion, VoteOpen, Votes, open_vote
from games.interface import seat_word
from games.refusals import Refusal
from storage.games import Status

PACES = {
    "remind=12 hours": "First reminder after 12 hours",
    "remind=1 day": "First reminder after a day",
    "remind=2 days": "First reminder after 2 days",
    "deadline=off": "No deadlines",
    "deadline=1 day": "Deadline of a day",
    "deadline=3 days": "Deadline of 3 days",
    "deadline=1 week": "Deadline of a week",
    "expiry=tell": "At a deadline, tell the moderators",
    "expiry=move": "At a deadline, make a safe move",
    "wait=2 hours": "Close Event pauses and proposals after 2 hours",
    "wait=12 hours": "Close Event pauses and proposals after 12 hours",
    "wait=1 day": "Close Event pauses and proposals after a day",
}
SEAT_DEEDS = {
    "offer": "Offer my seat, and play on until it is taken",
    "caretaker": "Let a caretaker play for now",
    "keep": "Take my seat back",
    "resign": "Resign",
    "take": "Take an open seat",
}
MOTIONS = {
    Motion.UNDO: "Undo my last move, and all since",
    Motion.PAUSE: "Pause the game",
    Motion.RESUME: "Resume the game",
    Motion.ABANDON: "Abandon the game",
    Motion.CARETAKER: "A caretaker for a missing player",
}
WARNINGS = {
    "resign": "You lose the seat, its orders and its notes for good. A caretaker plays it until somebody takes it.",
    "caretaker": "A caretaker will make your moves, starting now, until you take the seat back with /game seat.",
}


async def pace(visit: Visit, game: int = 0, setting: str = "") -> None:
    sitting = await Tables(visit.referee).set_pace(visit.caller, (await visit.sitting(game)).id, setting)
    changes = menu("Host: change the pace", tap("pace", sitting.id), [option(text, key) for key, text in PACES.items()])
    await visit.show(Message("\n".join(sitting.pace.told(visit.referee.remind_after)), [[changes]]))


async def seat(visit: Visit, game: int = 0, deed: str = "", name: str = "", sure: bool = False) -> None:
    sitting, seats, caller = await visit.sitting(game), Seats(visit.referee), visit.caller
    name = mentions_as_seats(sitting, name)
    if deed == "take" or not (deed or sitting.seats_of(caller)):
        await visit.say(
            f"You have taken over from {await seats.take(caller, sitting.id, name)}. /move opens your panel."
        )
        return
    number = own_seat(sitting, caller, name)
    held, word = sitting.row.seats[number], seat_word(number)
    if not deed:
        open_to = {"offer": not held.offered, "caretaker": not held.caretaker, "keep": held.offered or held.caretaker}
        deeds = [*(one for one in open_to if open_to[one]), "resign"]
        rows = [[button(SEAT_DEEDS[one], tap("myseat", sitting.id, one, word, ""))] for one in deeds]
        await visit.show(Message(f"You hold {safe(held.name)}'s seat.", rows))
    elif deed in WARNINGS and not sure:
        yes = button(
            f"Yes, {SEAT_DEEDS[deed].lower()}", tap("myseat", sitting.id, deed, word, "sure"), ButtonStyle.danger
        )
        await visit.show(Message(WARNINGS[deed], [[yes]]))
    else:
        ways = {"offer": seats.offer, "caretaker": seats.step_away, "keep": seats.keep, "resign": seats.resign}
        await ways[deed](caller, sitting.id, word)
        await visit.say("Done, and the table has been told.")


async def motion(visit: Visit, game: int = 0, what: str = "", about: int | None = None, sure: bool = False) -> None:
    sitting = await visit.sitting(game)
    sitting.must_be_running()
    if what == Motion.ABANDON and not sure:
        yes = button("Yes, abandon the game", tap("motion", sitting.id, what, None), ButtonStyle.danger)
        warning = f"If the other players agree, this ends the game for everyone, {ending(sitting, End.ABANDON)}."
        await visit.show(Message(warning, [[yes]]))
        return
    try:
        await visit.say(await Votes(visit.referee).propose(visit.caller, sitting.id, Motion(what), about))
    except VoteOpen as refusal:
        await visit.show(Message(safe(str(refusal)), [vote_buttons(sitting.id, refusal.number)]))


async def vote(visit: Visit, game: int, number: int, yes: bool) -> None:
    """A ballot that proves to be spent loses its buttons. We keep no record of it, so that has to wait for a tap."""
    game = (await visit.sitting(game)).id
    try:
        said = await Votes(visit.referee).cast(visit.caller, game, number, yes)
    except Refusal as refusal:
        said = str(refusal)
    await visit.say(said)
    sitting, ballot = await visit.sitting(game), visit.interaction.message
    still = open_vote(sitting, visit.referee.now()) if sitting.status == Status.PLAYING else None
    if ballot and not ballot.flags.ephemeral and not (still and still.number == number):
        with suppress(*OUT_OF_REACH):  # only tidying
            await ballot.edit(view=None)


async def say(visit: Visit, text: str) -> None:
    sitting = await visit.sitting()
    await talk.say(visit.referee, visit.caller, sitting.id, mentions_as_names(sitting, text))
    await visit.say("Passed on.")
