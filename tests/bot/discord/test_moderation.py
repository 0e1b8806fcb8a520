"""/mod, and its rights."""

import json
import sqlite3
from contextlib import closing
from random import Random

import discord
import pytest

from games import game_file, record
from games.playout import random_move
from games.rail.state import Asked
from harness.records import own_1858
from tests.support.channel import controls, labels
from tests.support.iberia import Scenario, player
from tests.support.rail import cut_at

COMMANDS = {
    "games": {},
    "audit": {},
    "setup": {},
    "settings": {"most_games": 0},
    "replace": {"player": "Ana", "member": "themselves"},
    "open": {"player": "Ana"},
    "caretaker": {"player": "Ana"},
    "remove": {"player": "Ana"},
    "restore": {"player": "Ana"},
    "ban": {"member": "themselves", "reason": "because"},
    "unban": {"member": "themselves"},
    "move": {"player": "Ana", "text": "treat"},
    "rewind": {"before": 2},
    "pause": {},
    "resume": {},
    "end": {},
    "relocate": {},
    "campaign": {},
}
OF_THE_SERVER = ("games", "audit", "settings", "setup", "campaign", "ban", "unban")


def everything(channel):
    with closing(sqlite3.connect(channel.referee.database.path)) as database:
        return list(database.iterdump())


def given(command, member):
    options = {key: member if value == "themselves" else value for key, value in COMMANDS[command].items()}
    return options if command in OF_THE_SERVER else {**options, "reason": "because", "game": 1}


@pytest.fixture
async def table(channel):
    await channel.start(Scenario(player(), cubes={"madrid": 3}))
    await channel.say(channel.ana, "treat")
    return channel


@pytest.fixture
def elsewhere(channel):
    return channel.beside(guild=channel.env.create_guild("Another"))


async def test_the_table_below_has_every_command_and_none_is_hidden(channel):
    group = channel.env.bot.tree.get_command("mod")
    assert {command.name for command in group.commands} == set(COMMANDS) and group.default_permissions is None


@pytest.mark.parametrize("command", COMMANDS)
async def test_every_command_refuses_an_ordinary_member_and_another_servers_admin(table, elsewhere, command):
    outsider, before = elsewhere.admin("Zed"), everything(table)
    visiting = table.guild.add_member(outsider.user)
    for member in (table.ana, table.cy, visiting):  # the host, an onlooker, and an admin of somewhere else
        assert "Only a moderator" in (await table.slash(member, f"mod {command}", **given(command, member))).content
        if "player" in COMMANDS[command]:
            assert await member.autocomplete(table.here, f"mod {command}", "player", "") == []
    if command not in OF_THE_SERVER:
        answer = await elsewhere.slash(outsider, f"mod {command}", **given(command, outsider))
        assert "This server has no game 1" in answer.content
    elif command in ("games", "audit"):
        assert "Ana" not in (await elsewhere.slash(outsider, f"mod {command}")).content
    assert everything(table) == before


@pytest.mark.parametrize(
    "command", ["games", "audit", "replace", "open", "caretaker", "remove", "move", "rewind", "end"]
)
async def test_every_button_refuses_them_too(table, elsewhere, command):
    admin, outsider = table.admin(), elsewhere.admin("Zed")
    for _ in range(4):
        for deed in ("pause", "resume"):
            await table.slash(admin, f"mod {deed}", reason="to fill the audit log")
    buttons = controls(await table.slash(admin, f"mod {command}", **given(command, admin)))
    before = everything(table)
    assert buttons
    for place, member in ((table, table.ana), (elsewhere, outsider)):
        for control in buttons:  # Discord shows these to the moderator alone, so the test posts a copy
            answer = await place.tap(member, await place.post_button(control["custom_id"]), "Copy")
            refused = ("Only a moderator",) if place is table else ("done already", "0 games", "nothing more")
            assert any(text in answer.content for text in refused)
    assert everything(table) == before


async def test_the_remedies_for_a_missing_player_refuse_them_too(table, elsewhere):
    await table.slash(table.ana, "game pace", setting="deadline=1 day, expiry=tell")
    await table.wait(step=6, days=2)
    ping, outsider = table.message_with("deadline has passed"), elsewhere.admin("Zed")
    remedies, before = [one for one in controls(ping) if one["label"].startswith("Mod:")], everything(table)
    assert len(remedies) == 4
    for control in remedies:
        assert "Only a moderator" in (await table.tap(table.ben, ping, control["label"])).content
        copy = await elsewhere.post_button(control["custom_id"])
        assert "This server has no game 1" in (await elsewhere.tap(outsider, copy, "Copy")).content
    assert everything(table) == before


async def test_a_named_role_moderates_until_it_is_taken_away_but_cannot_name_another(table):
    admin, role = table.admin(), table.guild.create_role("referees")
    helper = table.member("Eve", roles=[role])
    assert "everybody" in (await table.slash(admin, "mod settings", moderators=table.guild.default_role)).content
    await table.slash(admin, "mod settings", moderators=role)
    assert "Only somebody with Manage Server" in (await table.slash(helper, "mod settings", reset="moderators")).content
    question = await table.slash(helper, "mod end", reason="spite")
    await table.slash(admin, "mod settings", reset="moderators")
    assert "Only a moderator" in (await table.tap(helper, question, "Confirm")).content


@pytest.mark.parametrize("command", ["replace", "open", "caretaker", "remove", "move", "rewind", "end"])
async def test_a_destructive_step_asks_first_acts_once_and_is_announced_and_audited(table, command):
    admin, before = table.admin(), (await table.match()).row
    question = await table.slash(admin, f"mod {command}", **{**given(command, admin), "reason": "*lost* @everyone"})
    assert (await table.match()).row == before
    await table.restart()
    copy = await table.post_button(controls(question)[0]["custom_id"])
    assert "Done" in (await table.tap(admin, question, "Confirm")).content
    assert "done already" in (await table.tap(admin, copy, "Copy")).content
    assert (await table.match()).row != before
    (told,) = table.said(r"Reason: \*lost\* @")
    assert "Di " in told["content"] and "@everyone" not in told["content"]
    audit = (await table.slash(admin, "mod audit")).content
    assert f"<t:{table.referee.now()}:f>, game 1: Di " in audit and "lost" in audit


async def test_a_confirmation_is_void_once_the_game_has_changed_or_an_hour_has_passed(table):
    admin = table.admin()
    question = await table.slash(admin, "mod move", player="Ana", text="treat", reason="x")
    await table.say(table.ana, "treat")
    assert "has changed" in (await table.tap(admin, question, "Confirm")).content
    question = await table.slash(admin, "mod end", reason="x")
    await table.wait(minutes=61)
    assert "too long ago" in (await table.tap(admin, question, "Confirm")).content


async def test_a_move_for_a_player_is_checked_and_marked(table):
    admin = table.admin()
    assert "nothing to decide" in (await table.slash(admin, "mod move", player="ben", reason="x")).content
    assert not labels(await table.slash(admin, "mod move", player="Ana", text="carriage vigo", reason="x"))
    await table.rule(admin, "move", player=table.ana.mention)
    assert "By a moderator: Ana drew" in table.last.content and table.pinged == {table.ben.id}


async def test_the_caretaker_of_1858_passes_runs_best_and_pays(channel):
    players = (channel.ana, channel.ben, channel.cy, channel.member("Dev"))
    await channel.bring(
        cut_at(own_1858("four-auction"), lambda state: state.asked == Asked.RUN and state.phase >= 3), players
    )
    before = await channel.match()
    best, _ = before.game.best_revenue(before.position)
    await channel.rule(channel.admin(), "caretaker", player=(await channel.awaited())[0])
    assert best and f"P{best}" in channel.last.content and "By the caretaker" in channel.last.content
    assert "paid" in channel.last.content


@pytest.mark.parametrize("button", ["Rewind and reshuffle", "Rewind, same cards"])
async def test_a_rewind_past_a_draw_warns_and_the_game_still_replays(channel, button):
    await channel.start()
    admin, source, members = channel.admin(), Random(1), (channel.ana, channel.ben)

    async def play_until(done):
        while not done(match := await channel.match()):
            seat = next(iter(match.decisions))
            turn = match.decisions[seat].occasion
            await channel.say(
                members[seat],
                "end anyway" if turn else random_move(match.game, match.position, seat, match.names, source),
            )
        return match

    then = await play_until(lambda match: match.stage == "Turn 2")
    await play_until(lambda match: match.result)
    question = await channel.slash(admin, "mod rewind", before=then.row.entries + 1, reason="a slip")
    assert "Hidden cards have been seen" in question.content
    await channel.tap(admin, question, button)
    now = await channel.match()
    assert (now.stage, now.position.state.players) == ("Turn 2", then.position.state.players)
    assert (now.position.decks == then.position.decks) == (button == "Rewind, same cards")
    assert (
        "No move that still stands"
        in (await channel.slash(admin, "mod rewind", before=then.row.entries + 1, reason="x")).content
    )
    end = await play_until(lambda match: match.result)
    exported = (await channel.slash(channel.ana, "game export")).attachments[0]
    assert record.replay(game_file.from_json(json.loads(await exported.read()))) == end.position


async def test_1858_can_be_scored_as_it_stands_and_pandemic_cannot(table):
    admin, rail = table.admin(), await table.beside().start(game="1858")
    assert "cannot be scored" in (await table.slash(admin, "mod end", how="score", reason="x")).content
    await rail.rule(admin, "end", how="score")
    assert "share the win" in rail.last.content


async def test_a_game_moves_to_a_free_channel_and_goes_on_there(table):
    admin, busy, free = table.admin(), await table.beside().start(), table.beside("free")
    old = table.turn_message
    assert "has a game in it" in (await table.slash(admin, "mod relocate", channel=busy.here, reason="x")).content
    await table.slash(admin, "mod relocate", channel=free.here, reason="tidying")
    await table.sweep()
    assert free.here.mention in table.last.content and free.pinged == {table.ana.id}
    assert "another channel" in (await table.tap(table.ana, old, "Take turn")).content
    assert "removed 1 red" in (await free.say(table.ana, "treat")).content
    assert "lobby is open" in (await table.slash(table.ana, "game new")).content


async def test_the_server_says_who_may_open_games_where_and_how_many(channel):
    admin, role, second, barred = (
        channel.admin(),
        channel.guild.create_role("hosts"),
        channel.beside(),
        channel.beside("no"),
    )
    host = channel.member("Eve", roles=[role])
    await channel.slash(admin, "mod settings", starters=role, allow=channel.here, most_games=1)
    page = await channel.slash(admin, "mod settings", allow=second.here)
    assert role.mention in page.content and second.here.mention in page.content
    assert "with a certain role" in (await channel.slash(channel.ana, "game new")).content
    assert channel.here.mention in (await barred.slash(host, "game new")).content
    assert "lobby is open" in (await channel.slash(host, "game new")).content
    assert "1 game at a time" in (await second.slash(host, "game new")).content
    await channel.rule(admin, "end")
    thread = await channel.env.bot.get_channel(second.here.id).create_thread(
        name="t", type=discord.ChannelType.public_thread
    )
    second.here = next(one for one in second.here.threads if one.id == thread.id)
    assert "lobby is open" in (await second.slash(host, "game new")).content


async def test_the_dashboard_puts_the_longest_stalled_first_and_turns_pages(channel):
    places = [channel.beside(f"table-{number}") for number in range(9)]
    await places[0].slash(channel.ana, "game new")
    for place in places[1:]:
        await channel.wait(minutes=1)
        await place.start(game="1858")
    await places[1].say(channel.ana, "pass")
    await channel.wait(minutes=1)
    await places[1].slash(channel.ana, "undo")
    admin = channel.admin()
    first = await channel.slash(admin, "mod games")
    pages = first.content + (await channel.tap(admin, first, "More")).content
    assert sorted(places, key=lambda place: pages.index(place.here.mention)) == [*places[2:], places[1], places[0]]
