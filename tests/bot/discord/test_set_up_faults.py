"""What an admin meets on the first day: threads, command contexts and certificates."""

import ssl

import discord
import pytest
import trustme
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.discord.connection import CertificateFault, log_in
from bot.discord.diagnostics import check_discord
from harness.discord_server import TOKEN
from tests.support.guild import FakeGuild


async def new_thread(channel, kind):
    made = await channel.env.bot.get_channel(channel.here.id).create_thread(name="side", type=kind)
    await channel.env.settle()
    return made, next(one for one in channel.here.threads if one.id == made.id)


async def test_every_command_says_where_it_can_be_used(channel):
    tree = channel.env.bot.tree
    contexts = {command.name: command.to_dict(tree)["contexts"] for command in tree.get_commands()}
    anywhere = {"help", "rules", "me", "turns", "learn", "games"}
    assert contexts == {name: [0, 1] if name in anywhere else [0] for name in contexts}


async def test_a_game_can_be_moved_to_an_archived_thread(channel):
    await channel.start(game="1858")
    thread, handle = await new_thread(channel, discord.ChannelType.public_thread)
    await thread.edit(archived=True)
    await channel.env.settle()
    assert channel.env.bot.get_channel(thread.id) is None
    assert "Done" in (await channel.slash(channel.admin(), "mod relocate", channel=handle, reason="tidier")).content
    channel.here = handle
    assert channel.pinged == {channel.ana.id}


async def test_a_command_that_the_bot_no_longer_has_is_answered(channel):
    channel.env.bot.tree.remove_command("turns")
    assert "Restart the app" in (await channel.slash(channel.ana, "turns")).content
    assert [type(error) for error in channel.env.errors] == [discord.app_commands.CommandNotFound]


async def test_in_a_private_thread_the_advice_is_to_mention_the_bot(channel):
    thread, channel.here = await new_thread(channel, discord.ChannelType.private_thread)
    await thread.add_user(discord.Object(channel.ana.id))
    channel.env.inject_error("POST", f"/channels/{thread.id}/messages", status=403, code=50001, times=None)
    await channel.slash(channel.ana, "game new")
    (advice,) = (message.content for message in channel.followups)
    assert "@mentions me" in advice and "View Channel" not in advice


async def test_an_untrusted_certificate_is_not_blamed_on_the_network(monkeypatch):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    server = TestServer(web.Application(), host="127.0.0.1")
    await server.start_server(ssl=context)
    monkeypatch.setattr(discord.http.Route, "BASE", f"https://127.0.0.1:{server.port}")
    async with server, discord.Client(intents=discord.Intents.none()) as client:
        with pytest.raises(CertificateFault, match=r"certificate \(unable to get local issuer.*date and time"):
            await log_in(client, TOKEN)
        (finding,) = [one async for one in check_discord(TOKEN, {})]
    assert not finding.well and "certificate" in finding.text and "internet" not in finding.text


@pytest.mark.parametrize("public", [False, True])
async def test_a_public_bot_is_told_the_two_steps_in_the_order_that_the_portal_takes(monkeypatch, public):
    async with FakeGuild.serving() as guild:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{guild.port}")
        guild.application["bot_public"] = public
        finding, *_ = [one async for one in check_discord(TOKEN, {})]
    assert finding.well and ("Install Link to None" in finding.text.partition("Public Bot")[0]) == public
