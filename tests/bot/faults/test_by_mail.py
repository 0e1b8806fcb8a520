"""The same faults, met by people who play by mail."""

from dataclasses import replace

import pytest

from bot.referee.core.caller import Caller
from renderer.registry import RENDERERS
from tests.support.iberia import IBERIA, Scenario
from tests.support.mail_players import Post


@pytest.fixture
def settings(settings, mail_servers):
    return replace(settings, mail=mail_servers.settings)


@pytest.fixture
async def post(mail_servers, referee):
    return await Post(mail_servers, referee).start(Scenario())


async def test_a_move_that_comes_while_nothing_can_be_stored_is_played_afterwards(post, caplog):
    before, heard = await post.entries(), post.ana.count
    for read_only in (True, False):
        async with post.referee.database.reading() as session:
            await session.run(f"PRAGMA query_only = {read_only}")
        if read_only:
            await post.ana.reply("go leon")
        for _ in range(6):
            await post.round()
        assert (await post.entries() - before, post.ana.count - heard) == ((0, 0) if read_only else (1, 1))
    assert "Ana went to León" in post.ana.last
    caplog.clear()


async def test_a_bug_in_the_rules_is_owned_up_to_and_changes_nothing(post, monkeypatch, caplog):
    before = await post.entries()
    monkeypatch.setattr(IBERIA, "automatic", lambda *_: 1 / 0)
    assert "on my side" in await post.ana.reply("go leon") and await post.entries() == before
    caplog.clear()


@pytest.mark.parametrize("part", ["briefing", "narrate", "picture", "menu", "scene", "text"])
async def test_a_bug_in_showing_a_game_stops_no_turn_mail(post, monkeypatch, caplog, part):
    heard, ana = post.ben.count, (await post.match()).row.seats[0]
    await post.referee.move(Caller(ana.accounts[0], ana.name), post.game, "end")
    monkeypatch.setattr(RENDERERS["iberia"] if part in ("scene", "text") else IBERIA, part, lambda *_: 1 / 0)
    await post.round()
    assert ["Ben, your turn." in mail for mail in post.ben.since(heard)] == [True]
    caplog.clear()
