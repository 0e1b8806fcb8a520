"""After a game: its last message, a rematch, and its log, boards and statistics."""

import json
from io import BytesIO

import discord
import pytest
from PIL import Image

from harness.records import own_1858
from tests.support.certain_defeats import CERTAIN_DEFEATS
from tests.support.channel import labels
from tests.support.iberia import Scenario, player


async def lose(channel, **table):
    """Play a game of Iberia to its end, and return its number."""
    await channel.start(CERTAIN_DEFEATS["one token"](), **table)
    await channel.say(channel.ana, "end anyway")
    match = await channel.match()
    assert match.result
    return str(match.id)


async def score_1858(channel, admin):
    """Ana takes 3 hours to bid, and Ben a day to drop out, which leaves her the richer when the game is scored."""
    await channel.start(game="1858")
    await channel.wait(hours=3)
    await channel.say(channel.ana, "bid P&L 90")
    await channel.wait(days=1)
    await channel.say(channel.ben, "pass")
    await channel.rule(admin, "end", how="score")
    assert (await channel.match()).result.summary.startswith("Ana wins")


@pytest.fixture
async def imported(channel):
    await channel.slash(channel.ana, "game import", file=("game.json", json.dumps(own_1858("two-auction")).encode()))
    return await channel.match()


def numbered(page):
    return [line for line in page.content.splitlines() if line.startswith("`")]


async def test_the_last_message_leads_with_the_result_and_its_rematch_seats_the_same_players(channel):
    await lose(channel, options="difficulty=heroic")
    last, game = channel.last, await channel.match()
    result, cures, *_ = last.content.splitlines()
    assert result == f"**{game.result.summary}**" and cures == "Researched 0 of 4."
    assert channel.pinged == {channel.ana.id, channel.ben.id}

    assert "no seat" in (await channel.tap(channel.cy, last, "Rematch")).content
    await channel.tap(channel.ben, last, "Rematch")
    lobby = await channel.match()
    assert (lobby.names, lobby.host_name, lobby.row.options["difficulty"]) == (["Ana", "Ben"], "Ben", "heroic")
    assert channel.pinged == {channel.ana.id}
    await channel.tap(channel.ana, last, "Rematch")
    assert (await channel.match()).row == lobby.row

    await channel.slash(channel.ben, "game cancel")
    await channel.tap(channel.ben, last, "Rematch")
    assert (await channel.match()).names == ["Ben"], "nobody is seated a second time without being asked"


async def test_a_finished_game_outlasts_a_lobby_and_is_found_by_its_number_after_the_next_begins(channel):
    first = await lose(channel)
    await channel.slash(channel.cy, "game new", game="1858")
    for _ in ("while the lobby is open", "once it is cancelled"):
        assert "The game is lost" in (await channel.slash(channel.cy, "log")).content
        assert "The game is lost" in (await channel.slash(channel.cy, "board")).content
        assert (await channel.slash(channel.cy, "game export")).attachments[0].filename == f"iberia-{first}.json"
        await channel.slash(channel.cy, "game cancel")
    await channel.start(game="1858")
    await channel.restart()
    assert "The game is lost" not in (await channel.slash(channel.cy, "log")).content
    for place in (channel, channel.beside()):
        assert "The game is lost" in (await place.slash(channel.cy, "log", game=first)).content
        board = await place.slash(channel.cy, "board", game=f"#{first}")
        assert "Lost on turn" in (await place.tap(channel.cy, board, "As text")).content
        assert (await place.slash(channel.cy, "game export", game=first)).attachments


async def test_a_game_in_a_hidden_channel_is_shown_to_no_outsider(channel):
    first = await lose(channel)
    here = channel.env.bot.get_channel(channel.here.id)
    await here.set_permissions(here.guild.me, view_channel=True)
    await here.set_permissions(here.guild.default_role, overwrite=discord.PermissionOverwrite(view_channel=False))
    await channel.env.settle()
    lounge = channel.beside()
    for command in ("log", "board", "timelapse", "game export"):
        answer = await lounge.slash(channel.cy, command, game=first)
        assert f"I have no game {first}" in answer.content and not answer.attachments
    assert await channel.cy.autocomplete(lounge.here, "log", "game", "") == []
    assert "The game is lost" in (await lounge.slash(channel.ben, "log", game=first)).content


async def test_a_long_log_is_read_by_round_player_and_company_and_downloaded(channel, imported):
    ana, name = channel.ana, imported.names[1]
    assert "took it for good" in channel.last.content and "1) " in channel.last.content
    page = await channel.slash(ana, "log", round="or2.1")
    assert page.content.startswith("**OR 2.1**\n-# <t:") and not channel.followups
    first, last = numbered(page)[0], numbered(page)[-1]
    page = await channel.tap(ana, page, "Later")
    assert first not in page.content and last not in page.content
    assert numbered(await channel.tap(ana, page, "Earlier"))[-1] == last

    assert all(name in line for line in numbered(await channel.slash(ana, "log", player=name)))
    page = await channel.pick(ana, await channel.tap(ana, await channel.slash(ana, "log"), "Find…"), "MZA")
    page = await channel.tap(ana, page, "Earlier")
    assert len(numbered(page)) > 5 and [line for line in numbered(page) if "MZA" not in line] == []

    file = (await channel.slash(ana, "log", download=True)).attachments[0]
    text = (await file.read()).decode()
    assert "\nSR 1\n" in text and "\nOR 2.1\n" in text and text.strip().endswith(imported.result.summary)


async def test_any_picture_is_shown_as_it_was_with_buttons_to_step(channel, imported):
    cy = channel.cy
    shown = await channel.slash(cy, "board", show="market", at="OR 2.1")
    then = shown.content
    assert then.startswith("**OR 2.1,**") and "market" in shown.attachments[0].description.lower()
    for label, heading in [("◀ Move", "SR 2"), ("Move ▶", "OR 2.1"), ("Round ▶▶", "OR 2.2"), ("◀◀ Round", "OR 2.1")]:
        shown = await channel.tap(cy, shown, label)
        assert shown.content.startswith(f"**{heading},**") and "market" in shown.attachments[0].description.lower()
    assert shown.content == then
    assert "◀ Move" not in labels(await channel.slash(cy, "board", at="start"))
    assert "Move ▶" not in labels(await channel.tap(cy, await channel.slash(cy, "board"), "History"))


async def test_an_earlier_board_hides_what_only_one_player_had_seen(channel):
    await channel.start(Scenario(player(role="scientist"), draw="huesca teruel jaen", infection_discards=[]))
    await channel.say(channel.ana, "peek")
    number = str(await channel.entries())
    await channel.say(channel.ana, "order teruel huesca jaen")
    for member in (channel.ana, channel.ben):
        shown = await channel.slash(member, "board", at=number, text=True)
        assert "Madrid" in shown.content and "Huesca" not in shown.content


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("board at 99", "no move 99"),
        ("board at 2", "was undone"),
        ("board at OR 2.1", "no round called"),
        ("board at", 'Something must follow "at"'),
        ("board game last", "not a game's number"),
        ("log game 99999999999999", "I have no game"),
        ("log by Zed", "I know no player"),
        ("log company MZA", "No company"),
        ("log not Ana", "is no round, player or company"),
        ("log by Ana by Ben", "twice"),
        ("log before soon", "not a move's number"),
        ("log by Ben", "no such moves"),
        ("log ²", "log"),
    ],
)
async def test_what_cannot_be_shown_is_explained(channel, typed, said):
    await channel.start(Scenario(player("madrid"), cubes={"madrid": 3}))
    await channel.say(channel.ana, "treat")
    await channel.slash(channel.ana, "undo")
    assert said in (await channel.say(channel.ana, typed)).content


@pytest.mark.pictures
async def test_the_time_lapse_is_an_animation_from_the_start_to_the_end(channel):
    await channel.start(game="1858")
    assert "Nobody has moved yet" in (await channel.slash(channel.cy, "timelapse")).content
    await channel.say(channel.ana, "bid P&L 90")
    await channel.rule(channel.admin(), "end", how="score")
    file = (await channel.tap(channel.cy, channel.turn_message, "Time-lapse")).attachments[0]
    assert file.filename.endswith(".gif") and Image.open(BytesIO(await file.read())).n_frames == 3


async def test_statistics_count_wins_and_times_and_follow_a_rewind(channel):
    admin = channel.admin()
    await score_1858(channel, admin)
    page = (await channel.slash(channel.cy, "stats", member=channel.ben)).content
    assert "Iberia**: 0 wins in 1 game, usually moves in 24 hours." in page
    assert "`1` Ana: 1 win in 1 game, usually moves in 3 hours.\n`2` Ben" in page
    elsewhere = channel.beside(guild=channel.env.create_guild())
    assert "1 game" not in (await elsewhere.slash(elsewhere.guild.add_member(channel.ana.user), "stats")).content

    await channel.rule(admin, "rewind", before=2)
    assert "1 game" not in (await channel.slash(channel.ana, "stats")).content


async def test_imported_abandoned_solo_and_void_games_are_kept_apart(channel, imported):
    admin = channel.admin()
    await lose(channel, players=[channel.ana, channel.ana])
    await channel.start()
    await channel.rule(admin, "end", how="abandon")
    await channel.start(game="legacy")
    await channel.rule(admin, "end", how="abandon")
    await channel.rule(admin, "end", how="void")
    assert (await channel.slash(channel.ana, "stats")).content.splitlines()[1:] == [
        "No game with other people has been played to its end yet.",
        "Kept apart, solo: 1 game of Pandemic Iberia (0 won).",
        "Kept apart, imported: 1 game of 1858: The Railways of Iberia.",
        "Kept apart, abandoned: 1 game of Pandemic Iberia.",
        "Kept apart, void: 1 game of Pandemic Legacy.",
    ]


async def test_statistics_can_be_hidden_exported_and_erased(channel):
    await score_1858(channel, channel.admin())
    own = await channel.tap(channel.ana, await channel.slash(channel.ana, "stats"), "Hide mine from others")
    assert "1 win in 1 game" in own.content
    seen = (await channel.slash(channel.ben, "stats", member=channel.ana)).content
    assert "chosen to hide" in seen and "1 win" not in seen and "`1` Ben" in seen
    data = json.loads(await (await channel.say(channel.ana, "export my data")).attachments[0].read())
    assert data["statistics_hidden"] and [one["won"] for one in data["results"]] == [True]
    await channel.tap(channel.ana, own, "Show mine to others")
    assert "`1` Ana" in (await channel.slash(channel.ben, "stats")).content

    await channel.tap(channel.ana, await channel.say(channel.ana, "erase my data"), "Yes, erase my data")
    page = (await channel.slash(channel.ben, "stats")).content
    assert "Ana" not in page and "`1` Ben: 0 wins in 1 game" in page
    async with channel.referee.database.reading() as session:
        assert await session.rows("SELECT name FROM results UNION ALL SELECT name FROM totals") == [("Ben",)] * 2
