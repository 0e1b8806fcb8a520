"""What the referee tells front ends as data: requests, warnings in a try, and announcements' actions."""

import asyncio

import pytest

from bot.referee.core.request import open_request, outside_request
from bot.referee.play.orders import Orders
from bot.referee.play.preview_service import Previews
from bot.referee.play.typed_moves import LineRefused
from games.interface import Unfinished
from games.refusals import Refusal
from storage import announcements
from storage.database import StorageError
from tests.support.certain_defeats import CERTAIN_DEFEATS
from tests.support.iberia import Scenario, player
from tests.support.running_games import ANA, BEN, running


async def test_a_request_is_saved_only_by_its_own_changes(referee):
    game = await running(referee, Scenario(player()))
    with open_request() as request:
        with pytest.raises(Refusal):
            await referee.move(ANA, game, "carriage vigo")
        await asyncio.create_task(referee.move(ANA, game, "go toledo"), context=outside_request())
        assert not request.saved
        report = await referee.undo(ANA, game)
        assert request.saved and report.undone and report.changed_position


async def test_a_move_is_not_stored_without_its_receipt(referee):
    async def receipt(session):
        raise StorageError("The disk is full.")

    game = await running(referee, Scenario(player()))
    before = (await referee.match(game)).entry_count
    with open_request(receipt) as request, pytest.raises(StorageError):
        await referee.move(ANA, game, "go toledo")
    assert not request.saved and (await referee.match(game)).entry_count == before


async def test_a_try_with_a_warning_is_played_only_once_that_is_confirmed(referee):
    game, previews = await running(referee, CERTAIN_DEFEATS["one token"](player("vigo"))), Previews(referee)
    assert not (await previews.preview(ANA, game, "go porto"))[0].warning
    tried, number = await previews.preview(ANA, game, "go porto; end")
    assert "certain to lose" in tried.warning and tried.confirmed_line == "go porto; end anyway"
    with pytest.raises(LineRefused) as refused:
        await referee.move(ANA, game, await previews.previewed_line(ANA, game, number), was_tried=True)
    assert isinstance(refused.value.cause, Unfinished) and refused.value.says_outcome
    line = await previews.previewed_line(ANA, game, number, confirmed=True)
    assert (await referee.move(ANA, game, line, was_tried=True)).match.position.state.ending == "outbreaks"


async def test_a_try_with_a_warning_is_queued_only_once_that_is_confirmed(referee):
    scenario = CERTAIN_DEFEATS["one token"]()
    game, previews, orders = await running(referee, scenario), Previews(referee), Orders(referee)
    tried, number = await previews.preview(BEN, game, "end")
    assert tried.later and tried.warning
    with pytest.raises(Refusal, match="Nothing was queued"):
        await orders.queue(BEN, game, await previews.previewed_line(BEN, game, number))
    await orders.queue(BEN, game, await previews.previewed_line(BEN, game, number, confirmed=True))
    assert "end anyway" in (await orders.standing(BEN, game))[0].summary


@pytest.mark.parametrize(
    ("stored", "action"),
    [
        ("[]", None),
        ('["talk"]', announcements.Chat()),
        ('["volunteer",2]', announcements.SeatOpened(seat=2)),
        ('["vote",7]', announcements.VoteCalled(number=7)),
        ('["missing",0]', announcements.PlayerMissing(seat=0)),
        (
            '["proposal",1,"0.t4","end",true]',
            announcements.MovesProposed(seat=1, decision="0.t4", moves="end", reveals=True),
        ),
        ('["away",1800000000]', announcements.PlayerAway(until=1_800_000_000)),
        ('["moved","discord:5"]', announcements.GameMoved(place="discord:5")),
    ],
)
def test_actions_are_stored_as_the_first_release_stored_them(stored, action):
    assert announcements.load_action(stored) == action
    assert announcements.dump_action(action) == stored
