"""What the commands and buttons of a running game do."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.discord import notices, pages
from bot.discord.choices import expanded
from bot.discord.labels import typed_line, word_named
from bot.discord.message import Attachment, Message
from bot.discord.panel import Panel
from bot.discord.visit import Visit
from bot.referee import files, history
from bot.referee.campaigns import topics_for
from bot.referee.jobs import analyse, compute
from bot.referee.orders import way_round
from bot.referee.questions import PrivateAnswer, UnclearAnswer
from bot.referee.referee import NeedsConsent, NoGame, Report
from bot.referee.sitting import Outdated, Sitting
from bot.referee.stories import Stories
from bot.referee.topics import find_topic, game_with_topic
from games.extras import HasForeignFile
from games.interface import AnyGame, Line, Topic, Unfinished
from games.refusals import Refusal
from games.registry import GAMES
from games.vocabulary import plain_words
from renderer.registry import RENDERERS
from storage.games import Status

WAYS_ROUND = {
    "order": "If you meant a standing order, give those words to /orders.",
    "queue": "To have it played when your turn comes, give it to /try and tap Queue it.",
}
OTHER_WAYS = {
    "undo": re.compile(r"undo (that|it|(my |the )?(last )?(move|action))|take (that |it )?back"),
    "board": re.compile(r"(show (me )?)?(the )?(board|map)"),
    "": re.compile(r"(show (me )?)?(my )?(hand|cards)"),
}


async def status(visit: Visit) -> None:
    sitting = await visit.sitting()
    account = await history.since_last_move(visit.referee.database, sitting, sitting.seats_of(visit.caller))
    await visit.show(await notices.state_of_play(sitting, account, visit.referee.now()))


async def open_panel(visit: Visit, game: int = 0, seat: int | None = None, stage: str | None = None) -> None:
    sitting = await visit.sitting(game)
    if sitting.row.position is None:
        await visit.show(notices.lobby(sitting))
        return
    remark = ""
    if not sitting.seats_of(visit.caller):
        remark = "You have no seat in this game, but you can watch."
    elif stage not in (None, sitting.stage):
        remark = "That message is from an earlier turn. This is how things stand now."
    await visit.show(await Panel(visit.referee, sitting, visit.caller, seat).message(remark))


async def show_report(visit: Visit, report: Report) -> None:
    panel = Panel(visit.referee, report.sitting, visit.caller)
    await visit.show(await panel.message(report.remark, report.account))


async def show_refusal(visit: Visit, game: int, refusal: Refusal) -> None:
    """Say why, and give a player the present choices."""
    sitting = await visit.sitting(game)
    if sitting.status != Status.PLAYING or not sitting.seats_of(visit.caller):
        raise refusal
    account: list[Line] | None = None if isinstance(refusal, Outdated) else []
    needs_consent = isinstance(refusal, NeedsConsent)
    panel = Panel(visit.referee, sitting, visit.caller, may_ask_for_undo=needs_consent, after_refusal=True)
    await visit.show(await panel.message(str(refusal), account))


async def type_move(visit: Visit, text: str) -> None:
    text = re.sub(r"^\s*/move\b\s*(text:)?", "", text)  # pasted from somebody's advice
    commands: dict[str, Callable[[Visit], Awaitable[None]]] = {
        "": open_panel,
        "undo": undo,
        "help": show_help,
        "board": board,
        "log": log,
        "rules": rules,
        "status": status,
        "hint": hint,
        "odds": odds,
    }
    said = " ".join(plain_words(text))
    if command := commands.get(next((usual for usual, way in OTHER_WAYS.items() if way.fullmatch(said)), said)):
        await command(visit)
        return
    sitting = await visit.sitting()
    try:
        await show_report(visit, await visit.referee.move(visit.caller, sitting.id, typed_line(sitting, text)))
    except (PrivateAnswer, UnclearAnswer):
        raise
    except Unfinished as unfinished:
        # Offer the rest by taps, for whichever of the caller's seats it was that began the move.
        for seat in sitting.seats_of(visit.caller) + sitting.lent:
            with suppress(Refusal):
                if await compute(sitting.menu, seat, unfinished.menu.so_far):
                    so_far = await compute(_past_foregone_choices, sitting, seat, unfinished.menu.so_far)
                    panel = Panel(visit.referee, sitting, visit.caller, seat, so_far)
                    remark = "" if unfinished.menu.numbered else "Nothing is played yet: that move needs more."
                    await visit.show(await panel.message(remark))
                    return
        raise
    except Refusal as refusal:
        way = await compute(way_round, sitting, visit.caller, typed_line(sitting, text), refusal)
        await show_refusal(visit, sitting.id, Refusal(f"{refusal} {WAYS_ROUND[way]}") if way else refusal)


def _past_foregone_choices(sitting: Sitting, seat: int, move: str) -> str:
    """A question with one answer is skipped, unless that answer would play the move."""
    while (menu := sitting.menu(seat, move)) and len(menu.choices) == 1 and sitting.menu(seat, menu.choices[0].move):
        move = menu.choices[0].move
    return move


async def tap_move(
    visit: Visit, game: int, seat: int | None, decision: str | None, words: str, page: int | None = None
) -> None:
    """Go one choice further, and play the move if that completes it. Turning to a `page` never plays it."""
    sitting = await visit.sitting(game)
    try:
        seats = sitting.answering(visit.caller, decision, seat)
        move = await expanded(visit.referee, game, words)
        if page is not None or await compute(sitting.menu, seats[0], move) is not None:
            move = await compute(_past_foregone_choices, sitting, seats[0], move)
            panel = Panel(visit.referee, sitting, visit.caller, seats[0], move, page or 0)
            await visit.show(await panel.message(has_file=visit.already_shows))
        else:
            await show_report(visit, await visit.referee.answer(visit.caller, game, move, decision, seat))
    except Refusal as refusal:
        await show_refusal(visit, game, refusal)


async def undo(visit: Visit, game: int = 0, at_entry: int | None = None) -> None:
    sitting = await visit.sitting(game)
    try:
        await show_report(visit, await visit.referee.undo(visit.caller, sitting.id, at_entry))
    except Refusal as refusal:
        await show_refusal(visit, sitting.id, refusal)


async def board(visit: Visit, game: int = 0, show: str = "", as_text: bool = False) -> None:
    sitting = await visit.sitting(game)
    subject = word_named(RENDERERS[sitting.game.name].subjects, show) if plain_words(show) else ""
    await visit.show(
        *(pages.board_text_pages(sitting, subject) if as_text else [await pages.board_page(sitting, subject)])
    )


async def hint(visit: Visit, game: int = 0, seat: int | None = None) -> None:
    sitting = await visit.sitting(game)
    seats = sorted(sitting.playing_seats(visit.caller), key=lambda own: own != seat)
    seat, advice = await analyse(sitting.hint, seats)
    await visit.show(await Panel(visit.referee, sitting, visit.caller, seat).hint(seat, advice, visit.already_shows))


async def take_hint(visit: Visit, game: int, seat: int, decision: str, words: str) -> None:
    """The move is whole, so it is not asked about any optional words."""
    sitting = await visit.sitting(game)
    try:
        move = await expanded(visit.referee, sitting.id, words)
        await show_report(visit, await visit.referee.answer(visit.caller, sitting.id, move, decision, seat))
    except Refusal as refusal:
        await show_refusal(visit, sitting.id, refusal)


async def odds(visit: Visit, game: int = 0) -> None:
    await visit.show(await pages.odds_page(await visit.sitting(game)))


async def log(visit: Visit, game: int = 0, before: int | None = None) -> None:
    sitting = await visit.sitting(game)
    await visit.show(pages.log_page(sitting, await history.log_items(visit.referee.database, sitting, before)))


async def export(visit: Visit) -> None:
    sitting = await visit.sitting()
    game, record = sitting.game, await history.game_record(visit.referee.database, sitting)
    file = Attachment(f"{game.name}-{sitting.id}.json", await analyse(files.exported, record))
    readers = f"for {game.site}, /game import or" if isinstance(game, HasForeignFile) else "for"
    so_far = "The whole game" if sitting.result else "The game so far"
    await visit.show(Message(f"{so_far}, as a file {readers} `turnpost replay`.", attachments=[file]))


async def game_in_question(visit: Visit, game: int = 0) -> tuple[AnyGame, int]:
    """The game played here, or the first that we know in a channel with none."""
    try:
        sitting = await visit.sitting(game)
    except NoGame:
        return next(iter(GAMES.values())), 0
    return sitting.game, sitting.id


async def rules_in_question(
    visit: Visit, game: int, topic: str, of: str = ""
) -> tuple[AnyGame, int, tuple[Topic, ...]]:
    try:
        sitting = await visit.sitting(game)
    except NoGame:
        played = GAMES[of] if of in GAMES else game_with_topic(topic)
        return played, 0, played.topics
    async with visit.referee.database.reading() as session:
        return sitting.game, sitting.id, await topics_for(session, sitting)


async def rules(visit: Visit, game: int = 0, topic: str = "", of: str = "") -> None:
    played, game, topics = await rules_in_question(visit, game, topic, of)
    await visit.show(pages.rules_page(played, game, topics, find_topic(topics, topic)))


async def campaign(visit: Visit) -> None:
    await visit.show(*pages.text_pages(await Stories(visit.referee).chronicle(visit.place)))


async def show_help(visit: Visit, game: int = 0) -> None:
    await visit.show(pages.help_page(*await game_in_question(visit, game)))
