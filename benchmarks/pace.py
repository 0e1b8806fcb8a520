"""How often play waits for a different person, which is what makes a game long.

Give 18xx.games records of 1858, or none for the real games in ../shared. `recorded` counts each file's own hand-offs.
The other figures replay it through the referee, to the same position after every move: with automatic skips alone,
with standing orders too, and with queued operating turns as well. Players set and cancel those only as they finish a
visit, but choose them knowing what they went on to do, so the last two figures are best cases.

`pandemic` has the waits a turn at tables of people with default preferences, whose moves the computer chooses.
"""

import asyncio
import json
import re
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager
from dataclasses import replace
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
from bot.terminal.files import read_json
from config.settings import Settings
from games.capabilities import HasComputerPlayer
from games.chance import RecordedShuffles
from games.interface import AnyGame, seat_word
from games.orders import Ending, Order
from games.rail.decisions import occasion
from games.rail.game import RailGame
from games.rail.state import Asked, Stage, State
from games.rail.titles.g1858.title import TITLE
from games.record import STOP, Record, outcomes, scores
from games.refusals import Refusal
from games.registry import GAMES
from harness.reference import RECORDS_1858
from storage.games import Table

GAME = RailGame(TITLE)
REAL_GAMES = RECORDS_1858 / "real"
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

    def __init__(self, record: Record) -> None:
        self.names = list(record.players.values())
        self.positions: list[State] = [next(outcomes(record)).position]
        self.moves: list[str] = []
        self.forced: list[bool] = []
        for step in record.steps:
            if step.seat is not None:
                self._add(step.move)
        ending = GAME.stop(self.positions[-1]).position if record.steps[-1] == STOP else self.positions[-1]
        if scores(GAME, ending, record.players) != record.result:
            raise RuntimeError("the script does not lead to the record's result")
        while GAME.automatic(self.positions[-1], ()):  # an unfinished game goes on to its next real decision
            self._add("")

    def _add(self, move: str) -> None:
        state = self.positions[-1]
        forced = GAME.automatic(state, ())
        # Trains of one name are alike, and the referee may discard or run another than the record did.
        move = forced[1] if forced else re.sub(r"\b([2-7][HMED])[0-9]+", r"\1", move)
        if state.asked == Asked.RUN and not forced and self._after("run best").turn == self._after(move).turn:
            move = "run best"
        self.positions.append(self._after(move))
        self.moves.append(move)
        self.forced.append(bool(forced))

    def _after(self, move: str) -> State:
        state = self.positions[-1]
        return GAME.play(state, state.awaited, move, self.names, RecordedShuffles([])).position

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
        self.view = match.view(seat)
        self.plans_left = MOST_PLANS

    def best(self, plan: Plan, beyond: int = -1) -> tuple[int, Plan]:
        """The action at which the player is next needed, or -1, by this plan or one that adds to it."""
        self.plans_left -= 1
        at, faithful = self._first_gap(plan)
        found = [(at if faithful else -1, plan)]
        if beyond < at < len(self.script.moves):
            found += [self.best(longer, at) for longer in self._covering(plan, at) if self.plans_left > 0]
        return max(found, key=lambda pair: pair[0])

    def _first_gap(self, plan: Plan) -> tuple[int, bool]:
        """The player's first decision that the plan does not make as recorded, and whether it leaves it alone."""
        script, live, queued_until = self.script, list(plan.orders.values()), 0
        for at in range(self.view.actions, len(script.positions)):
            state, last = script.positions[at], at == len(script.moves)
            queued_until = plan.queues[at][1] if at in plan.queues else queued_until
            if state.awaited == self.seat and at >= queued_until and (last or not script.forced[at]):
                while (due := GAME.obey(live, GAME.view(state, self.seat))) and isinstance(due[1], Ending):
                    live.remove(due[0])
                if not due or last or due[1][0] != script.moves[at]:
                    return at, not due
            if not last:
                after = script.positions[at + 1]
                live = [one for one in live if not GAME.review_order(one, self.seat, state, after, state.awaited)]
        return len(script.moves), True

    def _covering(self, plan: Plan, at: int) -> Iterator[Plan]:
        for words in self._orders_for(at):
            try:
                order = GAME.read_order(self.view, words, self.script.names)
            except Refusal:
                continue
            others = {given: one for given, one in plan.orders.items() if one.slot != order.slot}
            yield Plan(others | {words: order}, plan.queues)
        if self.queueing and (queue := self._queue_for(at)):
            yield Plan(plan.orders, plan.queues | {at: queue})

    def _orders_for(self, at: int) -> Iterator[str]:
        state, words = self.script.positions[at], self.script.moves[at].split()
        own = [move.split() for one, move in self.script.turn_from(at) if one.awaited == self.seat]
        if auction := state.turn.auction:
            bids = [move[2] for move in own if move[0] == "bid"]
            yield f"bid {auction.private} {bids[-1]}" if bids else f"stay out {auction.private}"
        elif state.asked == Asked.CONSENT:
            yield f"{'allow' if words == ['agree'] else 'refuse'} {state.actor}"
        elif state.asked == Asked.STOCK and words == ["pass"]:
            yield "pass except auctions"
        elif state.asked == Asked.STOCK and words[0] == "buy":
            shares = state.companies[words[1]].shares.held[self.seat] + 1
            for source in dict.fromkeys(("", words[2].replace("treasury", ""))):
                yield from (f"buy {words[1]} {shares} {source} {then}" for then in ("", "then pass"))
        elif state.asked == Asked.TRACK and state.actor in state.owners:
            yield f"no track {state.actor}"
        elif state.stage == Stage.OPERATING:
            for payout in (move[-1] for move in own if move[0] in ("pay", "withhold")):
                yield from (f"run {state.actor} pay {payout} {rest}" for rest in ("whole turn", "only"))

    def _queue_for(self, at: int) -> tuple[str, int] | None:
        script, state = self.script, self.script.positions[at]
        earlier = (script.positions[index] for index in range(self.view.actions, at) if not script.forced[index])
        if state.stage != Stage.OPERATING or state.interruption:
            return None
        if any((one.awaited, occasion(one)) == (self.seat, occasion(state)) for one in earlier):
            return None
        line = f"{state.actor} {'; '.join(f'{move} confirm' for move in self._typed(at))}"
        then = Match(replace(self.match.row, position=GAME.to_json(state)))
        try:
            tried = build_preview(self.match, [self.seat], line)
            played = build_preview(then, [self.seat], tried.line)
        except Refusal:
            return None
        unchanged = all(one == other for one, other in zip(_named(tried), _named(played), strict=False))
        fits = tried.later == occasion(state) and not played.later and script.holds(played.shown.position)
        return (line, played.shown.position.actions) if unchanged and fits and played.made else None

    def _typed(self, at: int) -> Iterator[str]:
        """The turn as a person would put it on one line, with no pass that a later move implies."""
        move = ""
        for state, move in self.script.turn_from(at):
            if state.interruption:
                return
            if move != "pass":
                yield move
            elif state.asked == Asked.TRAINS and not state.operating.trains:
                yield "pass trains"
        if move == "pass":
            yield "done"


def _named(tried: Preview) -> Iterator[dict[str, str]]:
    return (GAME.named_by(made.before.position, made.seat, made.words, made.before.names) for made in tried.made)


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
    match = await _seated(referee, stored, people)
    while script.holds(state := match.position):
        if state.actions == len(script.moves):
            return hand_offs(movers)
        movers.append(seat := state.awaited)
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


async def waits(stored: Any) -> dict[str, int]:
    """Return each figure for one 18xx.games file."""
    if not GAME.is_external_file(stored):
        raise Refusal(f"It is not a game file from {GAME.site}.")
    record, _ = GAME.read_external_file(stored)
    script, figures = Script(record), {"recorded": as_recorded(record)}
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
    files, totals = {}, Counter[str]()
    for path in paths:
        try:
            files[str(path)] = await waits(read_json(path))
        except Refusal as refusal:
            raise Refusal(f"{path}: {refusal}") from None
        totals.update(files[str(path)])
    pandemic = {
        name: {f"{size} players": await waits_a_turn(game, size, pandemic_games) for size in TABLE_SIZES}
        for name, game in GAMES.items()
        if isinstance(game, HasComputerPlayer) and pandemic_games > 0
    }
    return {**totals, "files": files, "pandemic": pandemic}


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", default=sorted(REAL_GAMES.glob("real-?.json")))
    parser.add_argument("--pandemic-games", type=int, default=5, help="for each game and size of table")
    asked = parser.parse_args()
    if not asked.files:
        parser.error("../shared is absent, so name some 18xx.games files")
    try:
        print(json.dumps(asyncio.run(measure(asked.files, asked.pandemic_games))))
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        sys.exit(2)
