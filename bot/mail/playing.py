"""Moves, and the commands of a running game."""

import asyncio
import re
from contextlib import suppress

from bot.mail.visit import ASKING, Visit, caller_at
from bot.referee import files, history, talk
from bot.referee.campaigns import topics_for
from bot.referee.orders import Orders, way_round
from bot.referee.planning import Planning
from bot.referee.referee import NeedsConsent
from bot.referee.sitting import Sitting
from bot.referee.stories import Stories
from bot.referee.topics import find_topic, game_with_topic
from games.interface import Menu, Unfinished, seat_word
from games.orders import TakesOrders
from games.prose import listed
from games.refusals import Refusal
from games.vocabulary import plain_words
from renderer.registry import RENDERERS

LOG_ITEMS = 40
MOST_OFFERS = 30
WAYS_ROUND = {
    "order": ' If you meant a standing order, put "orders" before it.',
    "queue": ' To have it played when your turn comes, put "queue" before it.',
    "": "",
}


def open_decisions(sitting: Sitting, seats: list[int]) -> list[str]:
    return [f"{seat}:{sitting.decision_id(seat)}" for seat in seats if seat in sitting.decisions]


def _must_be_current(visit: Visit, sitting: Sitting, seats: list[int]) -> None:
    """A reply means what it did in the position that it answers."""
    if visit.asked is None:
        return
    then, now = {ask for ask in visit.asked if ":" in ask}, set(open_decisions(sitting, seats))
    if (then or now) and not then & now:
        visit.answer.position = True
        raise Refusal("You answered an earlier mail, and the game has moved on since. Reply to this one instead.")


async def _take_as_shown(visit: Visit, sitting: Sitting, so_far: str) -> bool:
    """Whether a move can begin so. If it can, the next short answer carries it on."""
    for seat in sitting.moving_seats(caller_at(visit.mailbox, sitting)) + sitting.lent:
        with suppress(Refusal):
            if menu := await asyncio.to_thread(sitting.menu, seat, so_far):
                await visit.referee.showing(sitting, seat, menu)
                return True
    return False


async def move(visit: Visit, line: str) -> None:
    caller, sitting = await visit.seated()
    visit.answer.position = True
    seats = sitting.moving_seats(caller)
    if set(visit.asked or ()) & set(open_decisions(sitting, seats)):  # a refusal need not tell them the story again
        visit.answer.told_up_to = sitting.row.entries
        for question in (ask.removeprefix(ASKING) for ask in visit.asked or () if ask.startswith(ASKING)):
            await _take_as_shown(
                visit, sitting, question
            )  # a number means what it did in that mail, not in a later one
    try:
        report = await visit.referee.move(
            caller, sitting.id, line, check=lambda now: _must_be_current(visit, now, now.seats_of(caller))
        )
    except Unfinished as unfinished:
        if not await _take_as_shown(visit, sitting, unfinished.menu.so_far):
            raise
        visit.answer.stress("Nothing is played yet: that move needs more.")
        visit.answer.asks.append(ASKING + unfinished.menu.so_far)
        await _ask(visit, sitting, unfinished.menu)
        return
    except Refusal as refusal:
        raise Refusal(
            f"{refusal}{WAYS_ROUND[await asyncio.to_thread(way_round, sitting, caller, line, refusal)]}"
        ) from None
    visit.answer.stress("Played:")
    visit.report(report)


async def _ask(visit: Visit, sitting: Sitting | None, menu: Menu, before: str = "") -> None:
    """`before` is what an answer must begin with."""
    numbered = menu.numbered and not before
    visit.answer.say(menu.question + " Reply with its number." * numbered)
    if menu.numbered:
        visit.answer.quote(
            *(f"{at}: {one.label}{f' ({one.detail})' * bool(one.detail)}" for at, one in enumerate(menu.choices, 1))
        )
    visit.answer.offers = [f"{before}{choice.move}" for choice in menu.choices[:MOST_OFFERS]]
    if len(menu.choices) > MOST_OFFERS and not menu.numbered:
        visit.answer.say(f"The choices are {listed(choice.label for choice in menu.choices)}.")
    if sitting and menu.picture:
        await visit.show(sitting, menu.picture)


async def undo(visit: Visit, _: str) -> None:
    caller, sitting = await visit.seated()
    visit.answer.position = True
    _must_be_current(visit, sitting, sitting.moving_seats(caller))
    try:
        visit.report(await visit.referee.undo(caller, sitting.id, sitting.row.entries))
    except NeedsConsent as refusal:
        visit.answer.offers = ["vote undo"]
        raise Refusal(f"{refusal} You can ask the table.") from None


async def status(visit: Visit, _: str) -> None:
    await visit.seated()
    visit.answer.position = True


async def board(visit: Visit, words: str) -> None:
    _, sitting = await visit.seated()
    renderer = RENDERERS[sitting.game.name]
    subject = renderer.subjects.find(words) if plain_words(words) else ""
    await visit.show(sitting, subject)
    visit.answer.say(*renderer.text(sitting.view(), sitting.names, subject))
    if renderer.main_subjects:
        visit.answer.say(f'After "board" you can put {listed(renderer.main_subjects, "or")}, or a place.')


async def log(visit: Visit, words: str) -> None:
    _, sitting = await visit.seated()
    before = next((int(word) for word in plain_words(words) if word.isdecimal() and len(word) < 9), None)
    items = (await history.log_items(visit.referee.database, sitting, before))[-LOG_ITEMS:]
    visit.answer.quote(*(f"{item.number}: {item.text}" for item in items))
    if items and items[0].number > 1:
        visit.answer.offers = [f"log before {items[0].number}"]


async def rules(visit: Visit, words: str) -> None:
    if visit.game:
        _, sitting = await visit.seated()
        async with visit.referee.database.reading() as session:
            topics = await topics_for(session, sitting)
    else:
        topics = game_with_topic(words).topics
    topic = find_topic(topics, words)
    visit.answer.stress(topic.title)
    visit.answer.say(*topic.text.splitlines())
    if not plain_words(words):
        visit.answer.say(f'After "rules" you can put {listed((one.title for one in topics), "or", most=60)}.')


async def hint(visit: Visit, _: str) -> None:
    caller, sitting = await visit.seated()
    _seat, advice = await asyncio.to_thread(sitting.hint, sitting.playing_seats(caller))
    visit.answer.say(f'Hint: "{advice.move}". {advice.reason}')
    visit.answer.offers = [advice.move]


async def odds(visit: Visit, _: str) -> None:
    _caller, sitting = await visit.seated()
    report = await asyncio.to_thread(sitting.odds)
    visit.answer.say(*report.lines)
    await visit.show(sitting, report.picture)


async def campaign(visit: Visit, _: str) -> None:
    _caller, sitting = await visit.seated()
    visit.answer.say(*await Stories(visit.referee).chronicle(sitting.row.table.place))


async def export(visit: Visit, _: str) -> None:
    _caller, sitting = await visit.seated()
    record = await history.game_record(visit.referee.database, sitting)
    visit.answer.attach(f"{sitting.game.name}-{sitting.id}.json", await asyncio.to_thread(files.exported, record))
    visit.answer.say("The game is attached, as a file.")


async def say(visit: Visit, words: str) -> None:
    caller, sitting = await visit.seated()
    await talk.say(visit.referee, caller, sitting.id, words)
    visit.answer.say(f"Passed on to the table: {words}")


async def try_moves(visit: Visit, line: str) -> None:
    caller, sitting = await visit.seated()
    tried, _ = await Planning(visit.referee).try_out(caller, sitting.id, line)
    own, answer = tried.seat in sitting.seats_of(caller), visit.answer
    ahead = f" It looks ahead to {tried.later if own else 'their turn'}, as if nobody did anything first."
    answer.stress(f"Only a try, for {sitting.names[tried.seat]}. Nothing is played.{ahead * bool(tried.later)}")
    answer.quote(*(told.text for told in tried.account))
    answer.say(tried.remark)
    await visit.show(tried.shown, (tried.menu and tried.menu.picture) or tried.shown.picture)
    whose = f"{seat_word(tried.seat)}: " * (not own or len(sitting.seats_of(caller)) > 1)
    so_far = whose + "".join(f"{part}; " for part in (tried.lead, tried.line) if part)
    if tried.menu:
        await _ask(visit, None, tried.menu, f"try {so_far}")
    if tried.made and not (tried.menu and tried.menu.so_far):
        ways = ["queue " if tried.later else ""] * own
        ways += ["suggest "] * (sitting.game.cooperative and not tried.later and tried.seat in sitting.decisions)
        answer.offers[:0] = [f"{way}{so_far.removesuffix('; ') if way else whose + tried.line}" for way in ways]


async def queue(visit: Visit, line: str) -> None:
    caller, sitting = await visit.seated()
    visit.report(await Orders(visit.referee).queue(caller, sitting.id, line))


async def orders(visit: Visit, words: str) -> None:
    caller, sitting = await visit.seated()
    book = Orders(visit.referee)
    if plain_words(words) not in ([], ["list"], ["help"]):
        try:
            if set(seats := sitting.seats_of(caller)) & set(sitting.decisions):  # it could act at once
                _must_be_current(visit, sitting, seats)
            visit.report(await book.typed(caller, sitting.id, words))
        except Unfinished as unfinished:
            await _ask(visit, None, unfinished.menu, "orders ")
        return
    standing = await book.standing(caller, sitting.id)
    visit.answer.say("Your orders, which only you can see:" if standing else "You have no standing orders.")
    visit.answer.quote(*(f"{number}: {order.summary}" for number, order in enumerate(standing, 1)))
    if isinstance(game := sitting.game, TakesOrders):
        seat = sitting.playing_seats(caller)[0]
        if menu := await asyncio.to_thread(game.order_menu, sitting.view(seat), "", sitting.names):
            await _ask(visit, None, menu, "orders ")
    visit.answer.offers += [f"orders cancel {number}" for number in range(1, len(standing[:5]) + 1)]


async def suggest(visit: Visit, line: str) -> None:
    caller, sitting = await visit.seated()
    await Planning(visit.referee).propose(caller, sitting.id, line)
    visit.answer.say("Proposed to the table.")


async def accept(visit: Visit, words: str) -> None:
    caller, sitting = await visit.seated()
    visit.report(await Planning(visit.referee).accept(caller, sitting.id, int(plain_words(words)[-1])))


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
