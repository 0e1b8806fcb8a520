"""Planning ahead: tries, queued moves, standing orders, proposals and notes."""

import re

from bot.mail.asking import ask_for, recall_private_question, record_private_question
from bot.mail.staleness import must_be_current
from bot.mail.visit import Visit
from bot.referee.jobs import compute
from bot.referee.orders import Orders
from bot.referee.planning import Planning
from bot.referee.sitting import Outdated
from games.interface import Unfinished, seat_word
from games.orders import TakesOrders
from games.refusals import Refusal
from games.vocabulary import plain_words


async def try_moves(visit: Visit, line: str) -> None:
    caller, sitting = await visit.seated()
    await recall_private_question(visit, sitting, caller)
    desk = Planning(visit.referee)
    tried, _ = await desk.try_out(caller, sitting.id, await desk.whole_line(caller, sitting.id, line))
    await record_private_question(visit, sitting, caller)
    own, answer = tried.seat in sitting.seats_of(caller), visit.answer
    ahead = f" It looks ahead to {tried.later if own else 'their turn'}, as if nobody did anything first."
    answer.stress(f"Only a try, for {sitting.names[tried.seat]}. Nothing is played.{ahead * bool(tried.later)}")
    answer.quote(*(told.text for told in tried.account))
    answer.say(tried.remark)
    await visit.show(tried.shown, (tried.menu and tried.menu.picture) or tried.shown.picture)
    whose = f"{seat_word(tried.seat)}: " * (not own or len(sitting.seats_of(caller)) > 1)
    so_far = whose + "".join(f"{part}; " for part in (tried.lead, tried.line) if part)
    if tried.menu:
        await ask_for(visit, None, tried.menu, f"try {so_far}")
    if tried.made and not (tried.menu and tried.menu.so_far):
        ways = ["queue " if tried.later else ""] * own
        ways += ["suggest "] * (sitting.game.cooperative and not tried.later and tried.seat in sitting.decisions)
        # A line such as "160" would be taken for another answer to the try.
        to_play = whose + (tried.line if tried.line.split()[0].isalpha() else "; ".join(tried.spellings))
        answer.offers[:0] = [way + so_far.removesuffix("; ") if way else to_play for way in ways]


async def queue(visit: Visit, line: str) -> None:
    caller, sitting = await visit.seated()
    visit.report(await Orders(visit.referee).queue(caller, sitting.id, line))


async def orders(visit: Visit, words: str) -> None:
    caller, sitting = await visit.seated()
    book = Orders(visit.referee)
    if plain_words(words) not in ([], ["list"], ["help"]):
        await recall_private_question(visit, sitting, caller)
        try:
            if set(seats := sitting.seats_of(caller)) & set(sitting.decisions):  # it could act at once
                must_be_current(visit, sitting, seats)
            visit.report(await book.typed(caller, sitting.id, words))
        except Unfinished as unfinished:
            await ask_for(visit, None, unfinished.menu, "orders ")
            await record_private_question(visit, sitting, caller)
        return
    standing = await book.standing(caller, sitting.id)
    visit.answer.say("Your orders, which only you can see:" if standing else "You have no standing orders.")
    visit.answer.quote(*(f"{number}: {order.summary}" for number, order in enumerate(standing, 1)))
    if isinstance(game := sitting.game, TakesOrders):
        seat = sitting.playing_seats(caller)[0]
        if menu := await compute(game.order_menu, sitting.view(seat), "", sitting.names):
            await ask_for(visit, None, menu, "orders ")
            await visit.referee.questions.about_order(sitting, caller, seat)
    visit.answer.offers += [f"orders cancel {number}" for number in range(1, len(standing[:5]) + 1)]


async def suggest(visit: Visit, line: str) -> None:
    caller, sitting = await visit.seated()
    await Planning(visit.referee).propose(caller, sitting.id, line)
    visit.answer.say("Proposed to the table.")


async def accept(visit: Visit, words: str) -> None:
    caller, sitting = await visit.seated()
    try:
        visit.report(await Planning(visit.referee).accept(caller, sitting.id, int(plain_words(words)[-1])))
    except Outdated:
        visit.answer.position = True
        raise Refusal("No proposal with that number is open. Each holds only until its player moves.") from None


async def note(visit: Visit, words: str) -> None:
    caller, sitting = await visit.seated()
    desk = Planning(visit.referee)
    if doomed := re.fullmatch(r"(?i)(?:delete|remove)\s+(\d{1,9})\W*", words):
        numbered = dict(enumerate(await desk.notes(caller, sitting.id), 1))
        if int(doomed[1]) not in numbered:
            raise Refusal(f'You have no note {doomed[1]}. "notes" lists them.')
        kept = await desk.notes(caller, sitting.id, remove=numbered[int(doomed[1])])
    else:
        kept = await desk.notes(caller, sitting.id, words)
    visit.answer.say('Your notes. "note delete" and a number deletes one.' if kept else "You have no notes.")
    visit.answer.quote(*(f"{number}: {text}" for number, text in enumerate(kept.values(), 1)))
