"""Recording how a game went for each of its players, for the statistics."""

from collections.abc import Iterable
from statistics import median

from bot.referee.core.match import Match
from storage import log, results
from storage.database import Session
from storage.games import Status
from storage.log import AUTOMATIC_KINDS, EntryKind
from storage.results import Category, GameResult

ENDED_EARLY = {Status.CANCELLED: Category.ABANDONED, Status.VOID: Category.VOID}


def statistics_server(match: Match) -> str:
    """Return the server that a game counts in. The tables that have no channel all count together, under ""."""
    return (match.table.server or "") if match.table.destination else ""


async def record_results(session: Session, match: Match) -> None:
    """Bring a started game's results up to date. One that has been reopened has none."""
    if match.status == Status.PLAYING:
        await results.replace(session, match.id, ())
        return
    people = {at: seat.person for at, seat in enumerate(match.seats) if seat.person and match.has_person(at)}
    vacant = sum(seat.person is None for seat in match.seats)
    if match.status in ENDED_EARLY:
        category = ENDED_EARLY[match.status]
    elif await results.is_imported(session, match.id):
        category = Category.IMPORTED
    else:
        category = Category.SOLO if len(set(people.values())) + vacant < 2 else Category.COUNTED
    winners = {people.get(seat) for seat in _winning_seats(match)}
    waits = _times_to_move(await log.times(session, match.id), people)
    names = {person: match.names[seat] for seat, person in reversed(people.items())}
    server, kind = statistics_server(match), match.game.name
    rows = (
        GameResult(match.id, person, server, kind, category, name, person in winners, waits.get(person))
        for person, name in names.items()
    )
    await results.replace(session, match.id, rows)


def _winning_seats(match: Match) -> list[int]:
    if not (result := match.result) or result.won is False:
        return []
    return [seat for seat, score in enumerate(result.scores) if score == max(result.scores)]


def _times_to_move(entries: Iterable[tuple[str, int | None, int]], people: dict[int, int]) -> dict[int, int]:
    """Return each person's median seconds from somebody else's move to their own next."""
    waits: dict[int, list[int]] = {}
    last_mover, since = None, 0
    for kind, seat, at in entries:
        person = None if seat is None else people.get(seat)
        if person and person != last_mover and kind in (EntryKind.MOVE, EntryKind.PLANNED, EntryKind.LAPSED):
            waits.setdefault(person, []).append(max(0, at - since))
        last_mover, since = last_mover if kind in AUTOMATIC_KINDS else person, at
    return {person: round(median(seconds)) for person, seconds in waits.items()}
