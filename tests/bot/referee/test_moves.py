import asyncio
import sqlite3

import pytest

from bot.referee.core import history, jobs, update
from bot.referee.core.match import Outdated
from bot.referee.core.referee import Referee
from bot.referee.users.profile import Profiles
from games.refusals import Refusal
from storage import log, outbox
from tests.support.iberia import IBERIA, Scenario, player
from tests.support.running_games import ANA, BEN, running


async def state(referee, game):
    return (await referee.match(game)).position.state


async def entries(referee, game):
    async with referee.database.reading() as session:
        return await log.before(session, game, 10_000, 10_000)


async def test_a_line_is_all_or_nothing(referee):
    game = await running(referee, Scenario(player()))
    before = (await referee.match(game)).row
    with pytest.raises(Refusal, match='Nothing was played, because of move 3, "go vigo"'):
        await referee.move(ANA, game, "go toledo; railroad caceres; go vigo")
    assert (await referee.match(game)).row == before


async def test_a_line_that_proves_slow_part_way_is_played_once(referee, monkeypatch):
    game, checkpoint, seconds_allowed = await running(referee, Scenario(player())), update.checkpoint, [-1, 60]

    def slow_at_the_second_move():
        monkeypatch.setattr(jobs, "BRIEF_SECONDS", seconds_allowed.pop() if seconds_allowed else 60)
        checkpoint()

    monkeypatch.setattr(update, "checkpoint", slow_at_the_second_move)
    before = len(await entries(referee, game))
    await referee.move(ANA, game, "go toledo; go madrid")
    assert not seconds_allowed
    assert ((await state(referee, game)).actions, len(await entries(referee, game)) - before) == (2, 2)


@pytest.mark.parametrize(
    "line",
    [
        "go toledo;go madrid",
        "go toledo, then go madrid",
        " ; Go Toledo ;; go madrid; ",
        "go toledo\r\ngo madrid",
        "go toledo；go madrid",
        "ANA : go toledo; go madrid",
    ],
)
async def test_ways_to_write_a_line(referee, line):
    game = await running(referee, Scenario(player()))
    await referee.move(ANA, game, line)
    assert (await state(referee, game)).actions == 2


async def test_a_line_stops_at_a_reveal_whatever_follows_it(referee):
    game = await running(referee, Scenario(player(role="scientist"), draw="vigo leon"))
    report = await referee.move(ANA, game, "peek; order leon vigo; end")
    assert report.remark == "Not played, as new cards were revealed: order leon vigo; end"


async def test_a_line_stops_where_somebody_else_must_decide(referee):
    game = await running(referee, Scenario(player(), player(hand="madrid")))
    await Profiles(referee).update_settings(BEN, "consent=ask")
    report = await referee.move(ANA, game, "take; go toledo")
    assert report.remark == "Not played, as somebody else must decide first: go toledo"


async def test_a_line_goes_on_past_an_automatic_answer_or_gives_it_itself(referee):
    game = await running(referee, Scenario(player("cadiz", role="nurse"), player("cadiz", "cadiz"), prevention="31"))
    report = await referee.move(ANA, game, "take; go gibraltar; prevent 31; go cadiz; go sevilla; prevent 32")
    assert (report.remark, report.match.position.state.prevention) == ("", "32")
    assert [entry.move for entry in await entries(referee, game) if entry.kind == "automatic"] == [
        "agree",
        "prevent 31",
    ]


@pytest.mark.parametrize(
    ("line", "saying"), [("x" * 501, "500 characters"), ("end;" * 21, "up to 20"), ("?!", "no move")]
)
async def test_the_limits_of_a_line(referee, line, saying):
    with pytest.raises(Refusal, match=saying):
        await referee.move(ANA, await running(referee), line)


async def test_of_two_racing_answers_to_one_decision_only_one_is_played(referee):
    game = await running(referee, Scenario(player(), cubes={"madrid": 3}))
    decision = (await referee.match(game)).decision_id(0)
    racing = [referee.answer(ANA, game, move, decision, 0) for move in ("treat", "treat", "go toledo")]
    results = await asyncio.gather(*racing, return_exceptions=True)
    assert [type(result) for result in results[1:]] == [Outdated, Outdated]
    assert (await state(referee, game)).actions == 3


async def test_racing_moves_by_two_players_are_both_kept(referee):
    game = await running(referee, Scenario(player(), player(hand="one-more-day")))
    await asyncio.gather(referee.move(ANA, game, "go toledo"), referee.move(BEN, game, "one more day"))
    assert (await state(referee, game)).actions == 5


async def test_a_decision_id_is_not_used_again_after_an_undo(referee):
    game = await running(referee, Scenario(player()))
    in_toledo = (await referee.move(ANA, game, "go toledo")).match.decision_id(0)
    await referee.undo(ANA, game)
    await referee.move(ANA, game, "go cuenca")
    with pytest.raises(Outdated):
        await referee.answer(ANA, game, "end", in_toledo, 0)


async def test_undo_goes_back_move_by_move_without_the_rules_and_only_adds_to_the_log(referee, monkeypatch):
    game = await running(referee, Scenario(player(), player(hand="madrid"), cubes={"madrid": 1}))
    positions = []
    for move in ("treat", "take", "hospital"):
        positions.append((await referee.match(game)).row.position)
        await referee.move(ANA, game, move)
    written = await entries(referee, game)
    monkeypatch.setattr(IBERIA, "play", None)
    for position in reversed(positions):
        assert (await referee.undo(ANA, game)).match.row.position == position
    assert (await entries(referee, game))[:-3] == written
    with pytest.raises(Refusal, match="nothing to undo"):
        await referee.undo(ANA, game)


async def test_undo_stops_at_a_reveal_and_at_another_players_decision(referee):
    game = await running(referee, Scenario(player(), player(hand="new-rails")))
    await referee.move(ANA, game, "go toledo")
    await referee.move(BEN, game, "new rails vigo porto")
    with pytest.raises(Refusal, match="last move was by Ben"):
        await referee.undo(ANA, game)
    await referee.move(ANA, game, "end")
    with pytest.raises(Refusal, match="revealed"):
        await referee.undo(ANA, game)


async def test_a_reveal_by_an_automatic_move_closes_undo_too(referee):
    game = await running(referee, Scenario(player(), player(hand="new-rails")))
    await referee.move(ANA, game, "end")
    assert [entry.revealed for entry in await entries(referee, game)][1:3] == [False, True]
    with pytest.raises(Refusal, match="revealed"):
        await referee.undo(ANA, game)


async def test_an_account_leaves_out_what_was_undone(referee):
    game = await running(referee, Scenario(player(), draw="vigo leon"))
    await referee.move(ANA, game, "go toledo")
    await referee.undo(ANA, game)
    match = (await referee.move(ANA, game, "go cuenca")).match
    assert (await history.since_last_move(referee.database, match, [1]))[-1].text == "Ana went to Cuenca."


async def test_a_move_is_stored_whole_or_not_at_all(referee, monkeypatch):
    game = await running(referee, Scenario(player()))
    before = (await referee.match(game)).row, await entries(referee, game)

    async def fail(*_):
        raise asyncio.CancelledError

    monkeypatch.setattr(outbox, "add", fail)
    with pytest.raises(asyncio.CancelledError):
        await referee.move(ANA, game, "end")
    assert ((await referee.match(game)).row, await entries(referee, game)) == before


async def test_the_log_holds_no_names_and_cannot_be_rewritten(referee):
    game = await running(referee, Scenario(player(hand="madrid"), player()))
    await referee.move(ANA, game, "give Ben; end")
    async with referee.database.reading() as session:
        stored = str(await session.rows("SELECT * FROM log") + await session.rows("SELECT position FROM games"))
        assert "Ana" not in stored and "Ben" not in stored
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            await session.run("UPDATE log SET move = ''")


async def test_unseeded_games_are_dealt_differently(settings):
    referee = Referee(settings)
    await referee.database.open()
    games = [await running(referee, place=place) for place in "ab"]
    decks = [(await referee.match(game)).position.decks for game in games]
    await referee.database.close()
    assert decks[0] != decks[1]


async def test_a_colon_inside_a_move_does_not_name_a_speaker(referee):
    game = await running(referee, Scenario(player(hand="purify-water")))
    await referee.move(ANA, game, "event purify water: 13 and 23")
    assert (await state(referee, game)).tokens == {"13": 1, "23": 1}


async def test_loads_share_the_rules_work_only_while_the_position_and_the_seats_are_the_same(referee):
    game = await running(referee, Scenario(player()))
    first = await referee.match(game)
    menu = first.menu(0)
    assert (await referee.match(game)).menu(0) is menu
    async with referee.updating(game) as update:
        update.amend_seat(0, name="Anabel")
    assert (await referee.match(game)).menu(0) is not menu
    await referee.move(ANA, game, "go toledo")
    assert (await state(referee, game)).actions == first.position.state.actions - 1
