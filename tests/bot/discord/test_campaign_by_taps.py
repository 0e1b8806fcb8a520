"""A month of our own campaign, played by people who tap anything that they can see."""

import json
from random import Random

from bot.discord.markdown import length
from bot.referee.core.referee import seeded
from bot.referee.tables.campaign_service import save_campaign
from games import game_file
from storage.games import Table
from tests.support.channel import controls
from tests.support.discord_campaign import all_agree, chronicle, member_of, state_at
from tests.support.legacy import LEGACY, after_results


def pytest_generate_tests(metafunc):
    metafunc.parametrize("month", range(12) if metafunc.config.getoption("--full") else [9])


async def test_any_month_can_be_tapped_through_and_its_file_replays(channel, month):
    source, place = Random(month), f"discord:{channel.here.id}"
    channel.referee.randomness = seeded(month)
    so_far = after_results("".join(source.choice(["W", "LW", "LL"]) for _ in range(month)))
    async with channel.referee.database.transaction() as session:
        await save_campaign(session, Table(place, f"discord:{channel.guild.id}", place), LEGACY, so_far)
    await channel.start(game="legacy", players=[channel.ana, channel.ben, channel.cy])
    briefing = [chapter.title for chapter in (await state_at(channel)).unlocked.chapters if chapter.month == month]
    assert briefing and all(title in channel.last.content for title in briefing)

    while (await channel.match()).status == "playing":
        member, message = member_of(channel, source.choice(await channel.awaited())), channel.turn_message
        for _ in range(6):
            offered = controls(message)
            moves = [one for one in offered if one["custom_id"].startswith(("t1|play", "t1|pick", "t1|turn"))]
            if not offered:
                break
            control = source.choice(moves if moves and source.random() < 0.9 else offered)
            if "options" in control:
                value = source.choice(control["options"])["value"]
                message = await channel.pick(member, message, custom_id=control["custom_id"], value=value)
            else:
                message = await channel.tap(member, message, custom_id=control["custom_id"])
            assert 0 < length(message.content) <= 2000
        if (await state_at(channel)).proposal and source.random() < 0.4:  # or they would amend it for ever
            await all_agree(channel)

    (file,) = (await channel.slash(channel.ana, "game export")).attachments
    assert game_file.checked(json.loads(await file.read()))[1].state == await state_at(channel)
    told = await chronicle(channel)
    assert all(title in told for title in briefing)
