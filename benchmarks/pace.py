"""How often play waits for a different person, which is what makes a game long.

Give 18xx.games records, or none for the real games of every title in ../shared. The totals are over all the
files, and `titles` has each title's. `recorded` counts each file's own hand-offs.
The other figures replay it through the referee, to the same position after every move: with automatic skips alone,
with standing orders too, and with queued turns as well. Players set and cancel those only as they finish a
visit, but choose them knowing what they went on to do, so the last two figures are best cases.

`pandemic` has the waits a turn at tables of people with default preferences, whose moves the computer chooses.
"""

import asyncio
import json
import re
import sys
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import cache
from itertools import groupby, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee, seeded
from bot.referee.play.orders import Orders
from bot.referee.play.preview import Preview, build_preview
from bot.referee.tables.import_game import Imports
from bot.referee.tables.lobby import Lobbies
from bot.referee.users.profile import Profiles
from bot.terminal.files import read_json
from config.settings import Settings
from games.capabilities import HasComputerPlayer
from games.chance import RecordedShuffles
from games.interface import AnyGame, seat_word
from games.orders import Ending, Order
from games.rail.automatic import STEPS
from games.rail.decisions import occasion
from games.rail.game import RailGame
from games.rail.legal import forced_action
from games.rail.state import Asked, Stage, State
from games.rail.steps.waterfall import front, lowest_bid
from games.record import STOP, Record, outcomes, scores
from games.refusals import Refusal
from games.registry import GAMES
from harness.reference import SHARED
from storage.games import Table

RAIL_GAMES = [game for game in GAMES.values() if isinstance(game, RailGame)]
UNCHECKABLE = SHARED / "records/1889/real/real-1.json"
"""Its routes are in a form that cannot be imported."""
REAL_GAMES = sorted(set(SHARED.glob("records/*/real/real-?.json")) - {UNCHECKABLE})
MOST_PLANS = 200
"""Tried at the end of one visit."""
TABLE_SIZES = (2, 3, 4)


def hand_offs(seats: Iterable[int | None]) -> int:
    """Count the times that the mover changes."""
    return sum(one != other for one, other in pairwise(seats))


def as_recorded(record: Record) -> int:
    """Count a record's hand-offs. What the site did unasked shares the id of the action before, and is not counted."""
    moves = (step for step in record.steps if step.seat is not None)
    return hand_offs(next(steps).seat for _, steps in groupby(moves, key=lambda step: step.foreign_id))


class Script:
    """A record, one action at a time. A position's count of actions is its place here."""

    def __init__(self, game: RailGame, record: Record) -> None:
        self.game, self.names = game, list(record.players.values())
        self.positions: list[State] = [next(outcomes(record)).position]
        self.moves: list[str] = []
        self.movers: list[int] = []
        self.preferences: list[dict[str, str]] = [{} for _ in self.names]
        """A player who ever used a step that is skipped by default is asked at all of them, for the whole game."""
        for step in record.steps:
            if step.seat is not None:
                self._add(step.seat, step.move)
        ending = game.stop(self.positions[-1]).position if record.steps[-1] == STOP else self.positions[-1]
        if scores(game, ending, record.players) != record.result:
            raise RuntimeError("the script does not lead to the record's result")
        # An unfinished game goes on to its next real decision.
        while due := game.automatic(self.positions[-1], self.preferences):
            self._add(*due)
        self.forced = [bool(game.automatic(state, self.preferences)) for state in self.positions[:-1]]

    def _add(self, seat: int, move: str) -> None:
        state = self.positions[-1]
        forced = self.game.automatic(state, self.preferences)
        if forced and forced != (seat, move) and not forced_action(state):
            self.preferences[state.awaited][STEPS.key], forced = "ask", None
        # Trains of one name are alike, and the referee may discard or run another than the record did.
        seat, move = forced or (seat, re.sub(r"\b([2-7][HMED]|[2-9D](?=T))T?[0-9]+", r"\1", move))
        runs_best = state.asked == Asked.RUN and move.startswith("run") and not forced
        if runs_best and self._after(seat, "run best").turn == self._after(seat, move).turn:
            move = "run best"
        self.positions.append(self._after(seat, move))
        self.moves.append(move)
        self.movers.append(seat)

    def _after(self, seat: int, move: str) -> State:
        return self.game.play(self.positions[-1], seat, move, self.names, RecordedShuffles([])).position

    def holds(self, state: State) -> bool:
        return self.positions[state.actions : state.actions + 1] == [state]

    def turn_from(self, at: int) -> Iterator[tuple[State, str]]:
        """The decisions left in that turn, auction and all."""
        for index in range(at, len(self.moves)):
            if self.positions[index].turn.number != self.positions[at].turn.number:
                return
            if not self.forced[index]:
                yield self.positions[index], self.moves[index]


class Plan(NamedTuple):
    """The standing orders and queued turns that a player leaves."""

    orders: dict[str, Order]
    """By the words that give each."""
    queues: dict[int, tuple[str, int]]
    """By the action at which each begins: its line, and the action after its last."""


class Hindsight:
    """Finds what a player who is leaving could set, to be away longest without changing a move of the record."""

    def __init__(self, script: Script, match: Match, seat: int, queueing: bool) -> None:
        self.script, self.match, self.seat, self.queueing = script, match, seat, queueing
        self.game, self.view = script.game, match.view(seat)
        self.plans_left = MOST_PLANS
        # Plans that begin alike ask the same questions.
        self.queue_for, self.read = cache(self._queue_for), cache(self._read)
        self.ends, self.obeyed = cache(self._ends), cache(self._obeyed)

    def best(self, plan: Plan, beyond: int = -1) -> tuple[int, Plan]:
        """The action at which the player is next needed, or -1, by this plan or one that adds to it."""
        self.plans_left -= 1
        at, faithful = self._first_gap(plan)
        found = [(at if faithful else -1, plan)]
        if beyond < at < len(self.script.moves) and self.script.positions[at].awaited == self.script.movers[at]:
            found += [self.best(longer, at) for longer in self._covering(plan, at) if self.plans_left > 0]
        return max(found, key=lambda pair: pair[0])

    def _read(self, words: str) -> Order:
        return self.game.read_order(self.view, words, self.script.names)

    def _ends(self, words: str, at: int) -> bool:
        """Whether that action of the record ends an order."""
        before, after = self.script.positions[at : at + 2]
        return bool(self.game.review_order(self.read(words), self.seat, before, after, self.script.movers[at]))

    def _obeyed(self, live: tuple[str, ...], at: int) -> tuple[str, tuple[str, ...]]:
        """The move that these orders make at that action, or "", and those of them that do not stop there."""
        orders = [self.read(words) for words in live]
        due = self.game.obey(orders, self.game.view(self.script.positions[at], self.seat))
        if not due:
            return "", live
        if isinstance(due[1], Ending):
            return self.obeyed(tuple(words for words in live if self.read(words) != due[0]), at)
        return due[1].move, live

    def _first_gap(self, plan: Plan) -> tuple[int, bool]:
        """The player's first decision that the plan does not make as recorded, and whether it leaves it alone."""
        script, live, queued_until = self.script, tuple(plan.orders), 0
        for at in range(self.view.actions, len(script.positions)):
            state, last = script.positions[at], at == len(script.moves)
            if not last and script.movers[at] != state.awaited:
                # Somebody moved out of turn, which needs play to be at rest.
                is_moved_for = at in plan.queues or at < queued_until or self.obeyed(live, at)[0]
                if self.seat in (state.awaited, script.movers[at]):
                    return at, self.seat != state.awaited or not is_moved_for
            queued_until = plan.queues[at][1] if at in plan.queues else queued_until
            if state.awaited == self.seat and at >= queued_until and (last or not script.forced[at]):
                move, live = self.obeyed(live, at)
                if last or move != script.moves[at]:
                    return at, not move
            if not last:
                live = tuple(words for words in live if not self.ends(words, at))
        return len(script.moves), True

    def _covering(self, plan: Plan, at: int) -> Iterator[Plan]:
        for words in self._orders_for(at):
            try:
                order = self.read(words)
            except Refusal:
                continue
            others = {given: one for given, one in plan.orders.items() if one.slot != order.slot}
            yield Plan(others | {words: order}, plan.queues)
        if self.queueing and (queue := self.queue_for(at)):
            yield Plan(plan.orders, plan.queues | {at: queue})

    def _orders_for(self, at: int) -> Iterator[str]:
        state, words = self.script.positions[at], self.script.moves[at].split()
        own = [move.split() for one, move in self.script.turn_from(at) if one.awaited == self.seat]
        bids = [move[2] for move in own if move[0] == "bid"]
        if auction := state.turn.auction:
            yield f"bid {auction.private} {bids[-1]}" if bids else f"stay out {auction.private}"
        elif state.stage == Stage.AUCTION:
            yield from self._waterfall_orders(at)
        elif state.asked == Asked.CONSENT:
            yield f"{'allow' if words == ['agree'] else 'refuse'} {state.actor}"
        elif state.asked == Asked.STOCK and words == ["pass"]:
            yield "pass except auctions" if Asked.AUCTION in state.title.steps else "pass"
        elif state.asked == Asked.STOCK and words[0] == "bid":
            yield f"auction {words[1]} at {bids[0]} up to {bids[-1]}"
        elif state.asked == Asked.STOCK and words[0] == "buy":
            yield from (f"buy {wanted} {then}" for wanted in self._purchases(at) for then in ("", "then pass"))
        elif state.asked == Asked.TRACK and state.actor in state.owners:
            yield f"no track {state.actor}"
        elif state.stage == Stage.OPERATING:
            for payout in (move[-1] for move in own if move[0] in ("pay", "withhold")):
                yield from (f"run {state.actor} pay {payout} {rest}" for rest in ("whole turn", "only"))

    def _own_moves(self, start: int, stop: int) -> Iterator[tuple[State, list[str]]]:
        """The player's decisions between two actions, each with the words of its move."""
        for at in range(start, min(stop, len(self.script.moves))):
            if self.script.movers[at] == self.seat and not self.script.forced[at]:
                yield self.script.positions[at], self.script.moves[at].split()

    def _waterfall_orders(self, at: int) -> Iterator[str]:
        state, words = self.script.positions[at], self.script.moves[at].split()
        if state.asked == Asked.WATERFALL and words == ["pass"]:
            yield "pass"
        elif state.asked in (Asked.WATERFALL, Asked.CONTEST):
            private = front(state) if words == ["pass"] else words[1]
            price = words[2] if words[2:] else lowest_bid(state, private)
            yield f"stay out {private}" if words == ["pass"] else f"bid {private} {price}"

    def _purchases(self, at: int) -> Iterator[str]:
        """Word the player's purchases in that stock round, from now until that action, as the list for one order."""
        for names_source in (False, True):
            parts: dict[int, tuple[str, str]] = {}
            for state, words in self._own_moves(self.view.actions, at + 1):
                if state.round_name == self.script.positions[at].round_name and words[0] == "buy":
                    if not (company := state.companies.get(words[1])):
                        continue
                    same = parts and parts[len(parts) - 1][0] == words[1]
                    wanted = f"up to {company.shares.held[self.seat] + 1} {words[2] if names_source else ''}"
                    parts[len(parts) - bool(same)] = words[1], wanted
            lines = [" ".join(part) for part in parts.values()]
            yield from dict.fromkeys((" then ".join(lines), *lines[-1:]))

    def _queue_for(self, at: int) -> tuple[str, int] | None:
        script, state = self.script, self.script.positions[at]
        earlier = (script.positions[index] for index in range(self.view.actions, at) if not script.forced[index])
        if state.interruption or any((one.awaited, occasion(one)) == (self.seat, occasion(state)) for one in earlier):
            return None
        line = f"{state.actor} {'; '.join(f'{move} confirm' for move in self._typed(at))}"
        then = Match(replace(self.match.row, position=self.game.to_json(state)))
        try:
            tried = build_preview(self.match, [self.seat], line)
            played = build_preview(then, [self.seat], tried.line)
        except Refusal:
            return None
        unchanged = all(one == other for one, other in zip(self._named(tried), self._named(played), strict=False))
        fits = tried.later == occasion(state) and not played.later and script.holds(played.shown.position)
        return (line, played.shown.position.actions) if unchanged and fits and played.made else None

    def _typed(self, at: int) -> Iterator[str]:
        """The turn as a person would put it on one line, with no pass that a later move implies."""
        move = ""
        for state, move in self.script.turn_from(at):
            if state.interruption:
                return
            if move != "pass" or state.stage != Stage.OPERATING:
                yield move
            elif state.asked == Asked.TRAINS and not state.operating.trains:
                yield "pass trains"
        if move == "pass" and self.script.positions[at].stage == Stage.OPERATING:
            yield "done"

    def _named(self, tried: Preview) -> Iterator[dict[str, str]]:
        for made in tried.made:
            yield self.game.named_by(made.before.position, made.seat, made.words, made.before.names)


def _people(count: int) -> list[Caller]:
    return [Caller(f"pace:{seat}", f"Player {seat + 1}") for seat in range(count)]


async def _seated(referee: Referee, stored: dict[str, Any], people: list[Caller]) -> Match:
    """Start a game with the record's deal."""
    lobbies = Lobbies(referee)
    imports, deal = Imports(referee, lobbies), json.dumps(stored | {"actions": [], "result": {}}).encode()
    game = (await imports.open(people[0], Table("pace"), deal)).id
    for seat, person in enumerate(people):
        await imports.take_seat(person, game, seat_word(seat))
    return await lobbies.start(people[0], game)


async def replayed(referee: Referee, stored: dict[str, Any], script: Script, figure: str) -> int:
    """Play a record through the referee with the aids that `figure` names, and count the hand-offs."""
    people, orders, movers = _people(len(script.names)), Orders(referee), list[int]()
    for person, preferences in zip(people, script.preferences, strict=True):
        for key, value in preferences.items():
            await Profiles(referee).update_settings(person, f"{key}={value}")
    match = await _seated(referee, stored, people)
    while script.holds(state := match.position):
        if state.actions == len(script.moves):
            return hand_offs(movers)
        movers.append(seat := script.movers[state.actions])
        if await orders.standing(people[seat], match.id):
            await orders.cancel(people[seat], match.id, None)
        match = (await referee.move(people[seat], match.id, f"{script.moves[state.actions]} confirm")).match
        if figure != "with_skips" and match.decisions and seat not in match.decisions:
            _, plan = Hindsight(script, match, seat, queueing=figure == "with_queues").best(Plan({}, {}))
            for words in plan.orders:
                await orders.give(people[seat], match.id, words)
            for line, _ in plan.queues.values():
                await orders.queue(people[seat], match.id, line)
    raise RuntimeError(f"{figure}: the game had left the record by action {state.actions}")


@asynccontextmanager
async def _new_referee(seed: int = 0) -> AsyncIterator[Referee]:
    with TemporaryDirectory() as folder:
        referee = Referee(Settings(database=Path(folder) / "pace.db"), randomness=seeded(seed))
        await referee.database.open()
        try:
            yield referee
        finally:
            await referee.database.close()


def game_of(stored: Any) -> RailGame:
    """Return the title that an 18xx.games file is a game of."""
    for game in RAIL_GAMES:
        if game.is_external_file(stored) and stored["title"] == game.external_title:
            return game
    raise Refusal(f"It is not a game file from {RailGame.site} of a title that Turnpost plays.")


async def waits(stored: Any) -> dict[str, int]:
    """Return each figure for one 18xx.games file."""
    game = game_of(stored)
    record, _ = game.read_external_file(stored)
    script, figures = Script(game, record), {"recorded": as_recorded(record)}
    for figure in ("with_skips", "with_orders", "with_queues"):
        async with _new_referee() as referee:
            figures[figure] = await replayed(referee, stored, script, figure)
    return figures


async def waits_a_turn(game: AnyGame, players: int, games: int) -> dict[str, float]:
    """Return the mean waits in a turn of Pandemic. People who are asked at the same time count as a wait each."""
    people, waited, setting_up, turns = _people(players), 0, 0, 0
    for seed in range(games):
        async with _new_referee(seed) as referee:
            lobbies, movers = Lobbies(referee), [0]
            lobby = await lobbies.open(people[0], Table("pace"), game, {"order": "listed"})
            for person in people[1:]:
                await lobbies.join(person, lobby.id)
            match = await lobbies.start(people[0], lobby.id)
            while match.decisions:
                seat, advice = match.hint([movers[-1], *match.decisions])
                setting_up += seat != movers[-1] and not match.position.state.turn
                movers.append(seat)
                match = (await referee.move(people[seat], match.id, advice.move)).match
        waited, turns = waited + hand_offs(movers), turns + match.position.state.turn
    return {"waits_a_turn": round(waited / turns, 2), "without_set_up": round((waited - setting_up) / turns, 2)}


async def measure(paths: list[Path], pandemic_games: int) -> dict[str, object]:
    files, totals, titles = {}, Counter[str](), defaultdict[str, Counter[str]](Counter)
    for path in paths:
        try:
            files[str(path)] = await waits(stored := read_json(path))
        except Refusal as refusal:
            raise Refusal(f"{path}: {refusal}") from None
        totals.update(files[str(path)])
        titles[game_of(stored).name].update(files[str(path)])
    pandemic = {
        name: {f"{size} players": await waits_a_turn(game, size, pandemic_games) for size in TABLE_SIZES}
        for name, game in GAMES.items()
        if isinstance(game, HasComputerPlayer) and pandemic_games > 0
    }
    return {**totals, "titles": titles, "files": files, "pandemic": pandemic}


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", default=REAL_GAMES)
    parser.add_argument("--pandemic-games", type=int, default=5, help="for each game and size of table")
    asked = parser.parse_args()
    if not asked.files:
        parser.error("../shared is absent, so name some 18xx.games files")
    try:
        print(json.dumps(asyncio.run(measure(asked.files, asked.pandemic_games))))
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        sys.exit(2)
