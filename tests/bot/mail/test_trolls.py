"""Bans, removals and the host's consent, for players by mail."""

import pytest

from tests.support.mail_players import Post


@pytest.fixture
def post(mail_servers, referee):
    return Post(mail_servers, referee)


@pytest.fixture
def mixed(mail_servers, channel):
    return Post(mail_servers, channel.referee)


async def invite(channel, member, guest, name):
    await channel.slash(member, "game invite", address=guest.address, name=name)
    await guest.post.round()


async def test_a_host_by_mail_agrees_to_an_extra_seat_and_removes_a_player(post):
    await post.open()
    assert "could be mistaken" in await post.ben.reply("join as ANA")
    assert "I have asked Ana" in await post.ben.reply("join as Lefty")
    assert "Ben asks for another seat, as Lefty" in post.ana.last
    await post.ana.tap(next(words for words in post.ana.last.links if words.startswith("admit")))
    assert (await post.match()).names == ["Ana", "Ben", "Lefty"]
    old = post.ben.last
    await post.ana.reply("remove ben")
    assert "You have been removed" in post.ben.last
    await post.ben.reply("join", to=old)
    assert (await post.match()).names == ["Ana"]


async def test_a_host_by_mail_removes_a_player_from_the_game_until_inviting_them_again(post):
    await post.start()
    old = post.ben.last
    await post.ana.reply("mod remove Ben because rude")
    await post.ana.reply("confirm")
    assert "You have been removed" in post.ben.last
    await post.ben.reply("join", to=old)
    assert (await post.match()).names == ["Ana", "Player 2"]
    await post.ana.reply(f"invite {post.ben.address} as Ben")
    await post.ben.reply("yes")
    assert (await post.match()).names == ["Ana", "Ben"]


async def test_a_ban_reaches_the_members_address_even_once_it_is_unlinked(channel, mixed):
    await channel.slash(channel.ben, "me", email=mixed.ben.address)
    await mixed.round()
    await mixed.ben.reply("yes")
    admin = channel.admin()
    await channel.slash(admin, "mod ban", member=channel.ben, reason="spam")
    await channel.slash(channel.ben, "me", email="off")
    await channel.slash(channel.ana, "game new")
    await invite(channel, channel.ana, mixed.ben, "Zed")
    invitation = mixed.ben.last
    assert "A moderator has banned you" in await mixed.ben.reply("yes")
    await channel.slash(admin, "mod unban", member=channel.ben)
    assert "joined as Zed" in await mixed.ben.reply("yes", to=invitation)


@pytest.mark.parametrize("command", ["mod ban", "game remove"])
async def test_an_invitation_lapses_when_its_sender_is_put_out(channel, mixed, command):
    await channel.slash(channel.ana, "game new")
    await channel.slash(channel.ben, "game join")
    await invite(channel, channel.ben, mixed.cy, "Zed")
    options = {"member": channel.ben, "reason": "spam"} if command == "mod ban" else {"player": "Ben"}
    await channel.slash(channel.admin(), command, **options)
    assert "has been withdrawn" in await mixed.cy.reply("yes")
    assert (await channel.match()).names == ["Ana"]


async def test_a_guest_joins_an_invitation_only_lobby_but_not_under_a_players_name(channel, mixed):
    await channel.slash(channel.ana, "game new", options="joining=invitation only")
    await invite(channel, channel.ana, mixed.cy, "Zed")
    invitation = mixed.cy.last
    for name in ("\u0410na", "Moderator"):
        assert "could be mistaken" in await mixed.cy.reply(f"yes as {name}", to=invitation)
    assert "joined as Zed" in await mixed.cy.reply("yes", to=invitation)
