"""An erased person's name goes from what other people wrote, too."""

import pytest

from bot.referee.core.caller import Caller
from bot.referee.play.notes import Notes
from bot.referee.play.orders import Orders
from bot.referee.tables import chat
from bot.referee.tables.seats import Seats
from bot.referee.users.privacy import Privacy
from storage.erasure import ERASED, NameRemover
from storage.orders import StoredOrder
from tests.support.running_games import ANA, running

BEN = Caller("test:2222", "Benedikta Núñez")


async def whole_database(referee):
    async with referee.database.reading() as session:
        tables = await session.rows("SELECT name FROM sqlite_master WHERE type = 'table'")
        return str([await session.rows(f"SELECT * FROM {table}") for (table,) in tables]).lower()


@pytest.mark.parametrize("resigns_first", [False, True])
async def test_a_name_goes_from_other_peoples_notes_and_talk(referee, resigns_first):
    game = await running(referee, callers=(ANA, BEN))
    await Notes(referee).notes(ANA, game, add="ask benedikta nunez for Madrid")
    await chat.say(referee, ANA, game, "Benedikta, your move <@2222>")
    if resigns_first:
        await Seats(referee).resign(BEN, game)
    await Privacy(referee).erase(BEN)
    stored = await whole_database(referee)
    assert not [word for word in ("benedikta", "nunez", "núñez", "@2222") if word in stored]
    assert list((await Notes(referee).notes(ANA, game)).values()) == [f"ask {ERASED} for Madrid"]


async def test_a_queued_move_that_names_them_stops(referee):
    game = await running(referee, callers=(ANA, BEN))
    match = await referee.match(game)
    async with referee.updating(game) as update:  # as `Orders.queue` stores it
        move = {"words": "give Madrid to Benedikta", "named": {}}
        summary = 'At your turn, play "give Madrid to Benedikta".'
        update.orders = (StoredOrder(match.seats_of(ANA)[0], "queue a later turn", summary, {"moves": [move]}),)
    await Privacy(referee).erase(BEN)
    assert not await Orders(referee).standing(ANA, game)
    assert "benedikta" not in await whole_database(referee)


@pytest.mark.parametrize(
    ("name", "others", "text", "left"),
    [
        ("Ana", [], "ANA's banana, Aná", "#'s banana, #"),
        ("Ana", ["Ana 2", "Ana López"], "Ana, Ana 2 and ana lopez", "#, Ana 2 and ana lopez"),
        ("Ana López", ["Ana"], "Ana told López", "Ana told #"),
        ("Red Baron", [], "Baron cures red", "# cures red"),
        ("a.*", [], "abc a.*", "abc #"),
        ("明子", [], "请明子走", "请#走"),
        ("", [], "nothing here", "nothing here"),
    ],
)
def test_only_that_persons_name_is_removed(name, others, text, left):
    assert NameRemover([name], others)(text) == left.replace("#", ERASED)
