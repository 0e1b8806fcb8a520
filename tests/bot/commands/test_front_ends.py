"""The same commands give the same answers in Discord, by mail and at the terminal."""

import io
import sys
from dataclasses import replace

import pytest

from bot.commands.registry import SHARED, Command, When
from bot.commands.reply import Reply, Suggestion
from bot.discord.views.widgets import custom_id
from bot.terminal.repl import Terminal
from bot.terminal.setup import seated
from games.interface import seat_word
from tests.support.certain_defeats import CERTAIN_DEFEATS
from tests.support.channel import labels
from tests.support.iberia import IBERIA, Scenario, player
from tests.support.mail_players import Post
from tests.support.running_games import set_position

# In order, by Ana: what is typed, the slash command and its options, what the answer says, and what it does not.
SCRIPT = [
    ("note go north", "note", {"text": "go north"}, ["go north"], []),
    ("note plan: cure red", "note", {"text": "plan: cure red"}, ["go north", "plan: cure red"], []),
    ("note delete 1", "note", {"text": "delete 1"}, ["cure red"], ["go north", "delete 1"]),
    ("note delete 7", "note", {"text": "delete 7"}, ["You have no note 7"], []),
    ("notes", "note", {}, ["Your notes", "cure red"], ["delete 7"]),
    ("note 👍", "note", {"text": "👍"}, ["👍"], []),
    ("orders list", "orders", {"text": "list"}, ["You have no standing orders"], ["Refused"]),
    ("me zone=Madrid", "me", {"zone": "Madrid"}, ["Saved", "Europe/Madrid"], []),
    ("try treat", "try", {"text": "treat"}, ["Only a try, for Ana", "removed 1 red"], []),
    ("log", "log", {}, [], ["removed 1 red"]),
    ("treat", "move", {"text": "treat"}, ["Ana removed 1 red"], []),
    ("log", "log", {}, ["Ana removed 1 red"], []),
    ("log by Ben", "log", {"player": "Ben"}, ["no such moves"], ["removed 1 red"]),
    ("log turn 1 download", "log", {"round": "turn 1", "download": True}, ["as text"], []),
    ("board at 1", "board", {"at": "1"}, ["just after this move", "The diseases start"], []),
    ("time-lapse", "timelapse", {}, ["from the start to Turn 1"], []),
    ("stats", "stats", {}, ["Ana's games", "No game with other people"], []),
    ("take that back", "move", {"text": "take that back"}, ["Undone: Ana removed"], []),
    ("rules purify", "rules", {"topic": "purify"}, ["Purify"], []),
    ("odds", "odds", {}, ["%"], []),
    ("help", "help", {}, ["hint", "odds", "undo"], ["calendar"]),
    ("say good luck", "say", {"text": "good luck"}, ["Passed on to the table: good luck"], []),
    ("pace remind=6h", "game pace", {"setting": "remind=6h"}, ["6 hours"], []),
    ("options", "game options", {}, ["difficulty="], []),
    ("options difficulty=heroic", "game options", {"setting": "difficulty=heroic"}, ["no option can be"], []),
    ("export", "game export", {}, ["played to the end"], []),
    ("seat resign", "game seat", {"action": "resign"}, ["lose the seat for good"], ["the table has been told"]),
    ("vote pause", "game vote", {"motion": "pause"}, ["Still to vote: Ben"], []),
]


def scenario():
    return Scenario(player("madrid", "toledo soria"), player("gijon", "jaen"), cubes={"madrid": 3})


def check(row, answer):
    typed, _, _, said, unsaid = row
    assert [text for text in said if text not in answer] == [], f"{typed}: {answer}"
    assert [text for text in unsaid if text in answer] == [], f"{typed}: {answer}"


async def at_terminal(referee, match, line, monkeypatch, capsys):
    """What the terminal prints for one line, without the status that it starts with."""
    printed = []
    for piped in ("", line):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped.encode())))
        await Terminal(referee, await referee.match(match.id), None).play()
        printed.append(capsys.readouterr().out)
    return printed[1].removeprefix(printed[0])


async def test_in_discord(channel):
    await channel.start(scenario())
    for row in SCRIPT:
        check(row, (await channel.slash(channel.ana, row[1], **row[2])).content)


async def test_at_the_terminal(referee, monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    match = await seated(referee, IBERIA, ["Ana", "Ben"], {})
    await set_position(referee, match.id, scenario())
    for row in SCRIPT:
        check(row, await at_terminal(referee, match, row[0], monkeypatch, capsys))


class TestByMail:
    @pytest.fixture
    def settings(self, settings, mail_servers):
        return replace(settings, mail=replace(mail_servers.settings, per_day=10_000, per_sender_per_hour=10_000))

    async def test_by_mail(self, mail_servers, referee):
        post = await Post(mail_servers, referee).start(scenario())
        for row in SCRIPT:
            check(row, (await post.ana.reply(row[0])).text)


async def test_help_mentions_only_what_applies_to_the_game(channel):
    assert "/undo" not in (await channel.slash(channel.ana, "help")).content
    await channel.start(game="1858")
    page = (await channel.slash(channel.ana, "help")).content
    assert "/orders" in page and not channel.followups
    assert "/game vote" in page and len(page) < 1500  # a message holds 2,000, and there must be room for more commands
    assert [name for name in ("/hint", "/odds", "/campaign", "/game start") if name in page] == []


async def test_a_new_commands_suggestions_are_buttons_with_no_discord_code(channel, monkeypatch):
    async def echo(context, words):
        await context.match()
        again = Suggestion("Again", "echo", f"#{words}|" + "x" * 100)  # too long for an id, and full of its marks
        return Reply().say(f"Heard {words}").suggest(again)

    monkeypatch.setitem(SHARED._commands, "echo", Command("echo", echo))
    await channel.start(scenario())
    page = await channel.tap(channel.ana, await channel.post_button(custom_id("run", 0, "echo", "a|b").id), "Copy")
    assert (page.content, labels(page)) == (r"Heard a\|b", ["Again"])
    assert (await channel.tap(channel.ana, page, "Again")).content == r"Heard \#a\|b\|" + "x" * 100


@pytest.mark.parametrize(
    ("released_id", "said"),
    [
        ("t1|log|1|", "`1`"),
        ("t1|me|0|away=off", "These hold in all your games"),
        ("t1|erase|0|", "cannot be undone"),
        ("t1|mydata|0", "all that I keep"),
        (f"t1|myseat|1|offer|{seat_word(0)}|", "the table has been told"),
        ("t1|motion|1|pause|", "Still to vote"),
        ("t1|snooze|1|14400", "I will remind you"),
        ("t1|rules|1", "How to play"),
        ("t1|text|1|", "Madrid"),
        ("t1|cancel|1", "already"),
        ("t1|undo|1|x", "I don't know that button"),
        ("t1|undo|1", "I don't know that button"),
        ("t1|run|1|gone|", "I don't know that button"),
    ],
)
async def test_a_released_button_still_works_and_a_malformed_one_is_refused(channel, released_id, said):
    await channel.start(scenario())
    assert said in (await channel.tap(channel.ana, await channel.post_button(released_id), "Copy")).content


def test_every_declaration_fits_discord_and_is_found_by_each_of_its_names():
    for command in SHARED:
        assert len(command.help) <= 100
        words = "1" if command.name == "accept" else ""
        for name in command.names:
            assert SHARED.read(f"{name.upper()} {words}", When.ALWAYS) == (command, words)


async def test_a_try_that_is_certain_to_lose_warns_and_can_be_played_anyway(channel):
    await channel.start(CERTAIN_DEFEATS["one token"]())
    tried = await channel.slash(channel.ana, "try", text="end")
    assert "is certain to lose the game" in tried.content
    await channel.tap(channel.ana, tried, "Play it anyway (no undo)")
    assert (await channel.match()).result


async def test_a_typed_try_that_is_certain_to_lose_suggests_the_move_that_goes_ahead(referee, monkeypatch, capsys):
    match = await seated(referee, IBERIA, ["Ana", "Ben"], {})
    await set_position(referee, match.id, CERTAIN_DEFEATS["one token"]())
    printed = await at_terminal(referee, match, "try end", monkeypatch, capsys)
    assert "is certain to lose the game" in printed and '"Ana: end anyway"' in printed
