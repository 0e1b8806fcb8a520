"""A story's cards, decisions and campaign picture, as a group sees them in Discord."""

from bot.referee.tables.campaign_service import save_campaign
from storage.games import Table
from tests.support.channel import labels
from tests.support.discord_campaign import all_agree, chronicle, play, start_next
from tests.support.legacy import FORK, LEGACY

WAVE = """action.wave = { name = "Wave" }
rule.greeting = { slot = "A", name = "Greeting", text = "You may wave.", brings = "wave" }
objective.goal = { name = "Goal", goal = "act", what = "wave" }"""
STORY = FORK.replace('objective.goal = { name = "Goal", goal = "cure", count = 4 }', WAVE)
STORY = STORY.replace('add = "goal"', 'add = ["goal", "greeting"]').replace("Set out.", "Set *out* @everyone.")


async def test_a_group_reads_cards_decides_by_a_tap_and_sees_its_campaign(channel):
    place = f"discord:{channel.here.id}"
    async with channel.referee.database.transaction() as session:
        table = Table(place, f"discord:{channel.guild.id}", place)
        await save_campaign(session, table, LEGACY, LEGACY.new_campaign(STORY.encode()))
    await channel.start(game="legacy")
    assert "\n### 📜 Start\nSet \\*out\\* @\u200beveryone.\n" in channel.last.content
    told = await chronicle(channel)
    assert "Objectives, 1 needed:\n• Goal: Wave in 1 city.\nRules in force:\n• Rule A, Greeting: You may wave." in told

    await all_agree(channel)
    await play(channel, "wave")
    assert "### 📜 The Fork" in channel.turn_message.content
    assert "Your decision on The Fork, which changes the story: Go by land." in channel.turn_message.content
    await channel.tap(channel.ben, channel.turn_message, "Instead: Go by sea")
    assert "Instead: Go by land" in labels(channel.turn_message)
    await all_agree(channel)
    assert "The group has decided: Go by sea." in channel.last.content and "By water." in channel.last.content
    (picture,) = (await channel.slash(channel.cy, "campaign")).attachments
    assert "character sheets of A Fork. February. Funding 2." in picture.description
    await start_next(channel)
    assert "### 📜 Landfall" in channel.last.content and "Blisters" not in channel.last.content
