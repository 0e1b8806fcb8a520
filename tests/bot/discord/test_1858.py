"""1858 through the real bot."""

import json
from random import Random

import pytest

from bot.discord.views.widgets import CustomId
from games import game_file
from games.rail.state import Asked, Stage
from harness.records import dealing, own_1858
from storage.games import Status
from tests.support.channel import controls, labels
from tests.support.rail import cut_at
from tests.support.reference import REAL, record_file


def four(channel):
    return channel.ana, channel.ben, channel.cy, channel.member("Dev")


def numbered(message, number):
    return next(label for label in labels(message) if label.startswith(f"{number} · "))


async def joined_at(channel, reached):
    """The players, and whoever is awaited."""
    players = four(channel)
    await channel.bring(cut_at(own_1858("four-auction"), reached), players)
    return players, players[(await channel.match()).position.awaited]


async def test_a_real_game_is_typed_from_start_to_finish(channel, shared):
    stored = record_file(shared, REAL[1])
    (record, position), players = game_file.checked(stored), four(channel)
    channel.referee.randomness = dealing(record)
    await channel.start(players=players, game="1858", options=record.options["opening"])
    while (match := await channel.match()).status == Status.PLAYING:
        step = record.steps[match.row.entries]
        answer = await channel.say(players[step.seat], f"{step.move} confirm")
        assert await channel.entries() > match.row.entries, answer.content
    assert match.position == position
    assert "wins with P7433" in channel.last.content
    (exported,) = (await channel.slash(channel.ben, "game export")).attachments
    assert game_file.checked(json.loads(await exported.read()))[1] == position


async def test_a_stock_round_and_both_operating_rounds_are_played_by_taps_alone(channel):
    players, _ = await joined_at(channel, lambda state: state.stage == Stage.STOCK and state.phase >= 3)
    cycle, kinds, source = (await channel.match()).position.cycle, set(), Random(1)
    while (state := (await channel.match()).position).cycle == cycle:
        member, before = players[state.awaited], await channel.entries()
        assert channel.pinged == {member.id}
        panel = await channel.panel(member)
        while await channel.entries() == before:
            assert panel.attachments
            ways = [
                control for control in controls(panel) if CustomId.read(control["custom_id"]).action in ("play", "pick")
            ]
            way = ways[0] if source.random() < 0.5 else source.choice(ways)
            if "options" in way:
                panel = await channel.pick(
                    member, panel, custom_id=way["custom_id"], value=source.choice(way["options"])["value"]
                )
            else:
                panel = await channel.tap(member, panel, custom_id=way["custom_id"])
        kinds.add(state.asked)
    assert kinds >= {Asked.STOCK, Asked.TRACK, Asked.STATION, Asked.RUN, Asked.DIVIDEND, Asked.TRAINS}
    (exported,) = (await channel.slash(channel.ben, "game export")).attachments
    assert game_file.checked(json.loads(await exported.read()))[1].cash == state.cash


def building(state):
    return (
        state.asked == Asked.TRACK and state.phase > 2 and state.actor in state.companies and state.operating.cash > 99
    )


@pytest.mark.pictures
async def test_a_tile_is_laid_in_three_taps_each_with_its_own_picture(channel):
    _, member = await joined_at(channel, building)
    before = await channel.match()
    assert f"{before.position.actor} has P{before.position.operating.cash}" in channel.last.content
    hexes = await channel.tap(member, channel.last, "Lay track")
    shown = [channel.last.attachments[0].filename, hexes.attachments[0].filename]
    tiles = await channel.tap(member, hexes, numbered(hexes, 2))
    assert (labels(tiles)[0][:4], "Which tile" in tiles.content) == ("1 · ", True)
    assert len({*shown, tiles.attachments[0].filename}) == 3
    await channel.restart()
    await channel.tap(member, tiles, labels(tiles)[0])
    assert (await channel.match()).position.tiles != before.position.tiles


async def test_the_numbers_can_be_typed_for_that_position_only(channel):
    _, member = await joined_at(channel, building)
    before = await channel.entries()
    hex_label = numbered(await channel.say(member, "lay"), 2).removeprefix("2 · ")
    await channel.restart()
    assert f"Which tile in {hex_label}" in (await channel.say(member, "2")).content
    assert hex_label in (await channel.say(member, "1")).content
    played = await channel.entries()
    assert "earlier position" in (await channel.say(member, "1")).content
    assert before < played == await channel.entries()


async def test_the_run_and_the_dividend_take_one_tap_each(channel):
    players, member = await joined_at(channel, lambda state: state.asked == Asked.RUN)
    other = next(player for player in players if player is not member)
    (run_best,) = (label for label in labels(channel.last) if label.startswith("Run best · P"))
    assert "not waiting for you" in (await channel.tap(other, channel.last, run_best)).content
    await channel.tap(member, channel.last, run_best)
    assert "Pay half: price" in channel.last.content
    (withhold,) = (label for label in labels(channel.last) if label == "Withhold (TBF closes)")
    assert "withheld" in (await channel.tap(member, channel.last, withhold)).content


@pytest.mark.pictures
async def test_board_shows_any_picture_and_its_text(channel):
    await joined_at(channel, building)
    board = await channel.slash(channel.cy, "board")
    seen = {await board.attachments[0].read()}
    for label in ("Market", "Companies", "Trains", "Tiles", "Wealth"):
        board = await channel.tap(channel.cy, board, label)
        seen.add(await board.attachments[0].read())
    assert len(seen) == 6
    zoom = await channel.slash(channel.cy, "board", show="seville")
    assert "Sevilla" in (await channel.tap(channel.cy, zoom, "As text")).content
    assert "Did you mean" in (await channel.slash(channel.cy, "board", show="markit")).content


async def test_a_finished_game_is_imported_without_a_lobby_and_a_bad_file_is_refused(channel):
    stored = own_1858("two-auction")
    answer = await channel.slash(
        channel.ana, "game import", file=("x.json", json.dumps(stored | {"title": "1846"}).encode())
    )
    assert ('a game of "1846"' in answer.content, channel.public) == (True, [])
    stored["players"][0]["name"] = "@everyone **hi**"
    answer = await channel.slash(channel.ana, "game import", file=("x.json", json.dumps(stored).encode()))
    assert f"P{max(stored['result'].values())}" in answer.content
    assert "wins with" in channel.last.content
    assert "@everyone" not in answer.content + channel.last.content


async def test_the_rules_of_1858_can_be_read_before_any_game(channel):
    page = await channel.slash(channel.ana, "rules", topic="1858")
    assert "private railways" in page.content
    assert "ten times" in (await channel.pick(channel.ana, page, "Dividends")).content
