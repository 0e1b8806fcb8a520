"""The commands that look at a game, past or present: its log, board, time-lapse and file.

Each has a function that takes its `Options`, as Discord gives them, and a handler that reads those from words.
"""

import re
from contextlib import suppress

from bot.commands.context import Context
from bot.commands.log_pages import LogPages
from bot.commands.options import Options, split_options, word_named
from bot.commands.registry import Group, command
from bot.commands.reply import Item, Picture, Reply, Strong, Suggestion
from bot.referee.core import history
from bot.referee.core.jobs import analyse, compute
from bot.referee.core.match import Match
from bot.referee.core.referee import NoGame
from bot.referee.past.games import last_played
from bot.referee.past.time_lapse import time_lapse
from bot.referee.past.timeline import Timeline, find_moment, load_timeline
from bot.referee.play.typed_moves import without_notes
from bot.referee.tables import game_files
from bot.referee.users.profile import Profiles
from games.capabilities import DrawsFromLog, HasExternalFormat, HidesNothing
from games.interface import Subject
from games.refusals import Refusal
from games.text import listed, quoted
from games.vocabulary import plain_words
from renderer.registry import RENDERERS

LOG_KEYS = {key: key for key in ("before", "from", "round", "player", "company", "game")} | {"by": "player"}
A_GAME = r"(game\W*\d*)?"


async def game_in_question(context: Context, options: Options) -> Match:
    """Return the game that the `game` option numbers or, by default, the last one that was played here."""
    if not (words := options.get("game", "").strip()):
        here = await context.match()
        return here if here.row.position else await last_played(context.referee, here.table.place) or here
    if not (number := re.fullmatch(r"(?i)\s*(?:game)?[\s:#]*(\d{1,15})[\s.]*", without_notes(words))):
        example = context.spell("log", "game:12")
        raise Refusal(f"{quoted(words)} is not a game's number. Give the number, as in {example}.")
    with suppress(NoGame):
        match = await context.referee.match(int(number[1]))
        if await context.can_see(match) or match.table.place == await context.place():
            return match
    raise Refusal(f"I have no game {number[1]} that I can show you here. {context.spell('games')} lists the games.")


def _naming(context: Context, match: Match) -> str:
    """Return the words that make a suggestion keep to this game. A button always says, as it may be tapped later."""
    return f"game {match.id}" if context.has_buttons or match.id != context.game else ""


def _heading(context: Context, match: Match) -> str:
    """Return a line that says which game this is, unless it is the one at hand."""
    return "" if match.id == context.game else f"Game {match.id}, {match.title}, with {listed(match.names)}."


@command(
    "log",
    Group.LOOK,
    "Show what has happened, or one round's, player's or company's moves",
    usage="[ROUND] [by PLAYER] [company NAME] [download] [game NUMBER]",
)
async def log(context: Context, words: str) -> Reply:
    return await show_log(context, split_options(words, LOG_KEYS, flags=("download", "find")))


async def show_log(context: Context, options: Options) -> Reply:
    match = await game_in_question(context, options)
    if match.row.position is None:
        return Reply().say("Nothing has been played yet.")
    if options.get("", "").isdecimal() and "before" not in options:
        options = {**options, "": "", "before": options[""]}
    before, start = (_move_number(options.get(key, "")) for key in ("before", "from"))
    whole = any(options.get(key) for key in ("", "round", "player", "company", "download", "find"))
    near = 0 if whole else start or before or match.entry_count + 1
    timeline = await load_timeline(context.referee.database, match, near)
    zone = await Profiles(context.referee).zone(context.caller)
    pages = await compute(LogPages, timeline, options, zone, _naming(context, match))
    if options.get("download"):
        return await analyse(pages.as_file)
    if options.get("find"):
        return await compute(pages.index, context.spell)
    return await compute(pages.page, _heading(context, match), before, start, context.page_length)


def _move_number(words: str) -> int:
    if words and not re.fullmatch(r"#?\d{1,9}", words):
        raise Refusal(f"{quoted(words)} is not a move's number. Each line of the log begins with one.")
    return int(words.lstrip("#") or 0)


@command(
    "board",
    Group.LOOK,
    "Show the board, now or as it was",
    usage="[PART] [at MOVE or ROUND] [game NUMBER]",
    phrase="(show (me )?)?(the )?(board|map)",
)
async def board(context: Context, words: str) -> Reply:
    return await show_board(context, split_options(words, {"at": "at", "game": "game"}, flags=("text",)))


async def show_board(context: Context, options: Options) -> Reply:
    match = await game_in_question(context, options)
    renderer, naming, part = RENDERERS[match.game.name], _naming(context, match), options.get("", "")
    subject = word_named(renderer.subjects, part) if plain_words(part) else ""
    reply, at, steps = Reply().say(_heading(context, match)), "", {"History": str(match.row.head)}
    present = match
    if options.get("at"):
        timeline, moment = await find_moment(context.referee.database, match, options["at"])
        move, match, steps = timeline.moments[moment], timeline.after(moment), _steps(timeline, moment)
        at = f"at {move.number}"
        reply.say((Strong(f"{match.stage},"), " just after this move:")).quote(Item(move.number, timeline.text(move)))
    elif context.has_buttons and not options.get("text"):
        reply.say((Strong(f"{match.stage}."), f" {match.waiting_for}"))

    def suggestion(label: str, *words: str, button_only: bool = True, beside: bool = False) -> Suggestion:
        line = " ".join(filter(None, (*words, naming)))
        return Suggestion(label, "board", line, button_only=button_only, beside=beside)

    drawn = await _with_history(context, present, match.row.head, subject)
    if options.get("text") or not context.has_buttons:
        reply.say(*await compute(renderer.text, match.view(), match.names, drawn))
    if options.get("text"):
        return reply
    if renderer.main_subjects and not context.has_buttons:
        reply.say(f"After {context.spell('board')} you can put {listed(renderer.main_subjects, 'or')}, or a place.")
    reply.picture = Picture(match, drawn)
    stepping = [suggestion(label, subject, f"at {to}", button_only=not at) for label, to in steps.items()]
    others = [suggestion(other.capitalize(), other, at) for other in renderer.main_subjects]
    others.append(suggestion("As text", subject, at, "text", beside=True))
    if isinstance(match.game, HidesNothing) and not match.result:
        label, words = "Sandbox from here" if at else "Sandbox", f"{at} {naming}".strip()
        others.append(Suggestion(label, "sandbox", words, button_only=not at, beside=True))
    return reply.suggest(*(stepping + others if at else others + stepping))


async def _with_history(context: Context, match: Match, moment: int, subject: Subject) -> Subject:
    """Return the subject to draw, which for a picture of the past has what the log says up to that moment."""
    if not (isinstance(match.game, DrawsFromLog) and match.game.needs_log(subject)):
        return subject
    timeline = await load_timeline(context.referee.database, match)
    return await compute(match.game.subject_from_log, subject, await compute(timeline.events_until, moment))


def _steps(timeline: Timeline, moment: int) -> dict[str, str]:
    """Return the labels of the buttons that step from a moment, each with the move that it leads to."""
    this, rounds = timeline.moments[moment].number, list(timeline.rounds.values())
    moves = [move.number for move in timeline.moments.values()]
    steps = {  # a round's step is spelt differently, as two buttons that lead to one move need different ids
        "◀◀ Round": [f"move {number}" for number in reversed(rounds) if number < this],
        "◀ Move": [str(number) for number in reversed(moves) if number < this],
        "Move ▶": [str(number) for number in moves if number > this],
        "Round ▶▶": [f"move {number}" for number in (*rounds, moves[-1]) if number > moment],
    }
    return {label: nearest_first[0] for label, nearest_first in steps.items() if nearest_first}


@command(
    "timelapse",
    Group.LOOK,
    "Get an animated picture of the whole game",
    usage="[game NUMBER]",
    takes=A_GAME,
    aliases=("time-lapse", "time lapse"),
)
async def timelapse(context: Context, words: str) -> Reply:
    return await send_time_lapse(context, _game_option(words))


async def send_time_lapse(context: Context, options: Options) -> Reply:
    match = await game_in_question(context, options)
    reply = Reply(files={f"{match.game.name}-{match.id}.gif": await time_lapse(context.referee.database, match)})
    return reply.say(f"{match.title}, game {match.id}, from the start to {'the end' if match.result else match.stage}.")


@command("export", Group.LOOK, "Get this game as a file", usage="[game NUMBER]", takes=A_GAME)
async def export(context: Context, words: str) -> Reply:
    return await send_export(context, _game_option(words))


async def send_export(context: Context, options: Options) -> Reply:
    match = await game_in_question(context, options)
    game, record = match.game, await history.game_record(context.referee.database, match)
    reply = Reply(files={f"{game.name}-{match.id}.json": await analyse(game_files.export_record, record)})
    readers = f"{game.site}, for importing here, or for " if isinstance(game, HasExternalFormat) else ""
    part = "The whole game" if match.result else "The game so far"
    return reply.say(_heading(context, match), f'{part}, as a file for {readers}"turnpost replay".')


def _game_option(words: str) -> Options:
    """Read words that fit `A_GAME`."""
    return {"game": "".join(filter(str.isdecimal, words))}
