"""What a vote to undo would take back, and whom that affects."""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import shorten

from bot.referee.core import history
from bot.referee.core.match import Match
from bot.referee.moderation import interventions
from games.text import counted
from storage.announcements import Announcement
from storage.log import AUTOMATIC_KINDS, Entry, EntryKind

LONGEST_LINE = 200
PAGE = 1000
"""Characters of the list in one announcement, which leaves room in a Discord message for the question and escapes."""
MOST_PAGES = 5


def affected(match: Match, entries: Sequence[Entry], asking: Sequence[int]) -> list[int]:
    """Return the seats that must agree: those that would lose a move that they chose, or one made at their deadline.

    It is everybody if the cards would be reshuffled, a moderator overruled, or the asker's own deadline given back.
    """
    if interventions.cards_were_seen(match, entries) or any(
        entry.kind == EntryKind.MODERATOR or (entry.kind == EntryKind.LAPSED and entry.seat in asking)
        for entry in entries
    ):
        return list(range(len(match.names)))
    return [entry.seat for entry in entries if entry.seat is not None and entry.kind != EntryKind.AUTOMATIC]


def listing(match: Match, entries: Sequence[Entry]) -> list[str]:
    """Return a line for each move, in pages that each fit an announcement. Players stand as {1}, {2} and so on."""
    # Names stay out of an announcement's text, so that a person can be erased.
    blanks = tuple(replace(seat, name=f"{{{at}}}") for at, seat in enumerate(match.seats, 1))
    nameless = Match(replace(match.row, seats=blanks))
    people = tuple(map(match.who, (0, *range(len(blanks)))))
    pages, room = [""], PAGE
    for done, entry in enumerate(entries):
        label = "Automatic" if entry.kind in AUTOMATIC_KINDS else f"Move {entry.number}"
        line = f"\n{label}: {shorten(history.describe_move(nameless, [entry]), LONGEST_LINE, placeholder='…')}"
        size = len(Announcement(line, people).named_text)
        if size > room and len(pages) == MOST_PAGES:
            pages[-1] += f"\nIt also takes back the {counted(len(entries) - done, 'later move')}, as the log shows."
            break
        if size > room:
            pages.append("That vote would also take back:")
            room = PAGE
        pages[-1] += line
        room -= size
    return pages
