"""One game from start to finish at a move or two a day, with all that life throws at it."""

import json

from games import game_file, record
from harness.move_warnings import insisted
from tests.support.channel import pinged_by


async def test_a_month_long_game_with_an_absence_a_restart_and_a_replaced_player(channel, clock):
    admin, eve, began = channel.admin(), channel.member("Eve"), clock.now
    members = [channel.ana, channel.ben, channel.cy]
    await channel.start(players=members)
    await channel.slash(channel.ana, "game pace", setting="deadline=3 days")

    async def play_to(stage):
        while (match := await channel.match()).stage != stage and not match.result:
            seat = next(iter(match.decisions))
            await channel.say(members[seat], insisted(match, seat, match.hint([seat])[1].move))
            if (await channel.match()).stage != match.stage:
                await channel.wait(hours=20)
        return next(iter(match.decisions), None)

    away = members[await play_to("Turn 3")]
    await channel.slash(away, "me", away="for a week")
    posts = len(channel.posts)
    await channel.wait(12, days=6)
    assert len(channel.posts) == posts
    await channel.wait(12, days=1)
    assert channel.pinged == {away.id} and not channel.said("'s deadline")

    await play_to("Turn 5")
    clock.advance(days=4)
    await channel.restart()
    assert not channel.said("'s deadline")

    missing = await play_to("Turn 7")
    await channel.wait(12, days=9)
    assert [
        channel.guild.owner.id in pinged_by(post) for post in channel.said("'s deadline") + channel.said("has waited")
    ] == [True, False, True]
    assert members[missing].mention in (await channel.slash(admin, "mod games")).content
    await channel.rule(admin, "replace", player=members[missing].name, member=eve, reason="gone quiet")
    assert channel.pinged == {eve.id}
    members[missing] = eve

    await play_to("the end")
    end = await channel.match()
    assert end.result and clock.now - began > 30 * 86400
    posts = len(channel.posts)
    await channel.wait(days=30)
    assert len(channel.posts) == posts
    exported = (await channel.slash(eve, "game export")).attachments[0]
    assert record.replay(game_file.from_json(json.loads(await exported.read()))) == end.position
