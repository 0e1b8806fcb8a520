"""Reading a game's log: narration for messages, and the game file."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.referee.core.match import NOT_RUNNING, Match
from games import record
from games.campaigns import HasCampaign
from games.capabilities import HasExternalFormat
from games.interface import Line
from games.refusals import Refusal
from games.text import listed
from storage import log
from storage.database import Database, Session
from storage.games import Status
from storage.log import Entry, EntryKind

RECENT = 250
"""How many log entries back a narration looks, so that a long game costs no more than a short one."""
MARKS = {
    EntryKind.ORDER: "By standing order",
    EntryKind.PLANNED: "By standing order",
    EntryKind.CARETAKER: "By the caretaker",
    EntryKind.LAPSED: "Time ran out",
    EntryKind.MODERATOR: "By a moderator",
}
FLAGGED = (EntryKind.AUTOMATIC, EntryKind.COMPUTER, EntryKind.CARETAKER, EntryKind.LAPSED, EntryKind.MODERATOR)
"""The game is told that a move was of one of these kinds, so that it does not word it as the player's own."""


def narrate(match: Match, entries: Sequence[Entry]) -> list[Line]:
    """Return log entries as sentences. A run of one routine action, such as passing, shares a line."""
    lines: list[Line] = []
    for action, run in groupby(_itemised(match, entries), key=lambda item: item[1].routine and item[1].routine[1]):
        alike: dict[str, list[Line]] = {}
        for mark, line in run:
            if action:
                alike.setdefault(mark, []).append(line)
            else:
                lines.append(_marked(mark, line))
        for mark, same in alike.items():
            who = listed(line.routine[0] for line in same if line.routine)
            lines.append(_marked(mark, Line(f"{who} {action}.") if len(same) > 1 else same[0]))
    return lines


def _marked(mark: str, line: Line) -> Line:
    return replace(line, text=f"{mark}: {line.text}") if mark else line


def _itemised(match: Match, entries: Sequence[Entry]) -> list[tuple[str, Line]]:
    """Return each line with its mark, such as "By standing order", or with "" if it has none."""
    passages: list[list[Entry]] = []
    for entry in entries:
        if passages and (entry.kind == EntryKind.AUTOMATIC or _mark(entry) == _mark(passages[-1][0])):
            passages[-1].append(entry)
        else:
            passages.append([entry])
    return [line for passage in passages for line in _passage(match, passage)]


def _mark(entry: Entry) -> tuple[str, int | None] | None:
    return (MARKS[entry.kind], entry.seat) if entry.kind in MARKS else None


def _passage(match: Match, entries: Sequence[Entry]) -> list[tuple[str, Line]]:
    """Return the marked lines for a run of entries that were made in the same way."""
    facts = [
        {**fact, entry.kind.value: True} if entry.kind in FLAGGED and at == 0 else fact
        for entry in entries
        for at, fact in enumerate(entry.log_events)  # the first is the move itself, and the rest its results
    ]
    first, lines = entries[0], match.game.narrate(facts, match.names)
    if first.seat is None or first.kind not in MARKS:
        return [("", line) for line in lines]
    name = match.names[first.seat]
    if not lines or lines[0].player != name:
        by_itself = [line for line in match.game.narrate(facts[:1], match.names) if line.player == name]
        lines[:0] = by_itself or [Line(f'{name} said "{first.move}".', player=name)]
    own = [at for at, line in enumerate(lines) if line.player == name]
    if first.kind == EntryKind.LAPSED:  # what follows from a move that was made at a deadline is not late itself
        del own[1:]
    return [(MARKS[first.kind] if at in own else "", line) for at, line in enumerate(lines)]


async def recent(session: Session, match: Match, after: int = 0) -> list[Entry]:
    """Return the latest entries that have not been undone."""
    return await log.live_entries(session, match.id, match.row.head, RECENT, after)


async def since_last_move(database: Database, match: Match, seats: Sequence[int]) -> list[Line]:
    """Return what has happened from these seats' last move onwards."""
    async with database.reading() as session:
        entries = await log.back_to(session, match.id, match.row.head, RECENT, [EntryKind.MOVE], seats)
    return narrate(match, entries)


def describe_move(match: Match, group: Sequence[Entry]) -> str:
    """Return one move, and the automatic moves after it, as a paragraph."""
    first = group[0]
    told = [_marked(*item) for item in _itemised(match, group)]
    if first.kind == EntryKind.MOVE and not any(line.player for line in told):  # only its results were worth telling
        told[:0] = (line for line in match.game.narrate(first.log_events[:1], match.names) if line.player)
    lines = [line.text for line in told]
    if first.kind == EntryKind.REWIND:
        lines.insert(0, f"The game was taken back to just after entry {first.follows}.")
    elif first.seat is not None and first.kind == EntryKind.UNDO:
        lines.insert(0, f"{match.names[first.seat]} took back their last move.")
    elif first.seat is not None and not lines:  # nothing has come of it yet
        lines = [f'{match.names[first.seat]} said "{first.move}".']
    return " ".join(lines)


async def game_record(database: Database, match: Match) -> record.Record:
    """Return a game's record for export, or refuse if that would show hidden cards."""
    if match.row.position is None:
        raise Refusal(NOT_RUNNING[match.status])
    if match.status != Status.FINISHED and not isinstance(match.game, HasExternalFormat):
        raise Refusal("Only a game that was played to the end can be exported, as the file shows the hidden cards.")
    async with database.reading() as session:
        entries = await log.live_entries(session, match.id, match.row.head, record.MOST_MOVES)
    steps = [
        record.Step(entry.seat, entry.move, entry.shuffles, entry.kind == EntryKind.AUTOMATIC) for entry in entries
    ]
    players = record.numbered(match.names)
    result = record.scores(match.game, match.position, players)
    began = match.game.campaign_before(match.position) if isinstance(match.game, HasCampaign) else None
    return record.Record(match.game, match.row.options, players, steps, result, campaign=began)
