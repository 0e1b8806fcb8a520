"""What players settle among themselves in a running game: the pace, seats and votes."""

from contextlib import suppress

from discord import ButtonStyle

from bot.discord.context import OUT_OF_REACH, InteractionContext
from bot.discord.markdown import escape
from bot.discord.mentions import mentions_as_names, mentions_as_seats
from bot.discord.message import Message
from bot.discord.views.news import vote_buttons
from bot.discord.views.widgets import button, custom_id, menu, option
from bot.referee.moderation.interventions import End, describe_ending
from bot.referee.tables import chat
from bot.referee.tables.seats import Seats, own_seat
from bot.referee.tables.set_pace import set_pace
from bot.referee.tables.votes import Motion, VoteOpen, Votes, open_vote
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


async def pace(context: InteractionContext, game: int = 0, setting: str = "") -> None:
    match = await set_pace(context.referee, context.caller, (await context.match(game)).id, setting)
    changes = menu(
        "Host: change the pace", custom_id("pace", match.id), [option(text, key) for key, text in PACES.items()]
    )
    await context.show(Message("\n".join(match.pace.describe(context.referee.remind_after)), [[changes]]))


async def seat(context: InteractionContext, game: int = 0, deed: str = "", name: str = "", sure: bool = False) -> None:
    match, seats, caller = await context.match(game), Seats(context.referee), context.caller
    name = mentions_as_seats(match, name)
    if deed == "take" or not (deed or match.seats_of(caller)):
        await context.say(
            f"You have taken over from {await seats.take(caller, match.id, name)}. /move opens your panel."
        )
        return
    number = own_seat(match, caller, name)
    held, word = match.row.seats[number], seat_word(number)
    if not deed:
        open_to = {"offer": not held.offered, "caretaker": not held.caretaker, "keep": held.offered or held.caretaker}
        deeds = [*(one for one in open_to if open_to[one]), "resign"]
        rows = [[button(SEAT_DEEDS[one], custom_id("myseat", match.id, one, word, ""))] for one in deeds]
        await context.show(Message(f"You hold {escape(held.name)}'s seat.", rows))
    elif deed in WARNINGS and not sure:
        yes = button(
            f"Yes, {SEAT_DEEDS[deed].lower()}", custom_id("myseat", match.id, deed, word, "sure"), ButtonStyle.danger
        )
        await context.show(Message(WARNINGS[deed], [[yes]]))
    else:
        ways = {"offer": seats.offer, "caretaker": seats.step_away, "keep": seats.keep, "resign": seats.resign}
        await ways[deed](caller, match.id, word)
        await context.say("Done, and the table has been told.")


async def motion(
    context: InteractionContext, game: int = 0, what: str = "", about: int | None = None, sure: bool = False
) -> None:
    match = await context.match(game)
    match.require_running()
    if what == Motion.ABANDON and not sure:
        yes = button("Yes, abandon the game", custom_id("motion", match.id, what, None), ButtonStyle.danger)
        warning = f"If the other players agree, this ends the game for everyone, {describe_ending(match, End.ABANDON)}."
        await context.show(Message(warning, [[yes]]))
        return
    try:
        await context.say(await Votes(context.referee).propose(context.caller, match.id, Motion(what), about))
    except VoteOpen as refusal:
        await context.show(Message(escape(str(refusal)), [vote_buttons(match.id, refusal.number)]))


async def vote(context: InteractionContext, game: int, number: int, yes: bool) -> None:
    """A ballot that proves to be spent loses its buttons. We keep no record of it, so that has to wait for a tap."""
    game = (await context.match(game)).id
    try:
        said = await Votes(context.referee).cast(context.caller, game, number, yes)
    except Refusal as refusal:
        said = str(refusal)
    await context.say(said)
    match, ballot = await context.match(game), context.interaction.message
    still = open_vote(match, context.referee.now()) if match.status == Status.PLAYING else None
    if ballot and not ballot.flags.ephemeral and not (still and still.number == number):
        with suppress(*OUT_OF_REACH):  # only tidying
            await ballot.edit(view=None)


async def say(context: InteractionContext, text: str) -> None:
    match = await context.match()
    await chat.say(context.referee, context.caller, match.id, mentions_as_names(match, text))
    await context.say("Passed on.")
