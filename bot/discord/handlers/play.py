"""What the commands and buttons of a running game do."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.discord.context import InteractionContext, slash_command
from bot.discord.labels import typed_line, word_named
from bot.discord.message import Attachment, Message
from bot.discord.views import info, turn_message
from bot.discord.views.menus import expanded
from bot.discord.views.panel import Panel
from bot.referee.core import history
from bot.referee.core.jobs import analyse, compute
from bot.referee.core.match import Match, Outdated
from bot.referee.core.referee import NeedsConsent, NoGame, Report
from bot.referee.play.orders import suggest_alternative
from bot.referee.play.questions import PrivateAnswer, UnclearAnswer
from bot.referee.play.rules_lookup import find_topic, game_with_topic
from bot.referee.tables import game_files
from bot.referee.tables.campaign_service import CampaignService
from bot.referee.tables.campaigns import topics_for
from games.capabilities import HasExternalFormat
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


async def status(context: InteractionContext) -> None:
    match = await context.match()
    account = await history.since_last_move(context.referee.database, match, match.seats_of(context.caller))
    await context.show(await turn_message.state_of_play(match, account, context.referee.now()))


async def open_panel(
    context: InteractionContext, game: int = 0, seat: int | None = None, stage: str | None = None
) -> None:
    match = await context.match(game)
    if match.row.position is None:
        await context.show(turn_message.lobby(match))
        return
    remark = ""
    if not match.seats_of(context.caller):
        remark = "You have no seat in this game, but you can watch."
    elif stage not in (None, match.stage):
        remark = "That message is from an earlier turn. This is how things stand now."
    await context.show(await Panel(context.referee, match, context.caller, seat).message(remark))


async def show_report(context: InteractionContext, report: Report) -> None:
    panel = Panel(context.referee, report.match, context.caller)
    await context.show(await panel.message(report.remark, report.narration))


async def show_refusal(context: InteractionContext, game: int, refusal: Refusal) -> None:
    """Say why, and give a player the present choices."""
    match = await context.match(game)
    if match.status != Status.PLAYING or not match.seats_of(context.caller):
        raise refusal
    account: list[Line] | None = None if isinstance(refusal, Outdated) else []
    needs_consent = isinstance(refusal, NeedsConsent)
    panel = Panel(context.referee, match, context.caller, may_ask_for_undo=needs_consent, after_refusal=True)
    await context.show(await panel.message(refusal.worded(slash_command), account))


async def type_move(context: InteractionContext, text: str) -> None:
    text = re.sub(r"^\s*/move\b\s*(text:)?", "", text)  # pasted from somebody's advice
    commands: dict[str, Callable[[InteractionContext], Awaitable[None]]] = {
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
        await command(context)
        return
    match = await context.match()
    try:
        await show_report(context, await context.referee.move(context.caller, match.id, typed_line(match, text)))
    except (PrivateAnswer, UnclearAnswer):
        raise
    except Unfinished as unfinished:
        # Offer the rest by taps, for whichever of the caller's seats it was that began the move.
        for seat in match.seats_of(context.caller) + match.lent:
            with suppress(Refusal):
                if await compute(match.menu, seat, unfinished.menu.so_far):
                    so_far = await compute(_past_foregone_choices, match, seat, unfinished.menu.so_far)
                    panel = Panel(context.referee, match, context.caller, seat, so_far)
                    remark = "" if unfinished.menu.numbered else "Nothing is played yet: that move needs more."
                    await context.show(await panel.message(remark))
                    return
        raise
    except Refusal as refusal:
        way = await compute(suggest_alternative, match, context.caller, typed_line(match, text), refusal)
        await show_refusal(context, match.id, refusal.followed_by(WAYS_ROUND[way]) if way else refusal)


def _past_foregone_choices(match: Match, seat: int, move: str) -> str:
    """A question with one answer is skipped, unless that answer would play the move."""
    while (menu := match.menu(seat, move)) and len(menu.choices) == 1 and match.menu(seat, menu.choices[0].move):
        move = menu.choices[0].move
    return move


async def tap_move(
    context: InteractionContext, game: int, seat: int | None, decision: str | None, words: str, page: int | None = None
) -> None:
    """Go one choice further, and play the move if that completes it. Turning to a `page` never plays it."""
    match = await context.match(game)
    try:
        seats = match.answering(context.caller, decision, seat)
        move = await expanded(context.referee, game, words)
        if page is not None or await compute(match.menu, seats[0], move) is not None:
            move = await compute(_past_foregone_choices, match, seats[0], move)
            panel = Panel(context.referee, match, context.caller, seats[0], move, page or 0)
            await context.show(await panel.message(has_file=context.already_shows))
        else:
            await show_report(context, await context.referee.answer(context.caller, game, move, decision, seat))
    except Refusal as refusal:
        await show_refusal(context, game, refusal)


async def undo(context: InteractionContext, game: int = 0, at_entry: int | None = None) -> None:
    match = await context.match(game)
    try:
        await show_report(context, await context.referee.undo(context.caller, match.id, at_entry))
    except Refusal as refusal:
        await show_refusal(context, match.id, refusal)


async def board(context: InteractionContext, game: int = 0, show: str = "", as_text: bool = False) -> None:
    match = await context.match(game)
    subject = word_named(RENDERERS[match.game.name].subjects, show) if plain_words(show) else ""
    await context.show(*(info.board_text_pages(match, subject) if as_text else [await info.board_page(match, subject)]))


async def hint(context: InteractionContext, game: int = 0, seat: int | None = None) -> None:
    match = await context.match(game)
    seats = sorted(match.playing_seats(context.caller), key=lambda own: own != seat)
    seat, advice = await analyse(match.hint, seats)
    await context.show(
        await Panel(context.referee, match, context.caller, seat).hint(seat, advice, context.already_shows)
    )


async def take_hint(context: InteractionContext, game: int, seat: int, decision: str, words: str) -> None:
    """The move is whole, so it is not asked about any optional words."""
    match = await context.match(game)
    try:
        move = await expanded(context.referee, match.id, words)
        await show_report(context, await context.referee.answer(context.caller, match.id, move, decision, seat))
    except Refusal as refusal:
        await show_refusal(context, match.id, refusal)


async def odds(context: InteractionContext, game: int = 0) -> None:
    await context.show(await info.odds_page(await context.match(game)))


async def log(context: InteractionContext, game: int = 0, before: int | None = None) -> None:
    match = await context.match(game)
    await context.show(info.log_page(match, await history.log_items(context.referee.database, match, before)))


async def export(context: InteractionContext) -> None:
    match = await context.match()
    game, record = match.game, await history.game_record(context.referee.database, match)
    file = Attachment(f"{game.name}-{match.id}.json", await analyse(game_files.export_record, record))
    readers = f"for {game.site}, /game import or" if isinstance(game, HasExternalFormat) else "for"
    so_far = "The whole game" if match.result else "The game so far"
    await context.show(Message(f"{so_far}, as a file {readers} `turnpost replay`.", attachments=[file]))


async def game_in_question(context: InteractionContext, game: int = 0) -> tuple[AnyGame, int]:
    """The game played here, or the first that we know in a channel with none."""
    try:
        match = await context.match(game)
    except NoGame:
        return next(iter(GAMES.values())), 0
    return match.game, match.id


async def rules_in_question(
    context: InteractionContext, game: int, topic: str, of: str = ""
) -> tuple[AnyGame, int, tuple[Topic, ...]]:
    try:
        match = await context.match(game)
    except NoGame:
        played = GAMES[of] if of in GAMES else game_with_topic(topic)
        return played, 0, played.topics
    async with context.referee.database.reading() as session:
        return match.game, match.id, await topics_for(session, match)


async def rules(context: InteractionContext, game: int = 0, topic: str = "", of: str = "") -> None:
    played, game, topics = await rules_in_question(context, game, topic, of)
    await context.show(info.rules_page(played, game, topics, find_topic(topics, topic)))


async def campaign(context: InteractionContext) -> None:
    await context.show(*info.text_pages(await CampaignService(context.referee).chronicle(context.place)))


async def show_help(context: InteractionContext, game: int = 0) -> None:
    await context.show(info.help_page(*await game_in_question(context, game)))
