"""The log shows only what stands as standing, and no button makes passing look like advice."""

from discord import ButtonStyle

from tests.support.channel import controls
from tests.support.iberia import Scenario, player


async def struck_out(channel):
    lines = (await channel.slash(channel.ana, "log")).content.splitlines()
    return {int(line.split("`")[1]): line for line in lines if line.endswith("~~")}


async def test_undone_and_rewound_moves_are_struck_out(channel):
    await channel.start(Scenario(player("madrid"), cubes={"madrid": 3}))
    await channel.say(channel.ana, "treat; go cuenca")
    assert not await struck_out(channel)
    await channel.slash(channel.ana, "undo")
    await channel.say(channel.ana, "treat")
    struck = await struck_out(channel)
    assert list(struck) == [3] and "~~Undone: " in struck[3] and "Cuenca" in struck[3]
    await channel.rule(channel.admin(), "rewind", before=2)
    await channel.say(channel.ana, "go toledo")
    assert list(await struck_out(channel)) == [2, 3, 5]


def styles(message):
    return {control["label"]: ButtonStyle(control["style"]) for control in controls(message) if "label" in control}


async def test_pass_is_neither_alone_nor_first_nor_stressed(channel):
    await channel.start(game="1858")
    other = "Auction a private"
    for message in (channel.turn_message, await channel.panel(channel.ana)):
        found = styles(message)
        assert found["Pass"] == found[other] != ButtonStyle.success
        assert list(found).index("Pass") > list(found).index(other)
    assert styles(channel.turn_message)["Pass"] == ButtonStyle.secondary
