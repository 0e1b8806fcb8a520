"""Discord and mail at one table: the real bot under simcord, and real mail servers."""

import json
import re

import pytest

from games import game_file
from games.rail.state import Asked, Stage
from harness.records import own_1858
from tests.support.mail_players import Post
from tests.support.rail import cut_at


@pytest.fixture
def post(mail_servers, channel):
    return Post(mail_servers, channel.referee)


async def both(channel, post):
    await post.round()
    await channel.env.bot.post.finish()


async def seated(channel, post, game="iberia"):
    """Ana in Discord, and Ben by mail."""
    await channel.slash(channel.ana, "game new", game=game)
    await channel.slash(channel.ana, "game invite", address="Ben@Example.org", name="Ben")
    await post.round()
    await post.ben.reply("yes")
    await channel.slash(channel.ana, "game start")
    await both(channel, post)


def everything_posted(channel):
    return str([request.json for request in channel.env.http_requests if "/channels/" in request.path])


async def joined_at(channel, post, reached):
    """A game of 1858 at that point, with Ben awaited."""
    stored = cut_at(own_1858("two-auction"), reached)
    seat, names = game_file.checked(stored)[1].awaited, [player["name"] for player in stored["players"]]
    await channel.slash(channel.ana, "game import", file=("game.json", json.dumps(stored).encode()))
    if not (await channel.match()).row.seats[1 - seat].person:
        await channel.pick(channel.ana, channel.last, names[1 - seat])
    await channel.slash(channel.ana, "game invite", address=post.ben.address, name=names[seat])
    await post.round()
    await post.ben.reply("yes")
    await channel.slash(channel.ana, "game start")
    await both(channel, post)
    return seat


async def test_a_stock_round_and_an_operating_round_of_1858(channel, post):
    steps, by_mail = game_file.checked(own_1858("two-auction"))[0].steps, set()
    ben = await joined_at(channel, post, lambda state: state.stage == Stage.STOCK and state.phase > 2)
    cycle = (await channel.match()).position.cycle
    while (match := await channel.match()).position.cycle == cycle:
        step = steps[match.row.entries]
        if step.seat == ben:
            assert f"{match.names[ben]}, {match.decisions[ben].headline}" in post.ben.last
            assert "Played" in await post.ben.reply(f"{step.move} confirm")
            by_mail.add(match.position.asked)
        else:
            assert channel.pinged == {channel.ana.id}
            await channel.say(channel.ana, f"{step.move} confirm")
        await both(channel, post)
        assert await channel.entries() > match.row.entries
    assert by_mail >= {Asked.STOCK, Asked.TRACK, Asked.RUN, Asked.DIVIDEND}
    assert not re.search(rf"(?i)ben@|{post.ben.last.secret}", everything_posted(channel))


@pytest.mark.pictures
async def test_the_tile_picker_and_standing_orders_work_by_mail(channel, post):
    await joined_at(channel, post, lambda state: state.asked == Asked.TRACK and state.phase > 2)
    before = await channel.entries()
    hexes = await post.ben.tap("lay")
    for _ in range(2):  # or a second copy would pick a tile
        assert "Refused" in await post.ben.write("1", hexes.subject)
    tiles = await post.ben.reply("1", to=hexes)
    assert "Reply with its number" in hexes and "Reply with its number" in tiles
    assert len({hexes.picture, tiles.picture, None}) == 3
    assert "Which tile" in await post.ben.reply("1", to=hexes)
    assert "Played" in await post.ben.reply("1", to=tiles)
    assert await channel.entries() > before

    offer = (await post.ben.reply("orders")).offers[0]
    while "orders cancel 1" not in (await post.ben.reply(f"{offer}\norders")).offers:
        offer = (await post.ben.reply(offer)).offers[0]
    await post.ben.reply("orders cancel 1")
    assert "no standing orders" in await post.ben.reply("orders")


async def test_a_yes_that_could_be_a_vote_or_a_move_is_neither(channel, post):
    await seated(channel, post, "legacy")
    await channel.slash(channel.ana, "game vote", motion="pause")
    await both(channel, post)
    before = await channel.entries()
    assert 'Say "vote yes" for the vote, or "Ben: yes" for the move' in await post.ben.reply("Yes")
    assert await channel.entries() == before
    assert "Played" in await post.ben.reply("Ben: yes")


async def test_talk_crosses_both_ways_and_stays_text(channel, post):
    await seated(channel, post)
    await channel.slash(channel.ana, "say", text="Go north?")
    await post.wait(minutes=5)
    assert "Ana says: Go north?" in post.ben.last
    await post.ben.reply(f"say @everyone <@{channel.ana.id}> **no** {post.ben.last.secret}")
    await both(channel, post)
    assert "Ben" in channel.last.content and r"\*\*no\*\*" in channel.last.content
    assert not channel.pinged and post.ben.last.secret not in everything_posted(channel)


async def test_a_bounce_is_shown_in_the_channel(channel, post):
    await seated(channel, post)
    post.servers.refuse(post.ben.address)
    await channel.wait(hours=25)
    await both(channel, post)
    assert channel.said("is not getting my mail")
    assert "ben@" not in everything_posted(channel)


async def test_a_linked_player_uses_either(channel, post):
    await channel.start()
    assert "Reply to it with yes" in (await channel.slash(channel.ben, "me", email=post.ben.address)).content
    await post.round()
    assert "linked" in await post.ben.reply("yes")
    await post.ben.reply("turns")
    before = await channel.entries()
    assert "Played" in await post.ben.tap(post.ben.last.offers[0])
    await channel.slash(channel.ben, "undo")
    assert await channel.entries() == before + 2
    assert "You do not moderate" in await post.ben.reply("mod pause")

    await channel.slash(channel.ben, "me", email="off")
    await post.round()
    assert not await post.table("mailboxes")


async def test_only_a_player_or_a_moderator_invites(channel, post):
    await channel.slash(channel.ana, "game new", game="iberia")
    answer = await channel.slash(channel.cy, "game invite", address=post.ben.address, name="Ben")
    assert "Only a player in this game" in answer.content
    answer = await channel.slash(channel.ana, "game invite", address="ben@example.org\nBcc: x@example.org", name="Ben")
    assert "one mail address" in answer.content
    await post.round()
    assert not post.servers.received
