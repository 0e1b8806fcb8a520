"""The `Game` interface, implemented once for all the Pandemic games."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from games.capabilities import Advice, OddsReport, Shortcut
from games.chance import Chance
from games.interface import (
    Choice,
    Decision,
    Game,
    Line,
    LogEvent,
    Menu,
    Names,
    Outcome,
    Preferences,
    Result,
    Unfinished,
)
from games.pandemic import decisions, moves, next_turn
from games.pandemic.automatic import ITSELF
from games.pandemic.narration import Narrator, rule_to_explain
from games.pandemic.odds.outlook import outlook
from games.pandemic.odds.text import odds_lines
from games.pandemic.odds.warning import defeat_warning
from games.pandemic.position import Position, View, from_json, to_json, view_of
from games.pandemic.reshuffle import reshuffle
from games.pandemic.safe_move import safe_move
from games.pandemic.shortcuts import out_of_turn, shortcuts
from games.pandemic.state import Ask, Asked, S
from games.pandemic.teammate.intentions import intention, planner_for
from games.record import RESHUFFLE
from games.refusals import Refusal
from games.vocabulary import Vocabulary


class PandemicGame(Game[Position[S], View[S]]):
    """The base class of each Pandemic game, which supplies its own state, moves and narrator."""

    cooperative = True
    close_up = "close-up"
    rule_to_explain = staticmethod(rule_to_explain)
    state_type: type[S]
    edition: moves.Edition
    narrator: type[Narrator]
    computer_preferences: Preferences = MappingProxyType(
        {"pauses": "always", "consent": "assume", "computer": ITSELF, "tokens": "auto"}
    )

    @abstractmethod
    def answer(self, view: View[S], ask: Ask, preferences: Preferences) -> str | None:
        """Return the move that settles a decision without asking its player, if there is one."""

    @abstractmethod
    def advice(self, view: View[S]) -> Advice: ...

    def edition_of(self, state: S) -> moves.Edition:
        return self.edition

    def places(self, state: S, log_event: LogEvent) -> dict[str, str]:
        """Describe how the places in a log event stood before it, so that a queued move can notice a change."""
        return next_turn.cubes_in(state, [log_event["city"]] if log_event.get("city") else [])

    def detail(self, state: S, ask: Ask) -> str:
        """Return the explanation of a decision that only this game has, or ""."""
        return ""

    def decisions(self, position: Position[S], names: Names) -> tuple[Decision, ...]:
        view, state = view_of(position, None), position.state
        return tuple(decisions.decision(view, ask, names, self.detail(state, ask)) for ask in state.open_asks)

    def board_words(self, position: Position[S]) -> tuple[Vocabulary, ...]:
        """Return the names of the cities and Events."""
        return (position.state.box.card_words,)

    def shows_odds(self, options: Mapping[str, str]) -> bool:
        return options.get("odds") != "off"

    def stage(self, position: Position[S]) -> str:
        return f"Turn {position.state.turn}" if position.state.turn else "Set-up"

    def play(self, position: Position[S], seat: int, move: str, names: Names, chance: Chance) -> Outcome[Position[S]]:
        return moves.make_move(self.edition_of(position.state), position, seat, move, names, chance)

    def split_moves(self, position: Position[S], text: str, names: Names) -> list[str]:
        return moves.split_moves(self.edition_of(position.state), position, text, names)

    def automatic(self, position: Position[S], preferences: Sequence[Preferences]) -> tuple[int, str] | None:
        view = view_of(position, None)
        for ask in view.state.open_asks:
            if self._computer_must_ask(position, ask, preferences):
                continue
            if move := self.answer(view, ask, preferences[ask.seat]):
                return ask.seat, move
        return None

    def _computer_must_ask(self, position: Position[S], ask: Ask, preferences: Sequence[Preferences]) -> bool:
        """Whether the computer wants a card from somebody who has not allowed it to take them."""
        if ask.kind != Asked.CONSENT or not (request := position.state.request):
            return False
        wanted = preferences[request.seat].get("computer") == ITSELF and preferences[ask.seat].get("computer") == "ask"
        return wanted and moves.would_lose_a_card(self.edition_of(position.state), position, ask.seat)

    def plan_after(self, view: View[S], move: str) -> LogEvent | None:
        """Say the plan at the end of a turn, unless the game is over or a card is half resolved."""
        return intention(planner_for(view.state, view)) if move == "end" and view.state.at_rest else None

    def team_plan(self, view: View[S]) -> Choice | None:
        return Choice("plan", "Tell the computer a plan") if view.state.at_rest else None

    def view(self, position: Position[S], seat: int | None) -> View[S]:
        return view_of(position, seat)

    def menu(self, view: View[S], so_far: str, names: Names) -> Menu | None:
        if view.seat is None:
            return Menu("", ())
        return moves.menu(self.edition_of(view.state), view, view.seat, so_far, names)

    def shortcuts(self, view: View[S], names: Names) -> list[Shortcut]:
        return shortcuts(self.edition_of(view.state), view, names)

    def out_of_turn(self, view: View[S]) -> Choice | None:
        return out_of_turn(self.edition_of(view.state), view)

    def narrate(self, log_events: Sequence[LogEvent], names: Names) -> list[Line]:
        return self.narrator(names).narrate(log_events)

    def odds(self, view: View[S], options: Mapping[str, str]) -> OddsReport:
        if not self.shows_odds(options):
            raise Refusal("This table plays without the odds: they were switched off when the game was made.")
        figures = outlook(self.edition_of(view.state), view)
        return OddsReport(odds_lines(view, figures), figures)

    def warning(
        self, position: Position[S], seat: int, move: str, names: Names, options: Mapping[str, str]
    ) -> Unfinished | None:
        if not self.shows_odds(options):
            return None
        return defeat_warning(self.edition_of(position.state), position, seat, move, names)

    def safe_move(self, view: View[S]) -> str:
        return safe_move(view, self.advice)

    def up_next(self, position: Position[S]) -> int | None:
        return next_turn.up_next(position)

    def turns_ahead(self, position: Position[S], seat: int) -> tuple[str, ...]:
        return ()

    def skip_to(self, position: Position[S], seats: Sequence[int], first_move: str, names: Names) -> Position[S]:
        return next_turn.skip_to(self.edition_of(position.state), position, seats, first_move, names, self.safe_move)

    def named_by(self, position: Position[S], seat: int, move: str, names: Names) -> dict[str, str]:
        return next_turn.named_by(self.edition_of(position.state), position, seat, move, names, self.places)

    def reshuffle(self, position: Position[S], chance: Chance) -> Outcome[Position[S]]:
        reshuffle(play := self.edition_of(position.state).play(position, chance))
        return play.outcome(RESHUFFLE)

    def result(self, position: Position[S], names: Names = ()) -> Result | None:
        if not (ending := position.state.ending):
            return None
        won = ending == "won"
        return Result((int(won),) * len(position.state.players), self.narrator.endings[ending], won)

    def to_json(self, position: Position[S]) -> dict[str, Any]:
        return to_json(position)

    def from_json(self, stored: Mapping[str, Any]) -> Position[S]:
        return from_json(self.state_type, stored)
