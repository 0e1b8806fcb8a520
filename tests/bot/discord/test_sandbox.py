"""The sandbox through the real bot."""

import json
from random import Random

import pytest

from bot.discord.views.widgets import CustomId
from bot.referee.core import jobs
from bot.referee.core.caller import Caller
from bot.referee.sandbox import sandbox as limits
from bot.referee.sandbox.service import DAYS_KEPT, MOST_EACH, Sandboxes
from bot.referee.users.privacy import Privacy
from games import game_file
from games.rail.eighteenxx.importing import Import
from games.rail.state import Asked, Stage
from harness.records import own_rail_game
from storage.restore import Reached, invalidate_newer_ids
from tests.support.channel import controls, labels

both_titles = pytest.mark.parametrize("name", ["1858-four-auction", "1830-bank"])


def round_begins(state):
    return state.stage == Stage.OPERATING and state.cycle >= 3 and len(state.queue) >= 2


def in_stock_round(state):
    return state.asked == Asked.STOCK and state.cycle >= 2


def first_stock_round(state):
    """Everybody has money, so nobody's pass is automatic."""
    return state.asked == Asked.STOCK


async def joined_at(channel, name, reached):
    """Import a recorded game as far as a position, and return its players with the awaited one first."""
    stored = own_rail_game(name)
    game = Import(game_file.external_game(stored).rules, stored)
    last = next(action for action in game.play() if reached(game.state))
    stored |= {"actions": [action for action in stored["actions"] if action["id"] <= last], "result": {}}
    players = [channel.member(f"Member{seat}") for seat in range(len(stored["players"]))]
    await channel.bring(stored, players)
    seat = (await channel.match()).position.awaited
    return players[seat:] + players[:seat]


def caller(member):
    return Caller(f"discord:{member.id}", member.name)


async def sandbox_of(channel, member):
    return await Sandboxes(channel.referee, caller(member), await channel.match()).find()


async def position(channel, member):
    return (await sandbox_of(channel, member)).match.position


async def stored_game(channel):
    async with channel.referee.database.reading() as session:
        tables = ("games", "log", "seats", "orders", "seat_data", "turn_clocks", "outbox", "announcements")
        return [await session.rows(f"SELECT * FROM {table}") for table in tables], len(channel.posts)


async def send(channel, member, text):
    return await channel.slash(member, "sandbox", text=text)


@both_titles
async def test_a_spectator_plays_a_whole_operating_round_by_taps_and_changes_nothing(channel, name):
    await joined_at(channel, name, round_begins)
    real, before, source, cy = await channel.match(), await stored_game(channel), Random(2), channel.cy
    page, actors, seats, steps = await channel.tap(cy, await channel.panel(cy), "Sandbox"), set(), set(), set()
    while (state := await position(channel, cy)).round_name == real.stage:
        assert page.attachments and "Nothing here is real" in page.content and "earlier moment" not in page.content
        assert not {"Play it", "Queue it"} & set(labels(page))
        actors, seats, steps = actors | {state.actor}, seats | {state.awaited}, steps | {state.asked}
        ways = [one for one in controls(page) if CustomId.read(one["custom_id"]).action == "sand"]
        way = ways[0] if source.random() < 0.6 else source.choice(ways)
        if "options" in way:
            page = await channel.pick(cy, page, custom_id=way["custom_id"], value=way["options"][0]["value"])
        else:
            page = await channel.tap(cy, page, custom_id=way["custom_id"])
    assert actors >= {real.position.actor, *(one for one in real.position.queue if one in state.companies)}
    assert len(seats) > 1 and steps >= {Asked.TRACK, Asked.RUN}
    for seat, player in enumerate(real.names):
        assert f"{player} {state.title.money(state.wealth(seat))}" in page.content
    assert await stored_game(channel) == before


@both_titles
async def test_routine_rounds_survive_a_restart_and_are_undone_to_the_start(channel, name):
    await joined_at(channel, name, round_begins)
    real, cy, stages = await channel.match(), channel.cy, []
    page = await channel.slash(cy, "sandbox")
    for _ in range(3):
        page = await channel.tap(cy, page, "Routine round")
        stages.append((await position(channel, cy)).round_name)
    assert len({real.stage, *stages}) == 4 and "(+" in page.content
    await channel.restart()
    for _ in range(3):
        page = await channel.tap(cy, page, "Undo")
    assert await position(channel, cy) == real.position
    assert "Undo" not in labels(page) and "(+" not in page.content


@both_titles
async def test_a_typed_line_passes_from_player_to_player_and_runs_nobodys_orders(channel, name):
    _, second, *_ = await joined_at(channel, name, first_stock_round)
    await channel.slash(second, "orders", text="pass")
    before, start = await stored_game(channel), (await channel.match()).position
    assert before[0][3]
    page = await send(channel, channel.cy, "pass")
    after_one = await position(channel, channel.cy)
    assert after_one.awaited == (start.awaited + 1) % start.players and "standing order" not in page.content
    await send(channel, channel.cy, "undo")
    assert "Nothing was played, because of move 2" in (await send(channel, channel.cy, "pass; fly away")).content
    assert await position(channel, channel.cy) == start
    await send(channel, channel.cy, f"pass; {second.name}: pass")
    assert [move.seat for move in (await sandbox_of(channel, channel.cy)).stored.moves] == [
        start.awaited,
        after_one.awaited,
    ]
    assert await stored_game(channel) == before


async def test_moves_meant_for_a_finished_turn_do_not_fall_to_the_next_company(channel):
    await joined_at(channel, "1830-bank", lambda state: round_begins(state) and state.asked == Asked.TRAINS)
    page = await send(channel, channel.cy, "done confirm; done confirm")
    assert "Not played" in page.content and len((await sandbox_of(channel, channel.cy)).stored.moves) == 1


@both_titles
async def test_it_begins_from_an_earlier_board_and_says_when_the_game_has_moved_on(channel, name):
    first, *_ = await joined_at(channel, name, in_stock_round)
    board = await channel.slash(first, "board", at="SR 1")
    page = await channel.tap(first, board, "Sandbox from here")
    assert (await position(channel, first)).round_name == "SR 1" and "moved on" not in page.content
    page = await channel.tap(first, page, "Routine turn")
    assert not {"Play it", "Queue it"} & set(labels(page))
    await channel.say(first, "pass")
    page = await channel.slash(first, "sandbox")
    assert "The real game has moved on" in page.content
    page = await channel.tap(first, page, "Begin again from now")
    assert await position(channel, first) == (await channel.match()).position and "moved on" not in page.content


@both_titles
async def test_own_moves_can_be_played_or_queued_until_the_game_moves_on(channel, name):
    first, second, third, *_ = await joined_at(channel, name, first_stock_round)
    await channel.tap(second, await channel.slash(second, "sandbox"), "Routine until my turn")
    queued = await channel.tap(second, await send(channel, second, "pass"), "Queue it")
    assert "your stock turn" in queued.content
    late = await send(channel, third, "pass; pass; pass")
    await channel.tap(first, await send(channel, first, "pass; pass; pass"), "Play it")
    assert await channel.awaited() == [third.name]
    before = await stored_game(channel)
    assert "has moved on" in (await channel.tap(third, late, "Queue it")).content
    assert await stored_game(channel) == before


async def test_a_number_answers_the_sandboxs_menu_and_never_the_real_games(channel):
    def building(state):
        company = state.companies.get(state.actor)
        return state.asked == Asked.TRACK and state.phase > 2 and company and company.cash > 99

    first, *_ = await joined_at(channel, "1858-four-auction", building)
    await channel.say(first, "lay")
    await channel.say(first, "1")
    entries = await channel.entries()
    await send(channel, first, "lay")
    assert "Which tile" in (await send(channel, first, "1")).content
    await channel.say(first, "1")
    await send(channel, first, "1")
    assert (await sandbox_of(channel, first)).stored.moves[0].words.startswith("lay ")
    assert await channel.entries() == entries


async def test_an_old_button_does_nothing_and_a_closed_sandbox_stays_closed(channel):
    await channel.start(game="1889")
    old = await channel.slash(channel.cy, "sandbox")
    await send(channel, channel.cy, "routine")
    page = await channel.tap(channel.cy, old, "Routine turn")
    assert "earlier moment" in page.content and len((await sandbox_of(channel, channel.cy)).stored.undos) == 1
    more = await channel.tap(channel.cy, await channel.slash(channel.cy, "sandbox"), "More…")
    await channel.tap(channel.cy, await channel.tap(channel.cy, more, "Market"), "Close the sandbox")
    assert "has been closed" in (await channel.tap(channel.cy, page, "Undo")).content
    assert not await sandbox_of(channel, channel.cy)


async def test_a_finished_game_is_played_on_from_an_earlier_round_even_from_another_channel(channel):
    await channel.slash(
        channel.ana, "game import", file=("game.json", json.dumps(own_rail_game("1830-bankrupt")).encode())
    )
    assert "from an earlier move or round" in (await channel.slash(channel.cy, "sandbox")).content
    elsewhere = channel.beside()
    board = await elsewhere.slash(channel.cy, "board", at="SR 1", game="1")
    page = await elsewhere.tap(channel.cy, await elsewhere.tap(channel.cy, board, "Sandbox from here"), "Routine round")
    assert "game 1" in page.content and (await position(channel, channel.cy)).round_name != "SR 1"
    await elsewhere.slash(channel.cy, "sandbox", text="undo", game="1")
    assert (await position(channel, channel.cy)).round_name == "SR 1"


async def test_a_restore_keeps_the_sandbox_but_its_old_button_plays_nothing(channel):
    await channel.start(game="1889")
    page = await send(channel, channel.ana, "pass")
    async with channel.referee.database.transaction() as session:
        await invalidate_newer_ids(session, Reached(0, {}))
    assert "nothing was done" in (await channel.tap(channel.ana, page, "Play it")).content
    assert await channel.awaited() == ["Ana"]
    await channel.tap(channel.ana, await channel.slash(channel.ana, "sandbox"), "Play it")
    assert await channel.awaited() == ["Ben"]


async def test_a_game_with_hidden_cards_has_no_sandbox(channel):
    await channel.start()
    assert "has hidden cards" in (await channel.slash(channel.ana, "sandbox")).content
    assert "Sandbox from here" not in labels(await channel.slash(channel.ana, "board", at="1"))


async def test_it_is_a_costly_job(channel, monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST_DELAY", 0)
    await channel.start(game="1889")
    channel.referee.jobs.charge(caller(channel.cy).account, 10**9)
    assert "a lot to work out" in (await channel.slash(channel.cy, "sandbox")).content


@pytest.mark.parametrize(("limit", "value"), [("MOST_MOVES", 1), ("LARGEST", 100)])
async def test_a_move_past_a_limit_is_refused_and_the_sandbox_kept(channel, monkeypatch, limit, value):
    await channel.start(game="1858")
    await send(channel, channel.cy, "routine")
    kept = (await sandbox_of(channel, channel.cy)).stored
    monkeypatch.setattr(limits, limit, value)
    assert "A sandbox holds up to" in (await send(channel, channel.cy, "routine")).content
    assert (await sandbox_of(channel, channel.cy)).stored == kept


async def test_a_person_keeps_only_a_few_and_only_for_a_while(channel):
    tables = [channel.beside(f"table{number}") for number in range(MOST_EACH + 1)]
    for table in tables:
        await table.start(game="1889", players=[table.member("Di"), table.member("Ed")])
        page = await send(table, channel.cy, "routine")
    assert "I closed the longest unused, for game 1" in page.content
    assert [bool(await sandbox_of(table, channel.cy)) for table in tables] == [False] + [True] * MOST_EACH
    channel.referee.clock.advance(days=DAYS_KEPT + 1)
    await send(tables[0], channel.ben, "routine")
    assert not await sandbox_of(tables[-1], channel.cy)


async def test_it_is_exported_and_erased_and_loses_an_erased_players_name(channel):
    await channel.start(game="1889")
    await send(channel, channel.cy, "routine")
    privacy, words = Privacy(channel.referee), (await sandbox_of(channel, channel.cy)).stored.moves[0].words
    exported = json.loads(await privacy.export(caller(channel.cy)))
    assert exported["sandboxes"] == [{"game": 1, "from_move": 1, "moves": [f"p1: {words}"]}]
    async with channel.referee.database.transaction() as session:
        await session.run("UPDATE sandboxes SET moves = json_set(moves, '$[0][1]', 'buy ER from Ben')")
    await privacy.erase(caller(channel.ben))
    assert (await sandbox_of(channel, channel.cy)).stored.moves[0].words == "buy ER from an erased person"
    await privacy.erase(caller(channel.cy))
    async with channel.referee.database.reading() as session:
        assert not await session.rows("SELECT * FROM sandboxes")
