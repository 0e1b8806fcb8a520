"""Planning ahead: tries, queued moves, standing orders, proposals and notes."""

import re

from bot.commands.context import Context
from bot.commands.play import with_shortlist
from bot.commands.registry import Group, Right, command
from bot.commands.reply import Item, Picker, PickerOption, Picture, Reply, Suggestion
from bot.referee.core.jobs import compute
from bot.referee.core.match import Outdated
from bot.referee.play.notes import Notes
from bot.referee.play.orders import Orders
from bot.referee.play.preview_service import Previews
from bot.referee.play.proposals import Proposals
from games.interface import Unfinished, seat_word
from games.orders import TakesOrders
from games.refusals import Refusal
from games.vocabulary import plain_words

MOST_CANCELS_SUGGESTED = 5


def asks_for_list(words: str) -> bool:
    """Return whether the words after a command only ask to see its list."""
    return words.strip().casefold().removesuffix(".") in ("", "list", "help", "show", "?")


@command("try", Group.PLAN, "Try moves on a copy of the game, even before your turn", usage="MOVES", right=Right.PLAYER)
async def try_moves(context: Context, line: str) -> Reply:
    match, caller, previews = await context.match(), context.caller, Previews(context.referee)
    tried, _ = await previews.preview(caller, match.id, await previews.whole_line(caller, match.id, line))
    seats, menu = match.seats_of(caller), tried.menu
    own, heading = tried.seat in seats, f"Only a try, for {match.names[tried.seat]}. Nothing is played."
    if tried.later:
        heading += f" It looks ahead to {tried.later if own else 'their turn'}, as if nobody did anything first."
    reply = Reply(picture=Picture(tried.shown, (menu and menu.picture) or tried.shown.picture))
    reply.stress(heading).quote(*(line.text for line in tried.narration)).say(tried.remark)
    whose = "" if own and len(seats) == 1 else f"{seat_word(tried.seat)}: "
    so_far = whose + "".join(f"{part}; " for part in (tried.lead, tried.line) if part)
    if tried.made and not (menu and menu.so_far):
        reply.stress(tried.warning)
        moves = tried.confirmed_line if tried.warning else tried.line
        if own and tried.later:
            reply.suggest(Suggestion("Queue it", "queue", whose + "; ".join(filter(None, (tried.lead, moves)))))
        elif own:  # a line such as "160" would be taken for another answer to the try
            moves = moves if moves.split()[0].isalpha() else "; ".join(tried.spellings)
            reply.suggest(Suggestion("Play it", "", whose + moves))
        if match.game.cooperative and not tried.later and tried.seat in match.decisions:
            reply.suggest(Suggestion("Propose it", "suggest", so_far.removesuffix("; ")))
    if not menu:
        return reply
    await with_shortlist(reply, tried.shown, menu, lambda move: f"try {so_far}{move}")
    return reply.ask(menu, "try", so_far)


@command("queue", Group.PLAN, "Have moves played when your turn comes", usage="MOVES", right=Right.PLAYER)
async def queue(context: Context, line: str) -> Reply:
    return Reply(report=await Orders(context.referee).queue(context.caller, (await context.match()).id, line))


@command(
    "orders",
    Group.PLAN,
    "List, give or cancel standing orders, which move for you while you are away",
    usage="[ORDER | cancel NUMBER]",
    right=Right.PLAYER,
)
async def orders(context: Context, words: str) -> Reply:
    match, caller, service = await context.match(), context.caller, Orders(context.referee)
    if not asks_for_list(words):
        try:
            return Reply(report=await service.typed(caller, match.id, words))
        except Unfinished as unfinished:
            return Reply().ask(unfinished.menu, "orders")
    standing = dict(enumerate(await service.standing(caller, match.id), 1))
    reply = Reply().say("Your orders, which only you can see:" if standing else "You have no standing orders.")
    reply.quote(*(Item(number, order.summary) for number, order in standing.items()))
    if isinstance(game := match.game, TakesOrders):
        seat = match.playing_seats(caller)[0]
        if menu := await compute(game.order_menu, match.view(seat), "", match.names):
            reply.ask(menu, "orders")
            await context.referee.questions.about_order(match, caller, seat)
    numbers = list(standing)[:MOST_CANCELS_SUGGESTED]
    return reply.suggest(*(Suggestion(f"Cancel {number}", "orders", f"cancel {number}") for number in numbers))


@command(
    "suggest",
    Group.PLAY,
    "Propose moves to a teammate",
    usage="NAME: MOVES",
    right=Right.PLAYER,
    applies=lambda game: game.cooperative,
)
async def suggest(context: Context, line: str) -> Reply:
    await Proposals(context.referee).propose(context.caller, (await context.match()).id, line)
    return Reply().say("Proposed to the table.")


@command("accept", Group.PLAY, takes=r"(proposal\s*)?\d{1,9}", right=Right.PLAYER)
async def accept(context: Context, words: str) -> Reply:
    match, number = await context.match(), int(plain_words(words)[-1])
    try:
        return Reply(report=await Proposals(context.referee).accept(context.caller, match.id, number))
    except Outdated:
        closed = "No proposal with that number is open, so nothing was played. Each holds only until its player moves."
        return Reply(refusal=Outdated(closed), position=True)


@command(
    "note",
    Group.PLAN,
    "Add a private note on this game, or read your notes",
    usage="[TEXT | delete NUMBER]",
    aliases=("notes",),
    right=Right.PLAYER,
)
async def note(context: Context, words: str) -> Reply:
    game, caller, service = (await context.match()).id, context.caller, Notes(context.referee)
    # A picker gives the note's id, as its place in the list may have changed since.
    if not (deleting := re.fullmatch(r"(?i)\s*(?:delete|remove)(?:\s+(id\s+)?#?(\d{1,9}))?\W*", words)):
        notes = await service.notes(caller, game, "" if asks_for_list(words) else words)
    elif deleting[1]:
        notes = await service.notes(caller, game, remove=int(deleting[2]))
    elif not deleting[2]:
        raise Refusal(f"Say which note to delete, as in {context.spell('note', 'delete 1')}.")
    elif doomed := dict(enumerate(await service.notes(caller, game), 1)).get(int(deleting[2])):
        notes = await service.notes(caller, game, remove=doomed)
    else:
        raise Refusal(f"You have no note {deleting[2]}. {context.spell('note')} lists them.")
    if not notes:
        return Reply().say(f"You have no notes on this game. To add one, put its text after {context.spell('note')}.")
    options = [PickerOption(text, f"delete id {number}") for number, text in notes.items()]
    hint = f"To delete one, say {context.spell('note delete')} and its number."
    reply = Reply(pickers=[Picker("Delete a note", "note", options, hint)]).say("Your notes, which only you can see:")
    return reply.quote(*(Item(number, text) for number, text in enumerate(notes.values(), 1)))
