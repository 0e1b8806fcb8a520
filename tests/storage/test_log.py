import pytest

from storage import games, log, people
from storage.games import Table
from storage.log import Entry, Kind

# Entry 4 was undone by entry 5.
LOG = [
    (1, Kind.SETUP, 0, None),
    (2, Kind.MOVE, 1, 0),
    (3, Kind.MOVE, 2, 1),
    (4, Kind.MOVE, 3, 0),
    (5, Kind.UNDO, 3, 0),
    (6, Kind.RULING, 3, None),
    (7, Kind.AUTOMATIC, 6, 0),
]


@pytest.mark.parametrize(
    ("most", "kinds", "seats", "numbers"),
    [
        (9, [Kind.MOVE], None, [3, 6, 7]),
        (9, [Kind.MOVE], range(1), [2, 3, 6, 7]),
        (9, [Kind.MOVE], [], [1, 2, 3, 6, 7]),
        (9, [Kind.MOVE, Kind.RULING], None, [6, 7]),
        (9, [Kind.MOVE, Kind.RULING], [1], [3, 6, 7]),
        (2, [Kind.MOVE], [0], [6, 7]),
    ],
)
async def test_reading_back_stops_at_the_entry_wanted(referee, most, kinds, seats, numbers):
    async with referee.database.transaction() as session:
        game = await games.add(session, Table("here"), "1858", await people.person_for(session, "ana"), 0)
        await log.append(session, game, [Entry(*entry, "", False, [], [], []) for entry in LOG], 0)
        assert [entry.number for entry in await log.back_to(session, game, 7, most, kinds, seats)] == numbers
