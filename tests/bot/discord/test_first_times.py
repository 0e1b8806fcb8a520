"""A player's first epidemic, outbreak and overrun hospital are explained."""

import json

from games.pandemic.narration import FIRST_TIME
from tests.support import iberia
from tests.support.classic import Scenario, player


def explained(screen):
    return [rule for rule, text in FIRST_TIME.items() for _ in range(screen.content.count(text))]


async def epidemic_and_outbreaks(channel, players):
    scenario = Scenario(player(), player(), draw="epidemic paris", bottom="tokyo", cubes={"osaka": 3}, outbreaks=2)
    await channel.start(scenario, players, game="pandemic")
    screen = await channel.say(players[0], "end")
    assert "Epidemic in Tokyo" in screen.content and "Outbreak 4 of 8" in screen.content
    assert explained(channel.last) == explained(screen)
    return explained(screen)


async def test_rules_are_explained_once_and_again_only_for_a_newcomer(channel):
    ana, ben, cy = channel.ana, channel.ben, channel.cy
    assert await epidemic_and_outbreaks(channel, (ana, ben)) == ["epidemic", "outbreak"]
    assert await epidemic_and_outbreaks(channel.beside("second"), (ben, ana)) == []
    assert await epidemic_and_outbreaks(channel.beside("third"), (ana, cy)) == ["epidemic", "outbreak"]
    (file,) = (await channel.tap(cy, await channel.slash(cy, "me"), "Export my data")).attachments
    assert json.loads(await file.read())["rules_explained"] == ["epidemic", "outbreak"]


async def test_an_overrun_hospital_has_its_own_explanation(channel):
    board = {"cubes": {"madrid": 3}, "hospitals": {"red": "madrid"}, "infect": "madrid vigo"}
    await channel.start(iberia.Scenario(iberia.player(), iberia.player(), patients=True, **board))
    assert explained(await channel.say(channel.ana, "end")) == ["overrun"]
