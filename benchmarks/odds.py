"""The CPU time that the odds take, and that the check for certain defeat adds to ending a turn.

The positions are the ends of turns in games played by the computer teammate. The odds' target is one second.
"""

import json
from argparse import ArgumentParser
from collections.abc import Iterator, Mapping
from random import Random
from statistics import median
from time import process_time
from typing import Any

from games.capabilities import AsksFirst, HasComputerPlayer, HasOdds
from games.interface import AnyGame, placeholder_names
from games.options import with_defaults
from games.playout import playout
from games.registry import GAMES

PLAYERS = 4
CHALLENGES = dict.fromkeys(("patients", "malaria", "typhus", "cholera", "yellow-fever"), "on")
TABLES: dict[str, tuple[str, dict[str, str]]] = {
    "pandemic": ("pandemic", {"difficulty": "heroic"}),
    "iberia": ("iberia", {"difficulty": "heroic"}),
    "iberia, both challenges": ("iberia", {"difficulty": "standard", **CHALLENGES}),
    "legacy": ("legacy", {}),
}


def turn_ends(game: AnyGame, options: Mapping[str, str], seed: int) -> Iterator[Any]:
    """Each position in which the computer ends a turn."""
    assert isinstance(game, HasComputerPlayer)
    before = None
    for step, outcome in playout(game, options, [game.computer_preferences] * PLAYERS, Random(seed), computer=True):
        if step.move == "end":
            yield before
        before = outcome.position


def milliseconds(seconds: list[float]) -> dict[str, float]:
    return {"median": round(1000 * median(seconds), 1), "worst": round(1000 * max(seconds), 1)}


def measure(name: str, chosen: Mapping[str, str], games: int) -> dict[str, object]:
    game, names = GAMES[name], placeholder_names(PLAYERS)
    options = with_defaults(game.options, chosen)
    positions = [position for seed in range(games) for position in turn_ends(game, options, seed)]
    assert isinstance(game, HasOdds) and isinstance(game, AsksFirst)
    odds, checks, exact = [], [], 0
    for position in positions:
        started = process_time()
        figures: Any = game.odds(game.view(position, None), options).picture
        between = process_time()
        game.warning(position, position.state.active, "end", names, options)
        checks.append(process_time() - between)
        odds.append(between - started)
        exact += figures.exact
    return {"positions": len(positions), "exact": exact, "odds_ms": milliseconds(odds), "end_ms": milliseconds(checks)}


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5, help="for each row")
    games = parser.parse_args().games
    print(json.dumps({row: measure(name, options, games) for row, (name, options) in TABLES.items()}))
