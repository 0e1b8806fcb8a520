import asyncio

import pytest

from bot.discord import transport
from bot.discord.markdown import length
from bot.discord.views import turn_message
from bot.referee.core.match import Match
from harness import discord_limits
from storage import games
from storage.outbox import Notice
from tests.support.channel import direct_messages
from tests.support.iberia import IBERIA, Scenario, player

MESSAGES = "/channels/*/messages"


async def test_an_outage_delays_a_turn_notice_and_repeats_its_nonce(channel, clock):
    await channel.start(Scenario())
    channel.env.inject_error("POST", MESSAGES, status=503, times=1)
    await channel.say(channel.ana, "end")
    await channel.restart()
    assert "Turn 2" not in channel.last.attachments[0].description
    clock.advance(seconds=5)
    await channel.sweep()
    assert "Turn 2" in channel.last.attachments[0].description
    failed, repeated = channel.posts[-2:]
    assert (failed["nonce"], repeated["enforce_nonce"]) == (repeated["nonce"], True)
    assert len(failed["nonce"]) <= 25


async def test_a_missing_permission_is_explained_and_never_retried_in_a_loop(channel, clock):
    await channel.start(Scenario())
    channel.env.inject_error("POST", MESSAGES, status=403, code=50001, times=1)
    await channel.say(channel.ana, "end")
    assert "admin can give me" in channel.followups[0].content
    tries = len(channel.posts)
    clock.advance(hours=5)
    await channel.sweep()
    assert len(channel.posts) == tries
    await channel.say(channel.ben, "go leon")
    assert (channel.pinged, channel.followups) == ({channel.ben.id}, [])


async def test_without_attach_files_the_notice_goes_as_text(channel):
    await channel.start(Scenario())
    channel.env.inject_error("POST", MESSAGES, status=403, code=50013, times=1)
    await channel.say(channel.ana, "end")
    assert (channel.pinged, channel.last.attachments) == ({channel.ben.id}, [])


async def test_a_failed_picture_never_stops_a_notice(channel, monkeypatch, caplog):
    await channel.start(Scenario())
    monkeypatch.setattr("renderer.worker.draw", lambda *_: 1 / 0)
    await channel.say(channel.ana, "end")
    assert channel.pinged == {channel.ben.id} and "text form" in channel.last.content
    caplog.clear()


async def test_a_deleted_turn_message_is_posted_again(channel):
    await channel.start(Scenario())
    await channel.last.delete()
    await channel.say(channel.ana, "go leon")
    assert "Ana went to León" in channel.last.content


async def test_a_bug_in_the_rules_shows_no_traceback_and_changes_nothing(channel, monkeypatch, caplog):
    await channel.start(Scenario())
    before = await channel.entries()
    monkeypatch.setattr(IBERIA, "automatic", lambda *_: 1 / 0)
    answer = await channel.say(channel.ana, "go leon")
    assert "on my side" in answer.content and "division" not in answer.content
    assert await channel.entries() == before
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


async def read_only(channel, setting):
    async with channel.referee.database.reading() as session:
        await session.run(f"PRAGMA query_only = {setting}")


async def test_a_move_that_cannot_be_saved_is_not_announced(channel, caplog):
    await channel.start(Scenario())
    await read_only(channel, "ON")
    posts = len(channel.posts)
    assert "cannot use my database" in (await channel.say(channel.ana, "end")).content
    assert (len(channel.posts), (await channel.match()).position.state.turn) == (posts, 1)
    await read_only(channel, "OFF")
    await channel.say(channel.ana, "end")
    assert channel.pinged == {channel.ben.id}
    caplog.clear()


@pytest.mark.parametrize("outage", ["database", "gateway"])
async def test_time_in_which_nobody_could_move_counts_against_no_deadline(channel, caplog, outage):
    await channel.start(Scenario())
    await channel.slash(channel.ana, "game pace", setting="deadline=1d, expiry=move")
    await channel.wait(hours=12)
    for down, hours in ((True, 72), (False, 11)):
        channel.env.bot.sweeper.cut_off = lambda: down and outage == "gateway"  # noqa: B023
        await read_only(channel, down and outage == "database")
        await channel.wait(1, hours=hours)
        assert await channel.awaited() == ["Ana"]
    await channel.wait(1, hours=2)
    assert await channel.awaited() == ["Ben"]
    caplog.clear()


async def test_a_turn_notice_stuck_behind_other_news_stops_the_clock(channel):
    await channel.start(Scenario())
    await channel.slash(channel.ana, "game pace", setting="deadline=1d, expiry=move")
    channel.env.inject_error("POST", MESSAGES, status=503, times=None)
    await channel.wait(12, days=4)
    assert (await channel.match()).position.state.turn == 2


async def test_what_was_parked_goes_once_the_channel_is_mended_though_nobody_says_so(channel):
    await channel.start(Scenario())
    channel.env.inject_error("POST", MESSAGES, status=403, code=50001, times=3)
    await channel.slash(channel.ben, "me", every="never")
    await channel.say(channel.ana, "end")
    before, tried_after = len(channel.posts), []
    for day in range(1, 10):
        await channel.wait(6, days=1)
        tried_after += [day] * (len(channel.posts) - before - len(tried_after))
    assert tried_after == [1, 2, 4]
    assert "Ana drew" in channel.last.content and not (await channel.match()).row.delivery_error


@pytest.mark.parametrize(("code", "saying"), [(200000, "AutoMod"), (50035, "a bug")])
async def test_a_notice_refused_for_its_words_still_pings(channel, code, saying):
    await channel.start(Scenario())
    channel.env.inject_error("POST", MESSAGES, status=400, code=code, times=1)
    await channel.say(channel.ana, "end")
    assert channel.pinged == {channel.ben.id} and saying in channel.last.content and "Ana" not in channel.last.content


async def test_a_picture_that_never_comes_never_stops_a_notice(channel, monkeypatch, caplog):
    await channel.start(Scenario())
    monkeypatch.setattr(turn_message, "board_picture", lambda *_: asyncio.sleep(3600))
    monkeypatch.setattr(transport, "SECONDS_TO_DRAW", 0)
    await channel.say(channel.ana, "end")
    assert channel.pinged == {channel.ben.id} and "The game is waiting for" in channel.last.content
    caplog.clear()


async def test_one_broken_game_hides_none_of_a_persons_others_and_is_not_hammered(channel, monkeypatch, caplog):
    await channel.slash(channel.ana, "me", setting="where=dm")
    await channel.start(Scenario())
    await channel.beside().start(players=(channel.ana, channel.ben, channel.cy), game="1858")
    monkeypatch.setattr(IBERIA, "decisions", lambda *_: 1 / 0)
    await channel.wait(hours=25)
    assert "2 games await you" in direct_messages(channel.ana)[-1].content
    channel.env.inject_error("POST", MESSAGES, status=403, code=50001, times=None)
    async with channel.referee.transaction() as writer:
        await writer.enqueue(Match(await games.load(writer.session, 1)), Notice.TURN, [0])
    before = len(channel.posts)
    await channel.wait(1, hours=3)
    assert len(channel.posts) == before + 1
    caplog.clear()


async def test_a_move_that_discord_would_not_let_us_acknowledge_is_not_played(channel):
    await channel.start(Scenario())
    before = await channel.entries()
    channel.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await channel.ana.slash(channel.here, "move", text="end")
    assert await channel.entries() == before


@pytest.mark.parametrize("name", ["*" * 32, "𝔸" * 32])
async def test_the_longest_names_and_the_worst_turn_fit_discords_limits(channel, name):
    members = [channel.member(name) for _ in range(5)]
    cubes = dict.fromkeys(["madrid", "valladolid", "burgos", "soria", "vitoria", "pamplona", "bilbao"], 3)
    hands = ["purify-water", "good-season", "science-triumph", "overseas-migration", "new-rails"]
    await channel.start(
        Scenario(*(player(hand=h) for h in hands), cubes=cubes, draw="epidemic", bottom="soria"), members
    )
    await channel.say(members[0], "end")
    for member in members:
        await channel.slash(member, "move")
    await channel.slash(members[0], "log")
    await channel.slash(members[0], "board", text=True)
    for message in channel.here.history():
        assert length(message.content) <= 2000
        assert all(length(file.description) <= 1024 for file in message.attachments)


async def test_the_bot_asks_for_no_privileged_intent_and_its_commands_fit(channel):
    bot = channel.env.bot
    assert [name for name, wanted in bot.intents if wanted] == ["guilds"]
    assert not list(discord_limits.in_commands([command.to_dict(bot.tree) for command in bot.tree.get_commands()]))
    assert "permissions=309237763072" in bot.invite_link and "applications.commands" in bot.invite_link
