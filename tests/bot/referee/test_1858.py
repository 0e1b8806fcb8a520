"""1858 through the referee: whole games, lines of moves, typed numbers, and imports."""

import json

import pytest

from bot.referee.core import history
from bot.referee.core.caller import Caller
from bot.referee.tables import game_files
from bot.referee.tables.import_game import Imports
from bot.referee.tables.lobby import Lobbies
from games import game_file
from games.interface import Unfinished
from games.rail.state import Asked
from games.refusals import Refusal
from harness.records import dealing, own_1858
from storage.games import Status, Table
from tests.support.rail import GAME, cut_at
from tests.support.reference import REAL, record_file
from tests.support.running_games import ANA, BEN, CY

CALLERS = (ANA, BEN, CY, Caller("test:Dev", "Dev"))
HERE = Table("here")


async def started(referee, callers, **options):
    lobbies = Lobbies(referee)
    lobby = await lobbies.open(callers[0], HERE, GAME, {"order": "listed", **options})
    for caller in callers[1:]:
        await lobbies.join(caller, lobby.id)
    return await lobbies.start(callers[0], lobby.id)


# The second is played through Discord in every run.
@pytest.mark.parametrize("name", [REAL[0], pytest.param(REAL[1], marks=pytest.mark.full_only)])
async def test_a_real_game_plays_to_its_result_as_typed_moves(shared, referee, name):
    stored = record_file(shared, name)
    record, position = game_file.checked(stored)
    referee.randomness = dealing(record)
    match, typed = await started(referee, CALLERS, **record.options), 0
    while match.status == Status.PLAYING:  # a skipped step takes the place of the record's pass
        step = record.steps[match.row.entries]
        match, typed = (await referee.move(CALLERS[step.seat], match.id, f"{step.move} confirm")).match, typed + 1
    assert match.position == position
    assert match.result.scores == tuple(stored["result"][player] for player in record.players)
    assert typed < len(record.steps) - 20
    exported = json.loads(game_files.export_record(await history.game_record(referee.database, match)))
    assert game_file.checked(exported)[1] == position


async def all_seats(referee):
    """Ana holds all three, and B&M is first to lay track, then M&A, both hers."""
    return (await started(referee, (ANA, ANA, ANA), opening="quick-a")).id


async def test_a_line_does_not_run_on_into_the_next_turn_unless_it_names_it(referee):
    game = await all_seats(referee)
    report = await referee.move(ANA, game, "lay O8 X3; pass; pass")
    assert report.remark == "Not played, as B&M's turn is over: pass"
    assert report.match.position.actor == "M&A"
    report = await referee.move(ANA, game, "pass; P&L lay B9 621")
    assert (report.remark, "B9" in report.match.position.tiles) == ("", True)


async def test_a_bad_move_anywhere_in_a_line_plays_none_of_it(referee):
    game = await all_seats(referee)
    with pytest.raises(Refusal, match=r"Nothing was played, because of move 2.*G4 is kept for A&S"):
        await referee.move(ANA, game, "lay O8 X3; lay G4 9")
    assert (await referee.match(game)).position.tiles == {}


async def shown(referee, game, move):
    with pytest.raises(Unfinished) as unfinished:
        await referee.move(ANA, game, move)
    match = await referee.match(game)
    await referee.questions.about_move(match, ANA, next(iter(match.decisions)), unfinished.value.menu)
    return [choice.move for choice in unfinished.value.menu.choices]


async def last_move(referee, game):
    match = await referee.match(game)
    async with referee.database.reading() as session:
        entries = await history.recent(session, match)
    return next(entry.move for entry in reversed(entries) if entry.kind == "move")


@pytest.mark.parametrize("typed", ["3", "#3", " 3.", "pick 3", "tile 3", "lay 1 3"])
async def test_a_number_picks_from_what_was_shown(referee, typed):
    game = await all_seats(referee)
    assert await shown(referee, game, "lay") == ["lay O8"]
    tiles = await shown(referee, game, "1")
    with pytest.raises(Refusal, match=f"numbered from 1 to {len(tiles)}"):
        await referee.move(ANA, game, "99")
    await referee.move(ANA, game, typed)
    assert await last_move(referee, game) == tiles[2]


async def test_a_number_from_an_earlier_position_is_refused_even_after_an_undo(referee):
    game = await all_seats(referee)
    await shown(referee, game, "lay O8")
    await referee.move(ANA, game, "lay O8 X3")
    for _ in range(2):
        for typed in ("1", "lay 1"):
            with pytest.raises(Refusal, match="earlier position"):
                await referee.move(ANA, game, typed)
        if (await referee.match(game)).position.tiles:
            await referee.undo(ANA, game)


async def test_a_number_that_is_also_a_tile_is_asked_about(referee):
    game = await all_seats(referee)
    await referee.move(ANA, game, "lay O8 X1 nw n")
    assert len(await shown(referee, game, "lay N7")) >= 4
    with pytest.raises(Refusal, match='For the tile called 4, say "lay N7 tile 4"'):
        await referee.move(ANA, game, "lay N7 4")
    await referee.move(ANA, game, "lay N7 tile 4 confirm")
    assert await last_move(referee, game) == "lay N7 4 se nw"


async def test_a_question_can_be_answered_by_itself_until_the_position_changes(referee):
    game = (await started(referee, (ANA, ANA, ANA))).id
    await shown(referee, game, "bid M&A")
    await referee.move(ANA, game, "120")
    assert await last_move(referee, game) == "bid M&A 120"
    await referee.move(ANA, game, "pass; pass")
    with pytest.raises(Refusal, match="I know no move"):
        await referee.move(ANA, game, "130")


async def test_a_line_takes_the_only_tile_that_fits(referee):
    game = await all_seats(referee)
    await referee.move(ANA, game, "pass; M&A pass; P&L pass; V&J pass; R&T pass; L&C pass")
    assert "G10" in (await referee.move(ANA, game, "lay Avila; pass")).match.position.tiles


def half_played():
    return json.dumps(cut_at(own_1858("four-auction"), lambda state: state.asked == Asked.DIVIDEND)).encode()


async def test_people_take_over_seats_in_an_imported_game(referee):
    lobbies = Lobbies(referee)
    imports = Imports(referee, lobbies)
    game = (await imports.open(ANA, HERE, half_played())).id
    assert await imports.take_seat(BEN, game, "player 2") == "Player 2"
    with pytest.raises(Refusal, match="Somebody has taken Player 2"):
        await imports.take_seat(CY, game, "Player 2")
    for refused in (lobbies.leave(ANA, game), lobbies.start(BEN, game), lobbies.start(ANA, game, "random")):
        with pytest.raises(Refusal):
            await refused
    await lobbies.leave(BEN, game)
    await imports.take_seat(CY, game, "p2")
    await imports.take_seat(BEN, game, "p4")
    match = await lobbies.start(ANA, game)
    assert [match.seats_of(caller) for caller in (BEN, CY)] == [[3], [1]]
    assert sorted(match.seats_of(ANA)) == [0, 2]
    assert match.position == game_file.checked(json.loads(half_played()))[1]


async def test_a_refused_file_creates_no_game(referee):
    imports = Imports(referee, Lobbies(referee))
    illegal = half_played().replace(b'"price": ', b'"price": 99', 1)
    ours = json.dumps(game_file.to_json(game_file.checked(json.loads(half_played()))[0])).encode()
    for raw, says in (
        (illegal, "Action 1"),
        (half_played()[:-9], "not JSON"),
        (ours, "from 18xx.games"),
        (b" " * 9**8, "8 MB"),
    ):
        with pytest.raises(Refusal, match=says):
            await imports.open(ANA, HERE, raw)
    with pytest.raises(Refusal, match="no game here"):
        await referee.match_at(HERE.place)


async def test_a_typed_move_that_takes_personal_cash_is_asked_about_first(referee):
    game = await all_seats(referee)
    with pytest.raises(Refusal, match=r'Nothing was played.*P20 of your own cash.*add "confirm"'):
        await referee.move(ANA, game, "lay O8 X1 nw n, lay N7 4")
    await referee.move(ANA, game, "lay O8 X1 nw n")
    assert await shown(referee, game, "lay N7 4") == ["lay N7 4 se nw confirm"]
    await referee.move(ANA, game, "yes")
    assert await last_move(referee, game) == "lay N7 4 se nw"


async def test_a_signed_number_raises_the_bid(referee):
    game = (await started(referee, (ANA, ANA, ANA))).id
    await referee.move(ANA, game, "bid M&A 100")
    await referee.move(ANA, game, "+5")
    assert await last_move(referee, game) == "bid M&A 105"
