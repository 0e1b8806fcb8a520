"""Playing whole games with no people: by random choices from the menus, or by the computer player."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from games.campaigns import Campaign, set_up
from games.capabilities import HasComputerPlayer, HasPlayoutPolicy
from games.chance import Shuffler
from games.interface import AnyGame, Names, Outcome, Preferences, placeholder_names
from games.record import Step

MOST_MOVES = 20_000  # far beyond any real game: a rules bug ends the playout instead of hanging it
OUT_OF_TURN = 0.05


def random_move(game: AnyGame, position: Any, seat: int, names: Names, source: Random) -> str:
    """Return a random legal move for this seat, or "" if it has none."""
    view, move = game.view(position, seat), ""
    while (menu := game.menu(view, move, names)) and menu.choices:
        move = menu.choices[int(source.random() * len(menu.choices))].move
    return move


def playout(
    game: AnyGame,
    options: Mapping[str, str],
    preferences: Sequence[Preferences],
    source: Random,
    computer: bool = False,
    campaign: Campaign | None = None,
) -> Iterator[tuple[Step, Outcome[Any]]]:
    """Play a game, yielding the set-up and then each move. There is one player for each set of preferences."""
    names = placeholder_names(len(preferences))
    chance = Shuffler(source)
    outcome = set_up(game, campaign, len(names), options, chance)
    yield Step(None, "", chance.shuffles), outcome
    for _ in range(MOST_MOVES):
        position = outcome.position
        if game.result(position):
            return
        automatic = game.automatic(position, preferences)
        seat, move = automatic or (
            _computers_move(game, position, names) if computer else chance_move(game, position, names, source)
        )
        chance = Shuffler(source)
        outcome = game.play(position, seat, move, names, chance)
        yield Step(seat, outcome.move, chance.shuffles, bool(automatic)), outcome


def _computers_move(game: AnyGame, position: Any, names: Names) -> tuple[int, str]:
    assert isinstance(game, HasComputerPlayer)
    seat = game.decisions(position, names)[0].seat
    return seat, game.advice(game.view(position, seat)).move


def chance_move(game: AnyGame, position: Any, names: Names, source: Random) -> tuple[int, str]:
    """Return a seat and a random move, using the game's playout policy if it has one."""
    if isinstance(game, HasPlayoutPolicy):
        return game.random_move(position, source)
    return uniform_random_move(game, position, names, source)


def uniform_random_move(game: AnyGame, position: Any, names: Names, source: Random) -> tuple[int, str]:
    """Return a seat and a move chosen evenly from its menus. Now and then the seat is one that is not awaited."""
    if source.random() < OUT_OF_TURN:
        seat = int(source.random() * len(names))
        if move := random_move(game, position, seat, names, source):
            return seat, move
    awaited = game.decisions(position, names)
    seat = awaited[int(source.random() * len(awaited))].seat
    return seat, random_move(game, position, seat, names, source)
