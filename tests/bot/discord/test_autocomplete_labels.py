"""Discord can send a suggestion's label in place of its value, so each label must do what its value does."""

from dataclasses import replace
from string import ascii_lowercase

import pytest
from discord import app_commands

from bot.commands.options import word_named
from bot.discord import labels
from bot.discord.markdown import escape, length
from bot.parsing.zones import read_zone, suggest_zones
from bot.referee.play.rules_lookup import find_topic
from games.rail.state import Asked
from games.registry import GAMES
from harness.records import own_1858
from renderer.registry import RENDERERS
from tests.support.rail import cut_at

SEATS = [(f"mod {command}", "player") for command in ("replace", "open", "caretaker", "move", "remove", "restore")]
SETTINGS = [("game new", "options"), ("game pace", "setting"), ("me", "setting"), ("mod settings", "pace")]
LINES = [("move", "text"), ("try", "text"), ("orders", "text")]
SANDBOX = [("sandbox", option) for option in ("text", "at", "game")]
NAMES = [("board", "show"), ("rules", "topic"), ("me", "zone")]
HISTORY = [("board", "at"), ("log", "round"), ("log", "player"), ("log", "company")]
HISTORY += [(command, "game") for command in ("board", "log", "timelapse", "game export")]


@pytest.fixture
def settings(settings):
    return replace(settings, requests_per_minute=100_000)


async def offered(channel, member, command, option, typed="", **others):
    found = await member.autocomplete(channel.here, command, option, typed, **others)
    return [(choice["name"], choice["value"]) for choice in found]


async def test_every_option_with_autocomplete_is_tested_here(channel):
    commands = [one for one in channel.env.bot.tree.walk_commands() if isinstance(one, app_commands.Command)]
    completed = {
        (one.qualified_name, option.name) for one in commands for option in one.parameters if option.autocomplete
    }
    assert completed == {*SEATS, *SETTINGS, *LINES, *NAMES, *HISTORY, *SANDBOX}


async def test_a_sandboxs_moves_rounds_and_games(channel):
    await channel.start(game="1830")
    await channel.slash(channel.cy, "sandbox", text="buy SV")
    assert "buy CS" in [value for _, value in await offered(channel, channel.cy, "sandbox", "text", "buy")]
    for command, option in SANDBOX:
        await channel.slash(channel.cy, command, text="now")
        label, value = (await offered(channel, channel.cy, command, option))[0]
        answers = []
        for one in (label, value):
            await channel.slash(channel.cy, command, text="now")
            answers.append((await channel.slash(channel.cy, command, **{option: one})).content)
        assert answers[0] == answers[1] and "Your sandbox" in answers[0]


@pytest.mark.parametrize(("command", "option"), SEATS)
async def test_players(channel, command, option):
    players = [channel.member(name) for name in ("Ana", "Ana Maria", "🚂", "Ben (awaited)", "Ben")]
    await channel.start(players=players, game="1858")
    admin = channel.admin()
    others = {"reason": "a test", **({"member": channel.cy} if command == "mod replace" else {})}
    found = await offered(channel, admin, command, option)
    assert len(found) == len(players) and found[0] == ("Ana (awaited)", "p1")
    for pair in found:
        by_label, by_value = [(await channel.slash(admin, command, player=one, **others)).content for one in pair]
        assert by_label == by_value and "I know no" not in by_label


@pytest.mark.parametrize("game", GAMES)
async def test_every_picture_and_topic(channel, game):
    subjects, topics = RENDERERS[game].subjects, GAMES[game].topics
    assert {word: word_named(subjects, label) for word, label in subjects.labels.items()} == {
        word: word for word in subjects
    }
    assert [find_topic(topics, topic.title) for topic in topics] == list(topics)
    await channel.start(game=game)
    for command, option in NAMES[:2]:
        pair = (await offered(channel, channel.ana, command, option))[-1]
        by_label, by_value = [(await channel.slash(channel.ana, command, **{option: one})).content for one in pair]
        assert by_label == by_value and "I know no" not in by_label


async def test_games_rounds_players_and_companies(channel):
    await channel.start(game="1858")
    await channel.say(channel.ana, "bid P&L 90")
    for command, option in HISTORY:
        pair = (await offered(channel, channel.cy, command, option))[0]
        by_label, by_value = [await channel.slash(channel.cy, command, **{option: one}) for one in pair]
        assert by_label.content == by_value.content and (by_label.attachments or "Ana bid" in by_label.content)


async def test_every_zone(channel):
    for zone in {zone for notification in ascii_lowercase for zone in suggest_zones(notification)}:
        assert read_zone(zone) == zone
    for label, value in await offered(channel, channel.ana, "me", "zone", "mad"):
        assert escape(value) in (await channel.slash(channel.ana, "me", zone=label)).content


@pytest.mark.parametrize(("command", "option"), SETTINGS)
async def test_settings_are_labelled_with_their_values(channel, command, option):
    found = await offered(channel, channel.admin(), command, option)
    assert found and all(label == value for label, value in found)


async def check_lines(channel, member, depth):
    """Walk the suggestions of each command that takes a line. Returns how many labels had a note."""
    match, noted = await channel.match(), 0
    for command, option in LINES:
        lines = [""]
        for _ in range(depth):
            pairs = [pair for line in lines for pair in await offered(channel, member, command, option, line)]
            for label, value in pairs:
                assert labels.typed_line(match, label).strip() == value
                noted += label != value
            lines = [f"{value} " for _, value in pairs[:3]]
    return noted


@pytest.mark.parametrize("game", GAMES)
async def test_moves_tries_and_orders(channel, game):
    await channel.start(game=game)
    member = (channel.ana, channel.ben)[min((await channel.match()).decisions)]
    assert await check_lines(channel, member, 2)


async def test_track_with_its_long_notes(channel):
    players = (channel.ana, channel.ben, channel.cy, channel.member("Di"))
    await channel.bring(cut_at(own_1858("four-auction"), lambda state: state.asked == Asked.TRACK), players)
    assert await check_lines(channel, players[(await channel.match()).position.awaited], 3)


@pytest.mark.parametrize(
    ("command", "typed"), [("move", "bid M&A "), ("try", "bid M&A "), ("orders", "pass; bid P&L ")]
)
async def test_a_label_with_a_note_is_acted_on(channel, command, typed):
    await channel.start(players=(channel.ana, channel.ben, channel.cy), game="1858")
    label, value = (await offered(channel, channel.ana, command, "text", typed))[0]
    answer = await channel.slash(channel.ana, command, text=f"{value} ‹cost: P5; then more›")
    assert label.startswith(value) and value.split()[-1] in answer.content
    assert not any(refusal in answer.content for refusal in ("I know no", "I read", "Nothing was", "No order"))


@pytest.mark.parametrize("size", [20, 85, 95, 100])
async def test_a_label_that_is_cut_keeps_its_whole_move(channel, size):
    await channel.start()
    label = labels.fitted(f"{'x' * size} ‹{'🚂 note' * 30}›", "x" * size)
    assert length(label) <= 100 and labels.typed_line(await channel.match(), label).strip() == "x" * size
