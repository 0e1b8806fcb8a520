"""/try, proposals and notes."""

import pytest

from tests.support.channel import labels
from tests.support.iberia import Scenario, player


async def test_a_try_by_taps_changes_nothing_until_it_is_played(channel):
    await channel.start(Scenario(player(), cubes={"madrid": 3}))
    before, posts = (await channel.match()).row.position, len(channel.posts)
    page = await channel.tap(channel.ana, await channel.panel(channel.ana), "Try moves")
    for label in ("Treat", "Treat", "Treat", "Take one back"):
        page = await channel.tap(channel.ana, page, label)
    assert "removed 2 red" in page.content and page.attachments
    assert ((await channel.match()).row.position, len(channel.posts)) == (before, posts)
    await channel.tap(channel.ana, page, "Play it")
    assert (await channel.match()).position.state.cubes["red"] == {"madrid": 1}


@pytest.mark.pictures
async def test_a_try_shows_the_same_whatever_the_hidden_cards(channel):
    seen = []
    for place, draw in ((channel, "epidemic leon vigo soria"), (channel.beside(), "vigo soria leon epidemic")):
        await place.start(Scenario(player(role="scientist"), draw=draw, infect=draw.split()[1]))
        pages = [await place.slash(channel.ana, "try", text=line) for line in ("go toledo; end; go leon", "peek; end")]
        seen.append([(page.content, labels(page), [await one.read() for one in page.attachments]) for page in pages])
    assert seen[0] == seen[1] and all("would reveal" in content for content, *_ in seen[0])


async def test_a_try_is_not_played_once_the_game_has_moved_on(channel):
    await channel.start(Scenario(player(), cubes={"madrid": 3}))
    page = await channel.slash(channel.ana, "try", text="treat")
    await channel.say(channel.ana, "treat")
    assert "moved on" in (await channel.tap(channel.ana, page, "Play it")).content


async def test_a_half_typed_try_is_finished_by_taps_and_suggested(channel):
    await channel.start(Scenario(player(), player("vigo")))
    page = await channel.pick(channel.ben, await channel.slash(channel.ben, "try", text="go porto; go"), "Braga")
    assert "Porto then Braga" in page.content and "Queue it" in labels(page)
    offered = await channel.ben.autocomplete(channel.here, "try", "text", "go porto; go bra")
    assert offered[0]["value"] == "go porto; go braga"


async def test_a_teammate_proposes_a_turn_and_only_its_player_accepts_and_only_once(channel):
    await channel.start(Scenario(player(), cubes={"madrid": 3}))
    page = await channel.tap(channel.ben, await channel.slash(channel.ben, "try"), "Try for Ana")
    page = await channel.tap(channel.ben, page, "Treat")
    assert "Play it" not in labels(page)
    await channel.tap(channel.ben, page, "Propose it")
    proposal = channel.last
    assert "Ben proposes for Ana" in proposal.content and channel.pinged == {channel.ana.id}
    assert "for Ana to accept" in (await channel.tap(channel.ben, proposal, "Accept")).content
    await channel.tap(channel.ana, proposal, "Accept")
    assert "nothing was played" in (await channel.tap(channel.ana, proposal, "Accept")).content
    assert (await channel.match()).position.state.cubes["red"] == {"madrid": 2}


async def test_nobody_tries_moves_for_an_opponent_or_with_anothers_secret(channel):
    await channel.start(Scenario(player(role="scientist"), draw="vigo leon soria"))
    await channel.say(channel.ana, "peek")
    for answer in (
        await channel.slash(channel.ben, "try", text="Ana: order"),
        await channel.slash(channel.ben, "try"),
        await channel.slash(channel.admin(), "mod move", player="Ana", text="order", reason="x"),
    ):
        assert not {"Vigo", "León", "Soria"} & set(answer.content.replace(",", " ").replace(".", " ").split())
    rail = await channel.beside().start(game="1858")
    assert "only for yourself" in (await rail.slash(channel.ben, "try", text="Ana: pass")).content


async def test_notes_are_private_stay_text_and_can_be_deleted(channel):
    await channel.start(Scenario())
    page = await channel.slash(channel.ana, "note", text="**cure** red @everyone")
    assert r"\*\*cure" in page.content and "@everyone" not in page.content
    assert "cure" in (await channel.panel(channel.ana)).content
    assert "cure\\*" not in (await channel.panel(channel.ben)).content
    assert "no seat" in (await channel.slash(channel.cy, "note")).content
    assert "no notes" in (await channel.pick(channel.ana, page, "**cure** red @everyone")).content
