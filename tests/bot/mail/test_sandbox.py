"""The sandbox by mail."""

from dataclasses import replace

from tests.support.mail_players import Post


async def test_a_mail_plays_for_everybody_and_leaves_the_game_alone(referee, mail_servers):
    referee.settings = replace(referee.settings, mail=mail_servers.settings)
    post = await Post(mail_servers, referee).start(game="1830")
    entries = await post.entries()
    answer = await post.ana.reply("sandbox buy SV; buy CS")
    assert "Nothing here is real" in answer.text and "Ben bought" in answer.text
    assert "Took back 2 moves" in (await post.ana.reply("sandbox undo")).text
    assert await post.entries() == entries
    assert "left the real game alone" in await post.ana.reply("buy SV") and await post.entries() == entries
    assert "Played" in await post.ana.reply("buy SV")
    await post.ana.reply("sandbox now")
    assert "left the real game alone" in await post.ana.reply("undo") and await post.entries() == entries + 1
