"""Pandemic Legacy in a channel: a campaign that outlives its games."""

import json

import pytest

from bot.discord.views.widgets import custom_id
from games import game_file
from games.pandemic.legacy.story.packing import unpacked
from tests.support.channel import labels
from tests.support.discord_campaign import (
    SHORT,
    all_agree,
    chronicle,
    idle_until,
    idle_until_lost,
    next_button,
    play,
    start_next,
    state_at,
)
from tests.support.legacy import HEADER


def upload(text):
    return ("ours.toml", text.encode())


@pytest.fixture
async def short(channel):
    """Ana and Ben at the first proposal of the short campaign, which Di has loaded."""
    channel.di = channel.admin()
    await channel.slash(channel.di, "mod campaign", file=upload(SHORT))
    return await channel.start(game="legacy")


async def win(channel):
    await all_agree(channel)
    await play(channel, "wave")
    await all_agree(channel)


async def roles(channel):
    match = await channel.match()
    return dict(zip(match.names, match.position.state.proposal.characters, strict=True))


async def test_a_lost_january_its_retry_and_february_with_restarts_between(channel):
    ana, ben = channel.ana, channel.ben
    await channel.start(game="legacy")
    assert "Four at Once" in channel.last.content and channel.pinged == {ana.id, ben.id}
    await channel.tap_out(ana, "character medic p1")
    await channel.say(ana, "name medic Ada Okafor")
    await all_agree(channel)
    await idle_until_lost(channel)
    assert "Upgrades after this loss" in channel.last.content and channel.pinged == {ana.id, ben.id}
    await channel.tap_out(ben, "upgrade first event field-clinic paris")
    await all_agree(channel)
    first = await state_at(channel)
    assert first.ledger.panic and next_button(channel) == "Next: January, second try"
    assert "taps Next" in channel.last.content and "/game new" not in channel.last.content

    await channel.restart()
    await start_next(channel)
    retry = await state_at(channel)
    assert "January, second try" in channel.last.content and "Four at Once" in channel.last.content
    assert "Funding 6" in channel.last.content and "Ana as Medic (Ada Okafor)" in channel.last.content
    assert (retry.ledger.panic, retry.ledger.events["paris"]) == (first.ledger.panic, "field-clinic")
    assert (retry.bookmark, retry.outbreaks) == (first.bookmark, 0)
    await all_agree(channel)
    await idle_until_lost(channel)
    await all_agree(channel)
    assert next_button(channel) == "Next: February"
    assert "I know no" in (await channel.slash(ben, "rules", topic="Rule B")).content

    await channel.restart()
    await start_next(channel)
    assert all(text in channel.last.content for text in ("February", "They Are Back", "Rule B", "Funding 8"))
    assert "Rule B: The Flock" in (await channel.slash(ben, "rules", topic="Rule B")).content
    await all_agree(channel)
    assert (await channel.match()).stage == "February, turn 1" and channel.last.attachments
    told = await chronicle(channel)
    assert all(text in told for text in ("January lost twice", "Funding: 8", "Medic Ada Okafor", "Four at Once"))


async def test_a_groups_own_campaign_is_played_to_its_score_and_then_ours_begins(short):
    assert "A Test: January." in await chronicle(short)
    assert "from a file" in (await short.slash(short.di, "mod audit")).content
    await win(short)
    await start_next(short)
    assert "Funding 2" in short.last.content
    await all_agree(short)
    assert "Cake" in short.last.content and (await state_at(short)).actions == 5
    await play(short, "wave")
    assert "a score of 20" in short.last.content and labels(short.last) == ["Time-lapse", "Board", "Log", "Campaign"]
    assert "Final score: 20" in (await short.tap(short.cy, short.last, "Campaign")).content
    await short.start(game="legacy")
    assert "Four at Once" in short.last.content


async def test_a_faulty_file_has_each_mistake_named_and_changes_nothing(channel):
    di = channel.admin()
    faulty = SHORT.replace('cities = "Lima"', 'cities = "Limma"').replace('slot = "A"', 'slto = "A"')
    answer = (await channel.slash(di, "mod campaign", file=upload(faulty))).content
    assert answer.startswith("No campaign was set up.")
    assert 'rule.greeting: There is no key "slto". Did you mean "slot"?' in answer
    assert 'deck entry 3, effects, entry 1, cities, entry 1: There is no city "Limma"' in answer
    for file, saying in [(b"\x89PNG\xff\xfe", "UTF-8"), (b"", "format"), (b"#" * 2**21, "far larger")]:
        assert saying in (await channel.slash(di, "mod campaign", file=("ours.toml", file))).content
    assert "moderator" in (await channel.slash(channel.ana, "mod campaign", file=upload(SHORT))).content
    assert "No campaign has begun" in await chronicle(channel)


async def test_a_campaign_under_way_is_dropped_only_between_games_and_when_confirmed(short):
    refused = await short.slash(short.di, "mod campaign")
    assert "is open here" in refused.content and not labels(refused)
    await win(short)
    question = await short.slash(short.di, "mod campaign", reason="a fresh start")
    assert "has reached February" in question.content and "A Test: February" in await chronicle(short)
    await short.tap(short.di, question, "Confirm")
    assert "a fresh start" in short.last.content and "no game has been finished" in await chronicle(short)
    await short.start(game="legacy")
    assert "Four at Once" in short.last.content and "Funding 4" in short.last.content


async def test_a_storys_text_stays_text(channel):
    story = SHORT.replace("Say hello.", "@everyone **run** <@&1> {0}")
    await channel.slash(channel.admin(), "mod campaign", file=upload(story))
    await channel.start(game="legacy")
    for shown in (channel.last.content, await chronicle(channel)):
        assert r"\*\*run\*\*" in shown and "{0}" in shown and "@everyone" not in shown and "<@&" not in shown


async def test_players_change_between_games_and_each_keeps_their_character(short):
    ana, ben, cy = short.ana, short.ben, short.cy
    await short.say(ben, "character dispatcher")
    await win(short)
    over = short.last
    assert "campaign is Ana and Ben's" in (await short.tap(cy, over, "Next: February")).content
    assert "last game's players are seated" in (await short.tap(ana, over, "Next: February")).content
    lobby = short.last
    assert "Legacy: February" in lobby.content and "Ana, Ben" in lobby.content
    await short.tap(cy, lobby, "Join")
    await short.tap(ana, lobby, "Leave")
    await short.tap(ben, lobby, "Add computer")
    await short.slash(ben, "game start", order="Computer, Cy, Ben")
    assert await roles(short) == {"Computer": "scientist", "Cy": "researcher", "Ben": "dispatcher"}
    assert short.pinged == {ben.id, cy.id} and "no seat" in (await short.say(ana, "agree")).content
    await all_agree(short)
    assert (await state_at(short)).ledger.team == ["scientist", "researcher", "dispatcher"]


async def test_a_campaign_outlasts_an_expired_lobby_another_game_and_a_move(short):
    await win(short)
    await short.tap(short.ana, short.last, "Next: February")
    await short.wait(days=4)
    assert "expired" in short.last.content and next_button(short) == "Next: February"
    await short.start(game="iberia")
    await short.rule(short.di, "end")
    elsewhere = short.beside()
    await elsewhere.slash(short.di, "mod relocate", reason="tidying", game=(await short.match()).id)
    assert "No campaign has begun" in await chronicle(short)
    await elsewhere.slash(short.ben, "game new", game="legacy")
    await elsewhere.slash(short.ben, "game start")
    assert (await elsewhere.match()).stage == "February, set-up"


async def test_a_game_abandoned_by_vote_is_a_loss_until_a_moderator_voids_it(short):
    await all_agree(short)
    await short.tap(short.ana, await short.slash(short.ana, "game cancel"), "Yes, abandon the game")
    await short.tap(short.ben, short.last, "Yes")
    assert next_button(short) == "Next: January, second try" and "Funding: 6" in await chronicle(short)
    await short.tap(short.ana, short.last, next_button(short))
    lobby = short.last
    assert "Close the lobby first" in (await short.slash(short.di, "mod end", reason="a bug", how="void")).content
    await short.tap(short.ana, lobby, "Cancel")
    await short.rule(short.di, "end", how="void")
    assert next_button(short) == "Next: January" and "Funding: 4" in await chronicle(short)
    await start_next(short)
    assert (await short.match()).stage == "January, set-up"


async def test_an_abandoned_games_cards_are_told_in_the_next_and_it_can_no_longer_be_voided(short):
    await all_agree(short)
    abandoned = (await short.match()).id
    await short.rule(short.di, "end")
    assert short.said("as a loss in its campaign") and not short.said("Lima stirs")
    await start_next(short)
    assert "Lima stirs" in short.last.content and (await state_at(short)).ledger.panic == {"lima": 1}
    late = await short.slash(short.di, "mod end", reason="late", how="void", game=abandoned)
    assert "campaign has moved on" in late.content and not labels(late)


async def test_a_void_game_keeps_the_cards_read_in_play_and_not_its_result(short):
    await all_agree(short)
    await idle_until(short, lambda state: state.turn == 2)
    await play(short, "wave")
    assert "Well done" in await chronicle(short)
    await short.rule(short.di, "end", how="void")
    await start_next(short)
    again, told = await state_at(short), await chronicle(short)
    assert (again.ledger.results, again.ledger.funding, again.ledger.panic) == ([], 4, {"lima": 1})
    assert "Lima stirs" in told and "Well done" not in told
    await win(short)
    assert "first rewind" in (await short.slash(short.di, "mod end", reason="late", how="void")).content
    assert "Well done" in await chronicle(short)


async def test_a_proposal_passes_after_the_tables_time_which_an_amendment_renews(short):
    await short.slash(short.ana, "game pace", setting="wait=6h")
    await short.wait(hours=5)
    await short.say(short.ana, "character medic; agree")
    await short.wait(1, hours=5)
    assert await short.awaited() == ["Ben"]
    await short.restart()
    await short.wait(hours=1.1)
    assert (await state_at(short)).ledger.team[0] == "medic"
    assert short.last.content.count("Time ran out") == 1
    await play(short, "wave")
    await short.wait(3, hours=6)
    assert len((await state_at(short)).ledger.used_upgrades) == 2 and next_button(short) == "Next: February"


async def test_an_objection_holds_a_proposal_up_until_it_is_withdrawn(short):
    await short.tap(short.ben, short.last, "Object")
    assert "Objection from Ben" in short.last.content and labels(short.last).count("Agree") == 1
    await short.wait(days=2, step=12)
    assert await short.awaited() == ["Ben"] and not (await state_at(short)).turn
    await all_agree(short)
    assert (await state_at(short)).turn == 1


async def test_an_agree_button_from_before_an_amendment_agrees_to_nothing(short):
    panel = await short.panel(short.ben)
    await short.tap(short.ana, await short.tap(short.ana, short.last, "Change character"), "Back")
    await short.say(short.ana, "funding 10")
    answer = await short.tap(short.ben, panel, next(label for label in labels(panel) if label.startswith("Agree")))
    assert "nothing was played" in answer.content and "Funding 10 (corrected from 4)" in answer.content
    assert await short.awaited() == ["Ana", "Ben"]


async def test_undo_and_rewind_take_the_campaign_back_with_the_game(short):
    await all_agree(short)
    before_the_twist, entries = await chronicle(short), await short.entries()
    await idle_until(short, lambda state: state.turn == 2)
    await play(short, "wave")
    won = await chronicle(short)
    assert "January won" in won and "Lima stirs" in won
    mover = short.ana if (await state_at(short)).active == 0 else short.ben
    assert "cannot be undone" in (await short.slash(mover, "undo")).content
    await short.say(short.ana, "upgrade first event field clinic paris")
    await short.slash(short.ana, "undo")
    await all_agree(short)
    assert "Field Clinic" not in await chronicle(short) and "upgrades:" in await chronicle(short)
    over = short.last

    await short.rule(short.di, "rewind", before=await short.entries())
    assert await chronicle(short) == won
    assert [labels(one) for one in short.public if one.id == over.id] in ([], [[]]), "it has no buttons left"
    unrefreshed = await short.post_button(custom_id("next", 0, "legacy").id)
    assert "game in progress" in (await short.tap(short.ana, unrefreshed, "Copy")).content
    await short.rule(short.di, "rewind", "Rewind and reshuffle", before=entries + 1)
    assert await chronicle(short) == before_the_twist

    await play(short, "wave")
    await all_agree(short)
    finished = (await short.match()).id
    assert game_file.checked(await exported(short))[1].state == await state_at(short)
    await start_next(short)
    assert (await state_at(short)).ledger.results == [True]
    assert "moved on" in (await short.slash(short.di, "mod rewind", before=2, reason="late", game=finished)).content


async def exported(channel):
    (file,) = (await channel.slash(channel.ana, "game export")).attachments
    return json.loads(await file.read())


async def everything_shown(channel):
    ana, shown = channel.ana, [await chronicle(channel)]
    for typed in ("", "build ", "character ", "han", "aer", "zep"):
        shown += await ana.autocomplete(channel.here, "move", "text", typed)
        shown += await ana.autocomplete(channel.here, "rules", "topic", typed)
    for topic in ("", "rule slots", "characters", "Hangr", "Aeronat", "Zepelins", "february"):
        page = await channel.slash(ana, "rules", topic=topic) if topic else await channel.slash(ana, "rules")
        shown += [page.content, page.components]
    for move in ("character aeronat", "build hangr", "log"):
        shown.append((await channel.say(ana, move)).content)
    shown.append((await channel.slash(ana, "board", text=True)).content)
    return repr([shown, [message.content for message in channel.public]])


async def test_nothing_sealed_shows_until_its_card_is_read(short):
    sealed = ("Aeronaut", "Hangar", "Zeppelins", "Look upwards", "Never mind")

    async def seen():
        shown = await everything_shown(short)
        return [word for word in sealed if word in shown]

    assert await seen() == []
    await all_agree(short)
    assert await seen() == [] and "played to the end" in (await short.slash(short.ana, "game export")).content
    await play(short, "wave")
    await all_agree(short)
    story = repr(unpacked((await exported(short))["campaign"]["story"]).script)
    assert "Well done" in story and not [word for word in sealed if word in story]
    await short.tap(short.ana, short.last, "Next: February")
    assert await seen() == []
    await short.slash(short.ana, "game start")
    assert await seen() == ["Aeronaut", "Hangar", "Zeppelins", "Look upwards"]


async def test_a_card_read_among_the_computers_turns_is_not_crowded_out(channel):
    cards = ", ".join(f'{{ title = "Card {n}", text = "{"word " * 70}" }}' for n in range(4))
    story = f"""{HEADER}objectives_needed = [1]
objective.goal = {{ name = "Goal", goal = "cure", count = 4 }}
deck = [{{ title = "Briefing", text = "Go.", add = "goal" }}, {{ stop = "turn", count = 2 }}, {cards}]"""
    await channel.slash(channel.admin(), "mod campaign", file=upload(story))
    await channel.slash(channel.ana, "game new", game="legacy")
    for _ in range(3):
        await channel.tap(channel.ana, channel.last, "Add computer")
    await channel.slash(channel.ana, "game start")
    await idle_until(channel, lambda state: state.turn >= 2)
    assert "Earlier moves are in /log" in channel.last.content
    assert all(f"Card {n}" in channel.last.content for n in range(4))
