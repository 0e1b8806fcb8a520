"""Planning ahead: tries, queued moves, standing orders, proposals and notes."""

import re

from bot.mail.context import MailContext
from bot.mail.handlers.questions import ask_for, recall_private_question, record_private_question
from bot.mail.inbound.replay_guard import must_be_current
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


async def try_moves(context: MailContext, line: str) -> None:
    caller, match = await context.seated()
    await recall_private_question(context, match, caller)
    desk = Previews(context.referee)
    tried, _ = await desk.preview(caller, match.id, await desk.whole_line(caller, match.id, line))
    await record_private_question(context, match, caller)
    own, answer = tried.seat in match.seats_of(caller), context.answer
    ahead = f" It looks ahead to {tried.later if own else 'their turn'}, as if nobody did anything first."
    answer.stress(f"Only a try, for {match.names[tried.seat]}. Nothing is played.{ahead * bool(tried.later)}")
    answer.quote(*(told.text for told in tried.narration))
    answer.say(tried.remark)
    await context.show(tried.shown, (tried.menu and tried.menu.picture) or tried.shown.picture)
    whose = f"{seat_word(tried.seat)}: " * (not own or len(match.seats_of(caller)) > 1)
    so_far = whose + "".join(f"{part}; " for part in (tried.lead, tried.line) if part)
    if tried.menu:
        await ask_for(context, None, tried.menu, f"try {so_far}")
    if tried.made and not (tried.menu and tried.menu.so_far):
        ways = ["queue " if tried.later else ""] * own
        ways += ["suggest "] * (match.game.cooperative and not tried.later and tried.seat in match.decisions)
        # A line such as "160" would be taken for another answer to the try.
        to_play = whose + (tried.line if tried.line.split()[0].isalpha() else "; ".join(tried.spellings))
        answer.offers[:0] = [way + so_far.removesuffix("; ") if way else to_play for way in ways]


async def queue(context: MailContext, line: str) -> None:
    caller, match = await context.seated()
    context.report(await Orders(context.referee).queue(caller, match.id, line))


async def orders(context: MailContext, words: str) -> None:
    caller, match = await context.seated()
    book = Orders(context.referee)
    if plain_words(words) not in ([], ["list"], ["help"]):
        await recall_private_question(context, match, caller)
        try:
            if set(seats := match.seats_of(caller)) & set(match.decisions):  # it could act at once
                must_be_current(context, match, seats)
            context.report(await book.typed(caller, match.id, words))
        except Unfinished as unfinished:
            await ask_for(context, None, unfinished.menu, "orders ")
            await record_private_question(context, match, caller)
        return
    standing = await book.standing(caller, match.id)
    context.answer.say("Your orders, which only you can see:" if standing else "You have no standing orders.")
    context.answer.quote(*(f"{number}: {order.summary}" for number, order in enumerate(standing, 1)))
    if isinstance(game := match.game, TakesOrders):
        seat = match.playing_seats(caller)[0]
        if menu := await compute(game.order_menu, match.view(seat), "", match.names):
            await ask_for(context, None, menu, "orders ")
            await context.referee.questions.about_order(match, caller, seat)
    context.answer.offers += [f"orders cancel {number}" for number in range(1, len(standing[:5]) + 1)]


async def suggest(context: MailContext, line: str) -> None:
    caller, match = await context.seated()
    await Proposals(context.referee).propose(caller, match.id, line)
    context.answer.say("Proposed to the table.")


async def accept(context: MailContext, words: str) -> None:
    caller, match = await context.seated()
    try:
        context.report(await Proposals(context.referee).accept(caller, match.id, int(plain_words(words)[-1])))
    except Outdated:
        context.answer.position = True
        raise Refusal("No proposal with that number is open. Each holds only until its player moves.") from None


async def note(context: MailContext, words: str) -> None:
    caller, match = await context.seated()
    desk = Notes(context.referee)
    if doomed := re.fullmatch(r"(?i)(?:delete|remove)\s+(\d{1,9})\W*", words):
        numbered = dict(enumerate(await desk.notes(caller, match.id), 1))
        if int(doomed[1]) not in numbered:
            raise Refusal(f'You have no note {doomed[1]}. "notes" lists them.')
        kept = await desk.notes(caller, match.id, remove=numbered[int(doomed[1])])
    else:
        kept = await desk.notes(caller, match.id, words)
    context.answer.say('Your notes. "note delete" and a number deletes one.' if kept else "You have no notes.")
    context.answer.quote(*(f"{number}: {text}" for number, text in enumerate(kept.values(), 1)))
