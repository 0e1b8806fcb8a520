"""The guided games, played by taps."""

import pytest

from tests.support.channel import labels
from tests.support.club import join_server
from tests.support.tapping import tap_through

TAPS = {
    "Pandemic": "Drive > Chicago, Treat, Treat, Drive > Montréal, End turn, Next, Take card, "
    "Direct flight > São Paulo, Treat, Treat, End turn, Next, Drive > Bogotá, Build station, Discover a cure",
    "Pandemic Iberia": "Carriage > Coimbra, Treat, Treat, Railroad > Porto, End turn, Next, Train > Braga, Take card, "
    "Purify > 8 > Madrid, Carriage > Vigo, End turn, Next, Ship > Porto, Research",
}
WRONG = {"Pandemic": "Drive > Miami", "Pandemic Iberia": "Carriage > Évora"}


async def begin(channel, title):
    return await channel.tap(channel.ana, await channel.slash(channel.ana, "learn"), f"Guided game: {title}")


@pytest.mark.parametrize("title", TAPS)
async def test_a_newcomer_finishes_by_taps_despite_wrong_taps_and_a_restart(channel, title):
    screen = await tap_through(channel, await begin(channel, title), WRONG[title])
    assert "I took it back" in screen.content and "lesson 1 of" in screen.content
    screen = await tap_through(channel, screen, "End turn > Yes")
    assert "I took it back" in screen.content and "drew" not in screen.content
    seen = ""
    for number, path in enumerate(TAPS[title].split(", ")):
        if number == 6:
            await channel.restart()
            screen = await tap_through(channel, screen, "End turn > Yes")
            assert "I took it back" in screen.content
        screen = await tap_through(channel, screen, path)
        assert "I took it back" not in screen.content and screen.attachments
        seen += screen.content
    assert "you have finished" in screen.content and "Start a real game" in labels(screen)
    events = ["You removed 1 blue", "You took", "Epidemic in", "Outbreak 1 of 8", "you have finished"]
    assert sorted(events, key=seen.index) == events
    assert not channel.public


async def test_the_welcome_leads_to_any_lesson_and_a_stuck_learner_is_helped_on(channel):
    await join_server(channel.env, channel.guild)
    guide = await channel.tap(channel.ana, channel.last, "Learn to play")
    screen = await tap_through(channel, guide, "Guided game: Pandemic Iberia > Sharing a card > Do it for me")
    assert "Take the Braga card" in screen.content


async def test_the_shortcuts_and_the_close_up_work_as_in_a_real_game(channel):
    screen = await begin(channel, "Pandemic")
    close_up = screen.attachments[0].filename
    screen = await tap_through(channel, screen, "Whole map")
    assert screen.attachments[0].filename != close_up
    screen = await tap_through(channel, screen, "Go to… > Miami")
    assert "I took it back" in screen.content
    screen = await tap_through(channel, screen, "Treat in Chicago")
    assert "removed 1 blue from Chicago" in screen.content and "Treat Chicago again" in screen.content
