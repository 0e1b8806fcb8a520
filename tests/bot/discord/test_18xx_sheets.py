"""The stock sheet, the earnings, the warnings and the operating turn's map, through the real bot."""

import re

import pytest

from games.rail.dangers import looming_dumps
from games.rail.eighteenxx.importing import Import
from games.rail.state import Asked
from games.rail.titles.registry import TITLES
from tests.bot.discord.test_18xx_titles import members
from tests.support import family_records, reference
from tests.support.channel import labels

both_titles = pytest.mark.parametrize("title", ["1858", "1830"])


async def bring_until(channel, shared, title, reached):
    """Import a real game up to the first position that fits, and return its players and that position."""
    if title == "1858":
        stored = reference.record_file(shared, "real/real-2")
    else:
        stored = family_records.record_file(shared, f"{title}/real/real-2")
    game = Import(TITLES[title], stored)
    last = next(action for action in game.play() if reached(game.state))
    players = members(channel, game.state.players)
    actions = [action for action in stored["actions"] if action["id"] <= last]
    await channel.bring(stored | {"actions": actions, "result": {}}, players)
    return players, (await channel.match()).position


async def as_text(channel, **options):
    board = await channel.slash(channel.ana, "board", **options)
    answer = await channel.tap(channel.ana, board, "As text")
    return "\n".join(message.content for message in (answer, *channel.followups))


@both_titles
async def test_a_stock_turn_has_its_figures_its_warning_and_the_earnings_so_far(channel, shared, title):
    def at_risk(state):
        return state.cycle > 3 and state.asked == Asked.STOCK and looming_dumps(state, state.awaited)

    players, state = await bring_until(channel, shared, title, at_risk)
    symbol, _ = looming_dumps(state, state.awaited)[0]
    panel = await channel.panel(players[state.awaited])
    assert f"can dump {symbol} on you; it has" in panel.content and "% of" not in panel.content
    sheet = await as_text(channel, show="companies")
    assert all(words in sheet for words in ("liquidity", "yield", "Next train:", f"{symbol} on "))

    for word in ("earnings", "revenue", "spreadsheet"):
        earnings = await as_text(channel, show=word)
        latest = re.findall(r"OR \d\.\d: .*", earnings)[-1]
        assert latest.startswith(f"OR {state.cycle - 1}.{state.set_length}") and "OR 2.1: " in earnings
    for company in state.companies.values():
        assert company.earned is None or f"{company.symbol} {company.earned}" in latest
    earlier = await as_text(channel, show="earnings", at="SR 3")
    assert "OR 2.1: " in earlier and "OR 3.1: " not in earlier


@both_titles
async def test_a_table_can_switch_the_warnings_off(channel, title):
    await channel.start(players=members(channel, 3), game=title, options="warnings=off")
    match = await channel.match()
    assert not match.position.warns and not match.position.options


async def test_the_host_can_switch_the_warnings_during_the_game_and_no_undo_switches_them_back(channel):
    async def options(member, **setting):
        return await channel.slash(member, "game options", **setting)

    await channel.start(game="1830")
    await channel.say(channel.ana, "buy SV")
    assert "warnings=on" in (await options(channel.ben)).content
    assert "Only the host, Ana" in (await options(channel.ben, setting="warnings=off")).content
    assert "only warnings can be changed" in (await options(channel.ana, setting="warnings=off, runs=best")).content
    assert (await channel.match()).position.warns
    await channel.pick(channel.ana, await options(channel.ana), "Warnings: off")
    await channel.sweep()
    assert channel.said("set warnings=off")
    await channel.slash(channel.ana, "undo")
    match = await channel.match()
    assert (match.position.warns, match.position.owners, match.row.options["warnings"]) == (False, {}, "off")
    await options(channel.ana, setting="warnings on")
    assert (await channel.match()).position.warns


@both_titles
@pytest.mark.pictures
async def test_an_operating_turn_shows_the_companys_reach_and_the_whole_map_is_one_tap_away(channel, shared, title):
    def building(state):
        return state.cycle > 2 and state.asked == Asked.TRACK and state.actor in state.companies and not state.queue

    players, state = await bring_until(channel, shared, title, building)
    (shown,) = channel.turn_message.attachments
    assert f"The part of the map that {state.actor} can reach." in shown.description
    assert "last moved: " in shown.description or "Last built: " in shown.description
    whole = await channel.tap(players[0], channel.turn_message, "Board")
    assert whole.attachments[0].description.startswith(f"The map of {title}") and "Earnings" in labels(whole)
