"""An 18xx title as the referee sees it."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from games.capabilities import DeclaredRun
from games.chance import Chance, RecordedShuffles
from games.interface import (
    Decision,
    Game,
    Line,
    LogEvent,
    Menu,
    Names,
    Outcome,
    Preferences,
    Result,
    Subject,
    Topic,
    Unfinished,
    placeholder_names,
)
from games.orders import Ending, Order
from games.rail import best_run, decisions, looking_ahead, narration, queue_conditions, serialization
from games.rail.actions import Action, Run, Sell
from games.rail.automatic import PREFERENCES, automatic_action
from games.rail.dangers import warnings
from games.rail.earnings_history import earnings_by_round
from games.rail.eighteenxx.exporting import Export
from games.rail.eighteenxx.file import SITE, is_site_file
from games.rail.eighteenxx.importing import Import
from games.rail.notation.confirming import question_about
from games.rail.notation.menus import menu
from games.rail.notation.moves import read_move
from games.rail.notation.shortlist import has_shortlist, shortlist
from games.rail.notation.spelling import CONFIRM, spelt
from games.rail.notation.splitting import split_moves
from games.rail.notation.turn_buttons import turn_buttons
from games.rail.notation.words import words_of
from games.rail.orders import parser, reading, registry, suggesting
from games.rail.orders.standing import Change
from games.rail.pictures import EARNINGS
from games.rail.random_player import random_action
from games.rail.recap import companies_in, recap
from games.rail.round_order import end_game
from games.rail.rules import perform
from games.rail.safe_move import safe_move
from games.rail.seeds import seed_from
from games.rail.setup import WARNINGS, has_warnings, set_up
from games.rail.state import Stage, State
from games.rail.steps.earnings import valued
from games.rail.title import Title
from games.record import STOP, Record, scores
from games.refusals import Refusal
from games.vocabulary import Vocabulary


def _outcome(state: State, move: str) -> Outcome[State]:
    return Outcome(state, move, tuple(state.news), revealed=False)


class RailGame(Game[State, State]):
    """One 18xx title's rules. Nothing is hidden, so a view is a copy of the position."""

    site = SITE
    changeable_options = (WARNINGS,)

    up_next = staticmethod(looking_ahead.up_next)
    turns_ahead = staticmethod(looking_ahead.turns_ahead)
    skip_to = staticmethod(looking_ahead.skip_to)
    named_by = staticmethod(queue_conditions.named_by)
    order_example = staticmethod(parser.example_order)
    order_menu = staticmethod(reading.menu)
    timely_orders = staticmethod(reading.timely)
    suggested_plan = staticmethod(suggesting.suggested_plan)
    obey = staticmethod(registry.obey)
    turn_buttons = staticmethod(turn_buttons)
    has_shortlist = staticmethod(has_shortlist)
    shortlist = staticmethod(shortlist)
    recap = staticmethod(recap)
    companies_in = staticmethod(companies_in)

    def __init__(self, title: Title) -> None:
        self.rules, self.external_title = title, title.site.title
        self.name, self.title, self.length = title.name, title.full_name, title.length
        self.players = range(min(title.limits), max(title.limits) + 1)
        self.preferences = PREFERENCES if title.side_actions else ()
        self.options, self.topics, self.example = title.options, tuple(title.topics(title)), title.example

    def set_up(self, players: int, options: Mapping[str, str], chance: Chance) -> Outcome[State]:
        return _outcome(set_up(self.rules, players, options, seed_from(chance)), "")

    def decisions(self, position: State, names: Names) -> tuple[Decision, ...]:
        return () if position.stage == Stage.OVER else (decisions.decision(position, names),)

    def stage(self, position: State) -> str:
        return position.round_name

    def play(self, position: State, seat: int, move: str, names: Names, chance: Chance) -> Outcome[State]:
        mover, spelling = read_move(position, seat, move, names)
        return _outcome(mover.state, spelling)

    def warning(
        self, position: State, seat: int, move: str, names: Names, options: Mapping[str, str]
    ) -> Unfinished | None:
        try:
            return question_about(position, *read_move(position, seat, move, names))
        except Refusal:
            return None

    def split_moves(self, position: State, text: str, names: Names) -> list[str]:
        return split_moves(words_of(position.title), text)

    def board_words(self, position: State) -> tuple[Vocabulary, ...]:
        """The names of the hexes, companies and privates."""
        known = words_of(position.title)
        return known.hexes, known.companies, known.privates

    def with_options(self, position: State, options: Mapping[str, str]) -> State:
        state = position.copy()
        state.warns = has_warnings(options)
        return state

    def stop(self, position: State) -> Outcome[State]:
        if position.stage == Stage.OVER:
            raise Refusal("The game is already over.")
        end_game(state := position.copy(), "stopped")
        return _outcome(state, STOP.move)

    def automatic(self, position: State, preferences: Sequence[Preferences]) -> tuple[int, str] | None:
        action = automatic_action(position, preferences)
        return (position.awaited, spelt(position, action)) if action else None

    def topics_in(self, position: State) -> tuple[Topic, ...]:
        return tuple(position.title.topics(position.title))

    def view(self, position: State, seat: int | None) -> State:
        view = position.copy()
        view.viewer = seat
        return view

    def menu(self, view: State, so_far: str, names: Names) -> Menu | None:
        return menu(view, view.viewer, so_far, names)

    def picture(self, view: State) -> Subject:
        return decisions.picture(view)

    def needs_log(self, subject: Subject) -> bool:
        return subject == EARNINGS

    def subject_from_log(self, subject: Subject, events: Sequence[LogEvent]) -> Subject:
        return earnings_by_round(events)

    def briefing(self, view: State, names: Names) -> list[str]:
        own = [] if view.viewer is None else warnings(view, view.viewer, names)
        return [*decisions.briefing(view, view.viewer), *own]

    def narrate(self, log_events: Sequence[LogEvent], names: Names) -> list[Line]:
        return narration.narrate(self.rules, log_events, names)

    def result(self, position: State, names: Names = ()) -> Result | None:
        if position.stage != Stage.OVER:
            return None
        wealth = self.wealth(position)
        return Result(wealth, narration.standings(self.rules, wealth, names or placeholder_names(position.players)))

    def wealth(self, position: State) -> tuple[int, ...]:
        return tuple(map(position.wealth, range(position.players)))

    def money(self, amount: int) -> str:
        return self.rules.money(amount)

    def to_json(self, position: State) -> dict[str, Any]:
        return serialization.to_json(position)

    def from_json(self, stored: Mapping[str, Any]) -> State:
        return serialization.from_json(self.rules, stored)

    def safe_move(self, view: State) -> str:
        return safe_move(view)

    def read_order(self, view: State, words: str, names: Names) -> Order:
        return registry.written(reading.read(view, words, names), view.title)

    def order_gist(self, order: Order) -> str:
        return registry.gist(order, self.rules)

    def review_order(self, order: Order, seat: int, before: State, after: State, mover: int) -> Ending | None:
        return registry.review(order, Change(seat, before, after, mover))

    def random_move(self, position: State, source: Random) -> tuple[int, str]:
        """Choose a random move, confirmed if it could have a cost, so that the referee plays it without a question."""
        action = random_action(position, source)
        move = spelt(position, action).removesuffix(f" {CONFIRM}")
        may_cost = position.stage == Stage.OPERATING or isinstance(action, Sell)
        return position.awaited, f"{move} {CONFIRM}" if may_cost else move

    def is_external_file(self, stored: object) -> bool:
        return is_site_file(stored)

    def read_external_file(self, stored: Any) -> tuple[Record, State]:
        game = Import(self.rules, stored)
        for _ in game.play():
            pass
        players = game.file.players
        result = scores(self, game.state, players)
        return Record(self, game.options, players, game.steps, result, game.file.ids), game.state

    def write_external_file(self, record: Record) -> dict[str, Any]:
        ids = record.foreign_ids or range(1, len(record.players) + 1)
        export = Export(self._start(record), ids, list(record.players.values()))
        for _, action in _actions(record, export.state):
            export.add(action)
        if record.steps[-1] == STOP:
            export.stop()
        return export.file(record.result)

    def declared_runs(self, record: Record) -> Iterator[DeclaredRun]:
        state = self._start(record)
        for number, action in _actions(record, state):
            if isinstance(action, Run):
                earned = sum(route.revenue for route in valued(state, action))
                yield DeclaredRun(number, state.actor, earned, state.copy())
            perform(state, action)

    def best_revenue(self, position: State) -> tuple[int, bool]:
        best = best_run.search(position)
        return best.revenue, best.proven

    def _start(self, record: Record) -> State:
        return self.set_up(len(record.players), record.options, RecordedShuffles(record.steps[0].shuffles)).position


def _actions(record: Record, state: State) -> Iterator[tuple[int, Action]]:
    """Yield each action with its number in the file. The caller performs it on `state` before asking for the next."""
    names = list(record.players.values())
    for number, step in enumerate(record.steps):
        if step.seat is not None:
            mover, _ = read_move(state, step.seat, step.move, names)
            yield from ((step.foreign_id or number, action) for action in mover.taken)
