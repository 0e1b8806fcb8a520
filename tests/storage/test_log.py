import pytest

from storage import games, log, people
from storage.games import Table
from storage.log import Entry, EntryKind

# Entry 4 was undone by entry 5.
LOG = [
    (1, EntryKind.SETUP, 0, None),
    (2, EntryKind.MOVE, 1, 0),
    (3, EntryKind.MOVE, 2, 1),
    (4, EntryKind.MOVE, 3, 0),
    (5, EntryKind.UNDO, 3, 0),
    (6, EntryKind.RULING, 3, None),
    (7, EntryKind.AUTOMATIC, 6, 0),
]


@pytest.mark.parametrize(
    ("most", "kinds", "seats", "numbers"),
    [
        (9, [EntryKind.MOVE], None, [3, 6, 7]),
        (9, [EntryKind.MOVE], range(1), [2, 3, 6, 7]),
        (9, [EntryKind.MOVE], [], [1, 2, 3, 6, 7]),
        (9, [EntryKind.MOVE, EntryKind.RULING], None, [6, 7]),
        (9, [EntryKind.MOVE, EntryKind.RULING], [1], [3, 6, 7]),
        (2, [EntryKind.MOVE], [0], [6, 7]),
    ],
)
async def test_reading_back_stops_at_the_entry_wanted(referee, most, kinds, seats, numbers):
    async with referee.database.transaction() as session:
        game = await games.add(session, Table("here"), "1858", await people.person_for(session, "ana"), 0)
        await log.append(session, game, [Entry(*entry, "", False, [], [], []) for entry in LOG], 0)
        assert [entry.number for entry in await log.back_to(session, game, 7, most, kinds, seats)] == numbers
