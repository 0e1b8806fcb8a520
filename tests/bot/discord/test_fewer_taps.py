"""How many taps the commonest 18xx moves take, counted from the ping, and the best lays and stations at one tap."""

import re

import pytest

from bot.referee.core import jobs
from games.rail import best_run
from games.rail.eighteenxx.importing import Import
from games.rail.notation.offers import lowest_bids
from games.rail.notation.shortlist import shortlist
from games.rail.state import Asked, Stage
from games.rail.steps.waterfall import bids_on
from games.registry import GAMES
from harness.records import own_1858, own_rail_game
from tests.games.rail.g1858.test_notation import operating
from tests.support.channel import controls, labels
from tests.support.rail import made_to_order
from tests.support.rail_typing import auction, operating_1830, stock_1830


async def seated(channel, state):
    """Post a turn message for a position, and return whoever it awaits."""
    players = (channel.ana, channel.ben, channel.cy, *map(channel.member, ("Dev", "Eve", "Flo")))[: state.players]
    await channel.start(players=players, game=state.title.name)
    async with channel.referee.updating((await channel.match()).id) as update:
        update.amend(position=update.match.game.to_json(state))
        update.restart_clocks = True
    await channel.sweep()
    return players[state.awaited]


async def position(channel):
    return (await channel.match()).position


async def taps(channel, member, *beginnings):
    """Choose what begins with each of these, from the turn message on. A select menu counts twice: open, then pick."""
    message, count = channel.turn_message, 0
    for start in beginnings:
        control, option = next(
            (control, option)
            for control in controls(message)
            for option in control.get("options", [control])
            if option["label"].startswith(start)
        )
        if option is control:
            message = await channel.tap(member, message, custom_id=control["custom_id"])
        else:
            message = await channel.pick(member, message, custom_id=control["custom_id"], value=option["value"])
        count += 1 if option is control else 2
    return count


def operating_1858():
    return operating().state


def stock_1858(phase=2):
    privates = {"P&L": 0, "M&A": 0, "C&S": 0, "B&M": 1} if phase == 2 else {}
    return made_to_order(Stage.STOCK, phase, privates=privates, MZA=(100, 300, (2, 1, 0), "H11", "")).state


RUNNING = pytest.mark.parametrize("made", [operating_1858, lambda: operating_1830().state], ids=["1858", "1830"])


@RUNNING
async def test_a_turn_that_only_runs_pays_and_ends_takes_one_tap(channel, made):
    before = made()
    member, money, revenue = await seated(channel, before), before.title.money, best_run.search(before).revenue
    (label,) = (label for label in labels(channel.turn_message) if label.startswith(f"Run {money(revenue)}, pay, end"))
    assert {"Lay track", "No track"} < set(labels(channel.turn_message))
    assert all(step in label.partition("skips")[2] for step in ("track", "trains"))
    message, other = channel.turn_message, channel.cy
    assert "not waiting for you" in (await channel.tap(other, message, label)).content
    await channel.restart()
    assert await taps(channel, member, label) == 1
    after = await position(channel)
    assert after.turn.number > before.turn.number and after.tiles == before.tiles
    assert sum(route.revenue for route in after.last_runs[before.actor]) == revenue
    assert after.cash[before.awaited] > before.cash[before.awaited]
    played = await channel.entries()
    copy = await channel.post_button(next(one["custom_id"] for one in controls(message) if one["label"] == label))
    assert "nothing was played" in (await channel.tap(member, copy, "Copy")).content
    assert await channel.entries() == played


@RUNNING
async def test_public_buttons_show_their_figures(channel, made):
    state = made()
    member, revenue = await seated(channel, state), best_run.search(state).revenue
    while (await position(channel)).asked != Asked.RUN:
        await taps(channel, member, "No ")
    assert f"Run best · {state.title.money(revenue)}" in labels(channel.turn_message)
    await taps(channel, member, "Run best")
    assert any(label.startswith("Pay in full") and label.endswith("a share") for label in labels(channel.turn_message))


async def test_an_auction_is_opened_at_the_minimum_in_three_taps(channel):
    await channel.start(game="1858")
    state = await position(channel)
    assert await taps(channel, channel.ana, "Auction at the minimum", "M&V") <= 3
    assert (await position(channel)).turn.auction.bid == lowest_bids(state)["M&V"]


async def test_the_minimum_is_bid_in_the_opening_auction_in_three_taps(channel):
    state = auction().state
    assert await taps(channel, await seated(channel, state), "Bid the minimum", "CA") <= 3
    assert [bid.price for bid in bids_on(await position(channel), "CA")] == [165]


@pytest.mark.parametrize(
    ("made", "way", "company"),
    [
        (stock_1858, ("Start a company", "RP", "C&S (you pay P100)", "2 · "), "RP"),
        (lambda: stock_1858(5), ("Start A", "P100", "2 · "), "A"),
        (lambda: stock_1830().state, ("Start a company", "ERIE", "$76"), "ERIE"),
    ],
)
async def test_a_company_is_started_with_its_home_station_in_four_taps(channel, made, way, company):
    state = made()
    assert await taps(channel, await seated(channel, state), *way) <= 4
    started = (await position(channel)).companies[company]
    assert started.director == state.awaited
    assert started.stations or state.title.companies[company].home


@pytest.mark.parametrize(
    ("made", "way", "company"),
    [
        (stock_1858, ("Buy MZA · P100",), "MZA"),
        (lambda: stock_1830().state, ("Buy PRR… · $67 or $", "Bank pool"), "PRR"),
    ],
)
async def test_another_share_of_a_company_takes_two_taps_with_its_price_on_the_button(channel, made, way, company):
    state = made()
    member = await seated(channel, state)
    assert {"Buy a share", "Pass"} < set(labels(channel.turn_message))
    assert await taps(channel, member, *way) <= 2
    assert (await position(channel)).shares_of(company).held[0] == state.shares_of(company).held[0] + 1


def building(name, asked):
    """Return the first position of a recorded game in which some tile or station would add to a run."""
    stored = own_1858("four-auction") if name == "1858" else own_rail_game("1830-bank")
    game = Import(GAMES[name].rules, stored)
    for _ in game.play():
        state = game.state
        ready = state.asked == asked and state.actor in state.companies and state.operating.trains
        if ready and shortlist(state).choices:
            return state
    raise AssertionError(f"nothing gains at {asked}")


@pytest.mark.parametrize("name", ["1858", "1830"])
@pytest.mark.parametrize(("asked", "opening"), [(Asked.TRACK, "Lay track"), (Asked.STATION, "Place a station")])
async def test_the_best_lay_or_station_leads_and_takes_one_tap(channel, name, asked, opening):
    before = building(name, asked)
    member = await seated(channel, before)
    panel = await channel.tap(member, channel.turn_message, opening)
    assert f"add most to {before.actor}'s best run" in panel.content and "partial" not in panel.content
    assert any(label.startswith("1 · ") for label in labels(panel)) or "options" in str(controls(panel))
    gain = int(re.search(r"run \+(\d+)", first := labels(panel)[0])[1])
    await channel.tap(member, panel, first)
    after = await position(channel)
    assert best_run.search(after).revenue == best_run.search(before).revenue + gain


async def test_track_can_still_be_laid_when_the_bot_is_too_busy_to_rank_it(channel, monkeypatch):
    member = await seated(channel, operating_1858())
    monkeypatch.setattr(jobs, "MOST_ANALYSES", 0)
    panel = await channel.tap(member, channel.turn_message, "Lay track")
    assert "too busy" in panel.content and labels(panel)[0].startswith("1 · ")


@pytest.mark.parametrize("command", ["sandbox", "try"])
async def test_a_private_copy_has_the_same_best_lays_and_they_are_played_only_there(channel, command):
    before = building("1830", Asked.TRACK)
    member, best = await seated(channel, before), shortlist(before).choices
    entries, screen = await channel.entries(), await channel.slash(member, command, text="lay")
    assert "add most to" in screen.content and labels(screen)[: len(best)] == [one.label for one in best]
    screen = await channel.tap(member, screen, best[0].label)
    assert f"tile {best[0].move.split()[2]}" in screen.content and "Play it" in labels(screen)
    assert await channel.entries() == entries


async def test_the_example_of_an_order_is_one_that_can_be_given_now(channel):
    for number, state in enumerate((auction(moves="buy; buy").state, stock_1830().state, operating_1858())):
        member = await seated(here := channel.beside(f"game-{number}"), state)
        example = re.search("/orders with `(.*)`", (await here.slash(member, "orders")).content)[1]
        assert "Order given" in (await here.slash(member, "orders", text=example)).content
