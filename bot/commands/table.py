"""What players settle among themselves: table talk, the pace, seats and votes."""

import re

from bot.commands.arguments import first_word, number_in
from bot.commands.context import Context
from bot.commands.registry import ANYTHING, Group, Right, command
from bot.commands.reply import Picker, PickerOption, Reply, Suggestion
from bot.referee.moderation.interventions import End, describe_ending
from bot.referee.tables import chat
from bot.referee.tables.seats import Seats, own_seat
from bot.referee.tables.set_pace import set_pace
from bot.referee.tables.votes import Motion, VoteOpen, Votes, open_vote
from games.interface import seat_word
from games.refusals import Refusal
from games.vocabulary import Vocabulary, plain_words

DONE = "Done, and the table has been told."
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
SEAT_ACTIONS = {
    "offer": "Offer my seat, and play on until it is taken",
    "caretaker": "Let a caretaker play for now",
    "keep": "Take my seat back",
    "resign": "Resign",
    "take": "Take an open seat",
}
SEAT_WORDS = Vocabulary(
    "thing to do with a seat", {**{word: (word,) for word in SEAT_ACTIONS}, "keep": ("keep", "back")}
)
VOTE_WORDS = Vocabulary("vote", {word: (word,) for word in (*map(str, Motion), "yes", "no")})


@command("say", Group.TABLE, "Say something to the whole table, players by email included", usage="TEXT")
async def say(context: Context, words: str) -> Reply:
    await chat.say(context.referee, context.caller, (await context.match()).id, words)
    return Reply().say(f"Passed on to the table: {words}")


@command("pace", Group.TABLE, "Show or set the table's reminders and deadlines", usage="[SETTING]", repeatable=True)
async def pace(context: Context, words: str) -> Reply:
    match = await set_pace(context.referee, context.caller, (await context.match()).id, words)
    picker = Picker("Host: change the pace", "pace", [PickerOption(label, setting) for setting, label in PACES.items()])
    return Reply(pickers=[picker]).say(*match.pace.describe(context.referee.remind_after))


@command("seat", Group.TABLE, "Offer your seat, leave it to a caretaker, take it back, or resign", usage="[ACTION]")
async def seat(context: Context, words: str) -> Reply:
    words = re.sub(r"(?i)^\s*take\s+(it\s+)?back\b", "keep", words)
    return await change_seat(context, *(first_word(SEAT_WORDS, words) if plain_words(words) else ()))


@command("resign", Group.TABLE, takes=ANYTHING, right=Right.PLAYER)
async def resign(context: Context, name: str) -> Reply:
    return await change_seat(context, "resign", name.strip())


async def change_seat(context: Context, action: str = "", name: str = "") -> Reply:
    """Do one of `SEAT_ACTIONS` or, with none, suggest those that are possible. `name` picks one of several seats."""
    match, caller, seats = await context.match(), context.caller, Seats(context.referee)
    if action == "take" or not (action or match.seats_of(caller)):
        return (
            Reply(position=not context.has_buttons)
            .say(f"You have taken over from {await seats.take(caller, match.id, name)}.")
            .suggest(Suggestion("Take turn", "hand", button_only=True))
        )
    number = own_seat(match, caller, name)
    held = match.row.seats[number]

    def suggestion(action: str, label: str) -> Suggestion:
        return Suggestion(label, "seat", f"{action} {name}".strip(), button_words=f"{action} {seat_word(number)}")

    if not action:
        possible = {"offer": not held.offered, "caretaker": not held.caretaker, "keep": held.offered or held.caretaker}
        actions = [*(one for one in possible if possible[one]), "resign"]
        reply = Reply().say(
            f"You hold {held.name}'s seat. You can offer it to volunteers and play on, or let a caretaker play it for "
            "now, and take it back after either. Or you can resign for good."
        )
        return reply.suggest(*(suggestion(one, SEAT_ACTIONS[one]) for one in actions))
    warnings = {"resign": "You would lose the seat for good, with its orders and notes. A caretaker would play it."}
    if context.has_buttons:  # one slip of the thumb would have a caretaker move at once
        back = context.spell("seat")
        warnings["caretaker"] = (
            f"A caretaker will make your moves, starting now, until you take the seat back with {back}."
        )
    yes = suggestion(action, f"Yes, {SEAT_ACTIONS[action].lower()}")
    if action in warnings and not context.has_confirmed(yes):
        return Reply(confirmation=yes).stress(warnings[action])
    change = {"offer": seats.offer, "caretaker": seats.step_away, "keep": seats.keep, "resign": seats.resign}[action]
    await change(caller, match.id, seat_word(number))
    return Reply().say(DONE)


@command("vote", Group.TABLE, "Ask the table to undo, pause, resume or abandon", usage="MOTION | yes | no")
async def vote(context: Context, words: str) -> Reply:
    word, rest = first_word(VOTE_WORDS, re.sub(r"(?i)^(to|for)\s+(an?\s+)?", "", words))
    if word not in ("yes", "no"):
        return await propose(context, Motion(word), number_in(rest) if word == Motion.UNDO else None)
    match = await context.match()
    current = open_vote(match, context.referee.now())
    if not (current and context.was_told_of_vote(current.number) and number_in(rest) in (None, current.number)):
        raise Refusal("No vote that you were told of is open now.")
    return Reply().say(await Votes(context.referee).cast(context.caller, match.id, current.number, word == "yes"))


async def propose(context: Context, motion: Motion, about: int | None = None) -> Reply:
    """Put a motion to the table. `about` is the first move to undo, or the seat for a caretaker."""
    match = await context.match()
    match.require_running()
    yes = Suggestion("Yes, abandon the game", "vote", "abandon")
    if motion == Motion.ABANDON and not context.has_confirmed(yes):
        ending = describe_ending(match, End.ABANDON)
        return Reply(confirmation=yes).stress(f"If the other players agree, this ends the game for everyone, {ending}.")
    try:
        return Reply().say(await Votes(context.referee).propose(context.caller, match.id, motion, about))
    except VoteOpen as refusal:
        ballot = (Suggestion(word.title(), "vote", word, f"{word} {refusal.number}") for word in ("yes", "no"))
        return Reply(refusal=refusal).suggest(*ballot)
