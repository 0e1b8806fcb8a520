"""`turnpost play --from`: playing on from a game file, and the commands that make that a sandbox."""

from dataclasses import replace
from pathlib import Path

from bot.commands.registry import Group, When
from bot.commands.reply import Reply
from bot.referee.core.jobs import compute
from bot.referee.core.match import Match
from bot.referee.core.referee import NoGame, Referee, Report
from bot.referee.sandbox.playing import play_routine, require_open_game, wealth_line
from bot.referee.tables.import_game import Imports
from bot.referee.tables.lobby import Lobbies
from bot.referee.tables.seat_names import seat_name
from bot.terminal import files
from bot.terminal.context import COMMANDS, TerminalContext
from bot.terminal.setup import TABLE, player
from games import game_file
from games.capabilities import HidesNothing
from games.interface import AnyGame
from games.record import STOP, Record
from games.refusals import Refusal


def read_record(path: Path, at: int | None, game: AnyGame | None = None) -> Record:
    """Return a file's game, up to and including the action numbered `at`, or refuse if there is nothing to play."""
    try:
        record, position = game_file.checked(files.read_json(path))
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None
    if game not in (None, record.game):
        raise Refusal(f"{path} is a game of {record.game.name}. With --from, leave out the game's name.")
    if not isinstance(record.game, HidesNothing):
        raise Refusal(f"--from is for games with nothing hidden, and {path} is a game of {record.game.title}.")
    numbered = [(step.foreign_id or number, step) for number, step in enumerate(record.steps) if step != STOP]
    last = numbered[-1][0]
    if at is not None and not 0 <= at <= last:
        raise Refusal(f"{path} has no action {at}. Give --at a number from 0, for the start, to {last}.")
    if record.game.result(position) and (at is None or (at == last and record.steps[-1] != STOP)):
        raise Refusal(f"The game in {path} ends at action {last}. Give --at an earlier one, to play on from there.")
    return replace(record, steps=[step for number, step in numbered if at is None or number <= at], result=None)


async def started_from(referee: Referee, record: Record) -> Match:
    """Seat a record's players at the terminal, and start their game from its last position."""
    try:
        await referee.match_at(TABLE.place)
    except NoGame:
        names: list[str] = []
        for name in record.players.values():
            names.append(seat_name(name, names))
        return await Imports(referee, Lobbies(referee)).start_at_once(list(map(player, names)), TABLE, record)
    raise Refusal(
        f'That database has a game already. To carry on with it, use "turnpost play {record.game.name}" with --db '
        "and no --from. To begin from the file again, give another --db."
    )


def _hides_nothing(game: AnyGame) -> bool:
    return isinstance(game, HidesNothing)


@COMMANDS.command(
    "routine",
    Group.PLAY,
    "Play a caretaker's moves for this turn, for the round, or until somebody's turn",
    usage="[round | until PLAYER]",
    when=When.PLAYING,
    applies=_hides_nothing,
)
async def routine(context: TerminalContext, words: str) -> Reply:
    async with context.referee.updating(context.game) as update:
        before = require_open_game(update.match).wealth(update.match.position)
        update.match.moving_seats(context.caller)
        remark = await compute(play_routine, update, words)
    return Reply(report=Report.of(update, f"{remark} {wealth_line(update.match, before)}".strip()))


@COMMANDS.command("wealth", Group.LOOK, "Show what each player is worth", applies=_hides_nothing)
async def wealth(context: TerminalContext, _: str) -> Reply:
    return Reply().say(wealth_line(await context.match()))
