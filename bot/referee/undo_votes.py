"""What a vote to undo would take back, and whom that affects."""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import shorten

from bot.referee import history, rulings
from bot.referee.sitting import Sitting
from games.prose import counted
from storage.log import SET_OFF, Entry, Kind
from storage.news import News

LONGEST_LINE = 200
PAGE = 1000
"""Characters of the list in one announcement, which leaves room in a Discord message for the question and escapes."""
MOST_PAGES = 5


def affected(sitting: Sitting, entries: Sequence[Entry], asking: Sequence[int]) -> list[int]:
    """The seats that must agree: those that would lose a move of their own choosing, or one made at their deadline.

    It is everybody if the cards would be reshuffled, a moderator overruled, or the asker's own deadline given back.
    """
    if rulings.cards_were_seen(sitting, entries) or any(
        entry.kind == Kind.MODERATOR or (entry.kind == Kind.LAPSED and entry.seat in asking) for entry in entries
    ):
        return list(range(len(sitting.names)))
    return [entry.seat for entry in entries if entry.seat is not None and entry.kind != Kind.AUTOMATIC]


def listing(sitting: Sitting, entries: Sequence[Entry]) -> list[str]:
    """A line for each move, in pages that each fit an announcement. Players stand as {1}, {2} and so on."""
    # Names stay out of an announcement's text, so that a person can be erased.
    blanks = tuple(replace(seat, name=f"{{{at}}}") for at, seat in enumerate(sitting.row.seats, 1))
    nameless = Sitting(replace(sitting.row, seats=blanks))
    people = tuple(map(sitting.who, (0, *range(len(blanks)))))
    pages, room = [""], PAGE
    for done, entry in enumerate(entries):
        label = "Automatic" if entry.kind in SET_OFF else f"Move {entry.number}"
        line = f"\n{label}: {shorten(history.told(nameless, [entry]), LONGEST_LINE, placeholder='…')}"
        size = len(News(line, people).told)
        if size > room and len(pages) == MOST_PAGES:
            pages[-1] += f"\nIt also takes back the {counted(len(entries) - done, 'later move')}, as the log shows."
            break
        if size > room:
            pages.append("That vote would also take back:")
            room = PAGE
        pages[-1] += line
        room -= size
    return pages
