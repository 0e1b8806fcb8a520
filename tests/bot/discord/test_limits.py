"""Discord's limits at each game's largest positions, with a full table and the longest names.

The `channel` fixture holds every request against `discord_limits`. What is added here is getting to those positions.
"""

import asyncio
from dataclasses import replace
from random import Random

import pytest

from bot.discord import autocomplete
from bot.discord.markdown import length
from bot.discord.views.widgets import CustomId
from bot.referee.core.match import Match
from bot.referee.play.notes import LONGEST_NOTE, MOST_NOTES
from bot.referee.tables.seat_names import LONGEST_NAME
from games import game_file, record
from games.campaigns import ExitKind, HasCampaign
from games.options import with_defaults
from games.playout import playout
from games.registry import GAMES
from harness import discord_limits
from harness.records import own_1858
from renderer.registry import RENDERERS, draw
from storage import games
from storage.games import Status
from storage.outbox import Notice
from storage.turn_clocks import TurnClock
from tests.support.channel import controls
from tests.support.reference import RECORDS, record_file

LETTERS = ("𝔸", "*")  # each takes two of Discord's characters, the second once it is escaped
HIGH_NUMBER = 99_999_999
STEPS_IN_A_MOVE = ("play", "pick", "show", "order", "try")


def own_games(game, players, seed):
    """Each position of a game with every option on, or of a whole campaign."""
    if game.name == "1858":
        yield from (outcome.position for outcome in record.outcomes(game_file.checked(own_1858("six-quick"))[0]))
        return
    options = {option.key: "on" for option in game.options if "on" in option.values}
    asking = {option.key: value for option in game.preferences for value in ("ask", "always") if value in option.values}
    wishes, source = [with_defaults(game.preferences, asking)] * players, Random(seed)
    campaign = game.new_campaign(None) if isinstance(game, HasCampaign) else None
    while True:
        for _, outcome in playout(game, with_defaults(game.options, options), wishes, source, campaign=campaign):
            yield outcome.position
        campaign = campaign and game.campaign_after(outcome.position, ExitKind.AS_IT_STANDS)
        if not (campaign and game.next_game(campaign)):
            return


def largest(game, positions, names, each_kind):
    """The position that says the most, the one that asks the most, and the last. Perhaps for each kind of decision."""
    best = {}
    for position in positions:
        if not (decisions := game.decisions(position, names)):
            best["over"] = 0, position
            continue
        kind = decisions[0].task.split()[0] if each_kind else ""
        briefing = game.briefing(game.view(position, decisions[0].seat), names)
        sizes = {"says": len("".join(briefing)), "asks": len("".join({one.detail for one in decisions}))}
        for measure, size in sizes.items():
            best[kind, measure] = max((size, position), best.get((kind, measure), (-1,)), key=lambda pair: pair[0])
    return [position for _, position in best.values()]


class Table:
    def __init__(self, channel, game, players, letter):
        self.channel, self.game, self.source = channel, game, Random(1)
        self.members = [channel.member(letter * (LONGEST_NAME - 1) + str(seat)) for seat in range(players)]

    async def start(self):
        async with self.channel.referee.database.transaction() as session:
            for counted in ("games", "seat_data", "drafts", "announcements"):  # these numbers go into buttons' ids
                await session.run("INSERT INTO sqlite_sequence VALUES (?, ?)", counted, HIGH_NUMBER)
        await self.channel.start(players=self.members, game=self.game.name)
        await self.channel.slash(self.members[0], "game pace", setting="deadline=2d")
        for member in self.members:
            await self.channel.slash(member, "note", text="*" * LONGEST_NOTE)
            await self.channel.slash(member, "me", away="2 weeks")
        return (await self.channel.match()).names

    async def put(self, position):
        row = (await self.channel.match()).row
        status = Status.FINISHED if self.game.result(position) else Status.PLAYING
        match = Match(replace(row, position=self.game.to_json(position), status=status, undos=999))
        async with self.channel.referee.transaction() as writer:
            await games.save(writer.session, match.row)
            await writer.retime(match, [TurnClock(row.id, seat, writer.now) for seat in match.decisions])
            await writer.enqueue(match, Notice.TURN, match.decisions)
        await self.channel.sweep()
        assert self.channel.pinged == {self.members[seat].id for seat in match.decisions}
        return match

    async def look_round(self, position, walks):
        channel, match = self.channel, await self.put(position)
        member = self.members[next(iter(match.decisions), 0)]
        for command in ("game status", "turns", "odds", "hint", "rules", "campaign", "orders"):
            await channel.slash(member, command)
        await channel.slash(member, "board", text=True)
        for command, option in (("move", "text"), ("try", "text"), ("orders", "text"), ("rules", "topic")):
            await member.autocomplete(channel.here, command, option, "")
        for command in ("move", "try", "orders") * walks if match.decisions else ():
            await self._walk(member, await channel.slash(member, command))
            if await channel.entries() != match.row.entries:
                match = await self.put(position)

    async def _walk(self, member, panel):
        """Down the menus at random, until something is played."""
        before = await self.channel.entries()
        for _ in range(8):
            ways = [one for one in controls(panel) if CustomId.read(one["custom_id"]).action in STEPS_IN_A_MOVE]
            if not ways or await self.channel.entries() != before:
                return
            if options := (way := self.source.choice(ways)).get("options"):
                value = self.source.choice(options)["value"]
                panel = await self.channel.pick(member, panel, custom_id=way["custom_id"], value=value)
            else:
                panel = await self.channel.tap(member, panel, custom_id=way["custom_id"])

    def cut_off(self):
        """A message may lose its oldest news, but not its end, where the question is."""
        sent = (one.json.get("content") or "" for one in self.channel.env.http_requests if isinstance(one.json, dict))
        return [text for text in sent if length(text) > 1990 and text.endswith("…")]


def pytest_generate_tests(metafunc):
    full = metafunc.config.getoption("--full")
    for name, cases in (("letter", LETTERS), ("reference", [*RECORDS[:2], *RECORDS[2::4]])):
        if name in metafunc.fixturenames:
            metafunc.parametrize(name, cases if full else cases[:1])


@pytest.mark.parametrize("name", GAMES)
async def test_the_largest_positions_fit(channel, full, name, letter):
    game = GAMES[name]
    table = Table(channel, game, game.players[-1], letter)
    names = await table.start()
    positions = (position for seed in range(5 if full else 1) for position in own_games(game, len(names), seed))
    for position in largest(game, positions, names, each_kind=full):
        await table.look_round(position, walks=3 if full else 1)
        view = game.view(position, None)
        for subject in {game.picture(view), *(RENDERERS[name].main_subjects if full else ())}:
            assert len(draw(name, view, names, subject).png) <= discord_limits.LARGEST_FILE
    assert not table.cut_off()


@pytest.mark.full_only
async def test_the_reference_games_of_1858_fit(channel, shared, reference):
    whole, _ = game_file.checked(record_file(shared, reference))
    table = Table(channel, whole.game, len(whole.players), LETTERS[0])
    names = await table.start()
    for position in largest(whole.game, (outcome.position for outcome in record.outcomes(whole)), names, True):
        await table.look_round(position, walks=1)
    assert not table.cut_off()


async def test_the_most_notes_and_games_that_a_person_can_have_fit(channel):
    admin = channel.admin("*" * LONGEST_NAME)
    await channel.start(players=(admin, admin))
    for _ in range(MOST_NOTES):
        await channel.slash(admin, "note", text="*" * LONGEST_NOTE)
    assert len(channel.followups) == MOST_NOTES - 1
    for number in range(15):
        await channel.beside(f"table-{number}").start(players=(admin, admin))
    assert "more." in (await channel.slash(admin, "turns")).content
    assert "16 games" in (await channel.slash(admin, "mod games")).content


async def test_a_command_and_a_tap_are_acknowledged_before_the_database_is_needed(channel, monkeypatch):
    """So nothing that is slow there can take the 3 seconds that Discord allows."""
    await channel.start()
    database, late = channel.referee.database, []
    reading = database.reading

    def watched():
        late.append(not channel.env.http_requests[-1].path.endswith("/callback"))
        monkeypatch.undo()
        return reading()

    for act in (lambda: channel.slash(channel.ana, "move"), lambda: channel.panel(channel.ana)):
        monkeypatch.setattr(database, "reading", watched)
        await act()
    assert late == [False, False]


async def test_autocomplete_gives_up_rather_than_answer_late(channel, monkeypatch):
    await channel.start()
    assert 0 < autocomplete.SECONDS_ALLOWED < 3
    monkeypatch.setattr(autocomplete, "SECONDS_ALLOWED", 0)
    monkeypatch.setattr(channel.referee, "match_at", lambda _: asyncio.sleep(3600))
    assert await channel.ana.autocomplete(channel.here, "move", "text", "") == []
