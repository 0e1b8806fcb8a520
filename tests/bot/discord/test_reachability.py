"""People and channels that disappear."""

import json

import pytest

from tests.support.channel import pinged_by
from tests.support.iberia import Scenario, player


def tries(channel):
    return sum(request.path.startswith(f"/channels/{channel.here.id}/") for request in channel.env.http_requests)


@pytest.mark.parametrize("where", ["channel", "dm"])
async def test_a_player_who_left_the_server_is_reported_once_and_not_reminded(channel, where):
    await channel.slash(channel.ana, "me", setting=f"where={where}")
    await channel.start(Scenario())
    channel.guild.remove_member(channel.ana)
    await channel.wait(24, days=6)
    (report,) = channel.said("has left this server")
    assert pinged_by(report) == {channel.ben.id, channel.guild.owner.id}
    assert not channel.said("Reminder") and not channel.ana.user.dm_channel.history()
    await channel.tap(channel.ben, channel.message_with("has left this server"), "Vote for a caretaker")
    assert await channel.awaited() == ["Ben"]


@pytest.mark.parametrize(("status", "code"), [(404, 10003), (403, 50001), (403, 50013), (403, 160005), (400, 50083)])
async def test_a_channel_out_of_reach_stops_the_clock_is_barely_tried_and_loses_nothing(channel, status, code):
    await channel.start(Scenario(player(), cubes={"madrid": 2}))
    await channel.slash(channel.ana, "game pace", setting="deadline=2d, expiry=move")
    for method, path in (("POST", "messages"), ("PATCH", "messages/*")):
        channel.env.inject_error(method, f"/channels/{channel.here.id}/{path}", status=status, code=code, times=None)
    before, entries = tries(channel), await channel.entries()
    await channel.wait(6, days=30)
    assert tries(channel) - before <= 14 and await channel.entries() == entries
    admin, new = channel.admin(), channel.beside()
    assert "cannot post there" in (await new.slash(admin, "mod games")).content
    assert "cannot reach" in (await new.slash(channel.ana, "turns")).content
    await new.slash(admin, "mod relocate", game=1, reason="the channel broke")
    assert new.pinged == {channel.ana.id} and "removed 1 red" in (await new.say(channel.ana, "treat")).content


async def test_a_deleted_channel_is_noticed_at_once(channel):
    await channel.start(Scenario())
    other = channel.beside()
    await channel.env.bot.get_channel(channel.here.id).delete()
    await channel.env.settle()
    assert "cannot post there" in (await other.slash(channel.admin(), "mod games")).content


async def test_a_permission_given_back_sends_what_was_held_with_nobody_asking(channel):
    await channel.start(Scenario())
    here, me = channel.env.bot.get_channel(channel.here.id), channel.guild.me
    await here.set_permissions(me, send_messages=False)
    await channel.say(channel.ana, "end")
    assert (await channel.match()).row.delivery_error
    await here.set_permissions(me, send_messages=True)
    await channel.env.settle()
    assert "Ana drew" in channel.last.content and not (await channel.match()).row.delivery_error


async def test_a_game_survives_the_bots_removal_and_return(channel):
    await channel.start(Scenario())
    await channel.slash(channel.ana, "game pace", setting="deadline=1h, expiry=move")
    bot, guild = channel.env.bot, channel.env.bot.get_guild(channel.guild.id)
    await bot.on_guild_remove(guild)  # simcord cannot remove a bot
    await channel.wait(hours=20)
    assert await channel.awaited() == ["Ana"] and (await channel.match()).row.delivery_error
    await bot.on_guild_join(guild)
    await channel.sweep()
    await channel.wait(hours=1)
    assert await channel.awaited() == ["Ben"]


async def test_a_person_exports_their_own_data_and_nobody_elses(channel):
    await channel.start(game="1858")
    for member, text in ((channel.ana, "mine"), (channel.ben, "theirs")):
        await channel.slash(member, "note", text=text)
    await channel.slash(channel.ana, "orders", text="bid P&L 200")
    assert "P185" in (await channel.slash(channel.ben, "orders", text="bid M&Z 185")).content
    page = await channel.tap(channel.ana, await channel.slash(channel.ana, "me", zone="Lisbon"), "Export my data")
    raw = await page.attachments[0].read()
    data = json.loads(raw)
    assert (data["version"], data["settings"], data["games"][0]["notes"]) == (1, {"zone": "Europe/Lisbon"}, ["mine"])
    assert b"P200" in raw and b"P185" not in raw and b"theirs" not in raw


async def test_erasing_leaves_no_trace_in_the_file_and_every_game_playable(channel):
    zed, admin = channel.member("Zebedee"), channel.admin()
    over, lobby = await channel.beside().start(players=(zed, channel.ben)), channel.beside("lobby")
    await over.rule(admin, "open", player="Zebedee", reason="zebedee is ill")
    await over.rule(admin, "end")
    await lobby.slash(zed, "game new")
    await lobby.slash(channel.ana, "game join")
    await channel.start(players=(zed, channel.ben), game="1858")
    await channel.say(zed, "bid P&L 125")
    await channel.slash(zed, "note", text="xylophone")
    question = await channel.tap(zed, await channel.slash(zed, "me", away="3 days"), "Erase my data")
    await channel.tap(zed, question, "Yes, erase my data")
    assert (await lobby.match()).host_name == "Ana"
    assert "Player 1 bid P125" in (await channel.slash(channel.ben, "log")).content
    assert "an erased person's seat" in (await channel.slash(admin, "mod audit")).content
    await channel.say(channel.ben, "bid 130")
    assert await channel.awaited() == ["Ben"]
    stored = b"".join(file.read_bytes() for file in channel.referee.database.path.parent.glob("turnpost.db*"))
    assert not [trace for trace in ("Zebedee", "xylophone", str(zed.id)) if trace.lower().encode() in stored.lower()]
