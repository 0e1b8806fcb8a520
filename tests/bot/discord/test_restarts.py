"""A restart at each kind of pending decision loses nothing, and the buttons from before it still work."""

import pytest

from games.pandemic.state import Ask, Asked
from tests.support import legacy
from tests.support.channel import controls
from tests.support.iberia import Scenario, player

SEVEN = "burgos leon soria gijon bilbao vigo porto"
CHAIN = {"girona": 3, "andorra": 3, "barcelona": 3}
INFLUX = {"patients": True, "hospitals": {"red": "madrid"}}


def choosing(kind):
    scenario = Scenario(player("", "vigo soria"), player(), turn=0, asks=[Ask(kind, 0, 0)])
    scenario.state.players[0].role = "" if kind == Asked.ROLE else "doctor"
    return scenario


# Each has a position, Ana's move that raises the question, and who is then asked.
CASES = {
    Asked.ROLE: (choosing(Asked.ROLE), "", 0),
    Asked.START: (choosing(Asked.START), "", 0),
    Asked.TURN: (Scenario(player(), cubes={"madrid": 2}), "treat", 0),
    Asked.PREVENT: (Scenario(player(role="nurse"), prevention="9"), "go toledo", 0),
    Asked.DISCARD: (Scenario(player(hand="madrid"), player(hand=SEVEN)), "give", 1),
    Asked.CONSENT: (Scenario(player(), player(hand="madrid")), "take", 1),
    Asked.ORDER: (Scenario(player(role="scientist")), "peek", 0),
    Asked.MOBILIZE: (Scenario(player(hand="government-mobilization")), "event government", 1),
    Asked.PAUSE: (Scenario(player(), player(hand="good-season"), draw="epidemic soria"), "end", 1),
    Asked.ABSORB: (Scenario(infect="albacete", tokens={"23": 1, "24": 1}), "end", 0),
    Asked.OUTBREAK: (Scenario(infect="girona", cubes=CHAIN, tokens={"6": 1}), "end", 0),
    Asked.PATIENT: (Scenario(cubes={"toledo": {"red": 1}, "valladolid": 1}, **INFLUX), "end", 0),
    Asked.SCAR: (legacy.Scenario(legacy.player("lima"), cubes={"lima": 3}, infect="lima"), "end", 0),
    Asked.PROPOSAL: (legacy.Month(), "", 0),
    Asked.FLEE: (Scenario(cubes={"madrid": 3, "valladolid": 1}, **INFLUX), "end", 0),
}


@pytest.mark.parametrize("kind", Asked)
async def test_a_restart_at(kind, channel):
    scenario, move, seat = CASES[kind]
    member = (channel.ana, channel.ben)[seat]
    await channel.start(scenario, game=scenario.game.name)
    await channel.slash(channel.ana, "me", setting="tokens ask")
    if kind == Asked.CONSENT:
        await channel.slash(channel.ben, "me", setting="consent=ask")
    if move:
        await channel.say(channel.ana, move)
    before = await channel.match()
    assert before.position.state.asked_of(seat) == kind
    panel, posts = await channel.panel(member), len(channel.posts)

    await channel.restart()
    assert ((await channel.match()).row, len(channel.posts)) == (before.row, posts)

    for _ in range(4):
        first = next(one for one in controls(panel) if one["custom_id"].startswith(("t1|play", "t1|pick")))
        if "options" in first:
            panel = await channel.pick(member, panel, first["options"][0]["label"])
        else:
            panel = await channel.tap(member, panel, custom_id=first["custom_id"])
        if await channel.entries() > before.row.entries:
            break
    after = await channel.match()
    assert after.row.position != before.row.position
    if kind != Asked.PROPOSAL:  # its first choice names one's own character, which leaves the question open
        assert after.decision_id(seat) != before.decision_id(seat)


async def test_commands_are_synced_only_when_they_change(channel):
    await channel.restart()
    assert sum(request.method == "PUT" for request in channel.env.http_requests) == 1
