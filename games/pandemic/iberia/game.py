"""Pandemic Iberia as the referee sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.chance import Chance
from games.interface import Decision, Game, Happening, Line, Menu, Names, Outcome, Preferences, Result
from games.pandemic.iberia import account, automatic, decisions, moves, setup
from games.pandemic.iberia.position import Position, View, from_json, to_json, view_of
from games.pandemic.iberia.topics import TOPICS


class Iberia(Game[Position, View]):
    name = "iberia"
    title = "Pandemic Iberia"
    players = range(2, 6)
    options = setup.OPTIONS
    preferences = automatic.PREFERENCES
    topics = TOPICS
    example = "go girona; treat; railroad barcelona; end"

    def set_up(self, players: int, options: Mapping[str, str], chance: Chance) -> Outcome[Position]:
        return setup.set_up(players, options, chance).outcome("")

    def decisions(self, position: Position, names: Names) -> tuple[Decision, ...]:
        view = view_of(position, None)
        return tuple(decisions.decision(view, ask, names) for ask in position.state.open_asks)

    def stage(self, position: Position) -> str:
        return f"Turn {position.state.turn}" if position.state.turn else "Set-up"

    def play(self, position: Position, seat: int, move: str, names: Names, chance: Chance) -> Outcome[Position]:
        return moves.make_move(position, seat, move, names, chance)

    def automatic(self, position: Position, preferences: Sequence[Preferences]) -> tuple[int, str] | None:
        return automatic.automatic_move(view_of(position, None), preferences)

    def view(self, position: Position, seat: int | None) -> View:
        return view_of(position, seat)

    def menu(self, view: View, so_far: str, names: Names) -> Menu | None:
        return Menu("", ()) if view.seat is None else moves.menu(view, view.seat, so_far, names)

    def briefing(self, view: View, names: Names) -> list[str]:
        return decisions.briefing(view)

    def account(self, happenings: Sequence[Happening], names: Names) -> list[Line]:
        return account.account(happenings, names)

    def result(self, position: Position, names: Names = ()) -> Result | None:
        if not (ending := position.state.ending):
            return None
        won = ending == "won"
        return Result((int(won),) * len(position.state.players), account.ENDINGS[ending], won)

    def to_json(self, position: Position) -> dict[str, Any]:
        return to_json(position)

    def from_json(self, stored: Mapping[str, Any]) -> Position:
        return from_json(stored)
