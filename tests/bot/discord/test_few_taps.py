"""How few taps a turn of a Pandemic game takes, counting "Take turn"."""

from io import BytesIO

import pytest
from PIL import Image

from tests.support import classic, iberia, legacy
from tests.support.channel import labels

GAMES = {
    "pandemic": (classic, "atlanta", "washington", "new-york"),
    "iberia": (iberia, "madrid", "cuenca", "valencia"),
    "legacy": (legacy, "atlanta", "washington", "new-york"),
}


async def state(channel):
    return (await channel.match()).position.state


async def tap_through(channel, *beginnings):
    """Tap buttons by how their labels begin, starting on the public message. A select menu is never opened."""
    message = channel.turn_message
    for beginning in beginnings:
        (label,) = [label for label in labels(message) if label.split(" · ")[0].removesuffix(" (no undo)") == beginning]
        message = await channel.tap(channel.ana, message, label)
    return message


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("treats", [(2, 2), (1, 2), (0, 2), (0, 0)], ids=["far", "each", "both ends", "first"])
async def test_two_moves_and_two_treats_take_at_most_four_taps(channel, game, treats):
    support, *cities = GAMES[game]
    cubes = {cities[at]: 1 + treats.count(at) for at in treats} | ({cities[2]: 1} if treats == (0, 0) else {})
    scenario = support.Scenario(support.player(cities[0]), support.player(cities[0]), cubes=cubes)
    await channel.start(scenario, game=game)
    _, near, far = map(scenario.state.box.card_name, cities)
    taps = {
        (2, 2): ["Take turn", f"Treat in {far}", "Treat"],
        (1, 2): ["Take turn", f"Treat in {near}", f"Treat in {far}"],
        (0, 2): ["Take turn", "Treat", f"Treat in {far}"],
        (0, 0): ["Take turn", "Treat", "Treat", f"Go to {far}"],
    }[treats]
    await tap_through(channel, *taps)
    after = await state(channel)
    assert len(taps) <= 4 and (after.actions, after.players[0].city) == (0, cities[2])
    assert [sum(after.cubes_in(city).values()) for city in cubes] == [1] * len(cubes)


async def test_a_tapped_destination_asks_before_a_card_could_save_an_action(channel):
    await channel.start(iberia.Scenario(iberia.player("lisboa", "porto"), iberia.player("madrid"), cubes={"vigo": 2}))
    panel = await tap_through(channel, "Take turn", "Go to Vigo")
    assert "Which way to Vigo?" in panel.content and (await state(channel)).actions == 4
    panel = await channel.tap(channel.ana, panel, "2 actions, no card, via Porto")
    assert "Ana went to Porto then Vigo." in panel.content
    await channel.tap(channel.ana, panel, "Undo")
    panel = await channel.say(channel.ana, "go vigo")
    await channel.tap(channel.ana, panel, "1 action, ship with the Porto card")
    assert ((await state(channel)).players[0].hand, (await state(channel)).actions) == ([], 3)


async def test_any_city_in_reach_is_in_the_list_and_a_full_panel_keeps_its_buttons(channel):
    ana = iberia.player("lisboa", "lisboa porto new-rails")
    await channel.start(iberia.Scenario(ana, iberia.player("lisboa"), cubes={"lisboa": 1}))
    panel = await channel.panel(channel.ana)
    assert {"Go to…", "Whole map", "Give card", "Try moves", "Rules", "End turn (no undo)"} <= set(labels(panel))
    await channel.pick(channel.ana, await channel.tap(channel.ana, panel, "Go to…"), "Badajoz")
    assert (await state(channel)).players[0].city == "badajoz"


async def test_an_event_out_of_turn_has_its_own_button(channel):
    await channel.start(iberia.Scenario(iberia.player("madrid"), iberia.player("vigo", "one-more-day")))
    await channel.say(channel.ana, "go toledo")
    assert "You hold no Event" in (await channel.tap(channel.ana, channel.turn_message, "Play an Event")).content
    panel = await channel.tap(channel.ben, channel.turn_message, "Play an Event")
    assert (await state(channel)).actions == 3
    await channel.pick(channel.ben, panel, "One More Day")
    assert (await state(channel)).actions == 5 and "Play an Event" not in labels(channel.turn_message)


@pytest.mark.pictures
async def test_the_panel_shows_a_close_up_and_any_city_can_have_one(channel):
    await channel.start(iberia.Scenario(iberia.player("toledo"), iberia.player("vigo"), cubes={"madrid": 2}))
    (picture,) = (await channel.panel(channel.ana)).attachments
    assert picture.description.startswith("Close-up of Toledo") and "Madrid: 2 red" in picture.description
    assert Image.open(BytesIO(await picture.read())).width <= 800
    (picture,) = (await channel.slash(channel.ben, "board", show="vigo")).attachments
    assert picture.description.startswith("Close-up of Vigo: no cubes; Ben.")
