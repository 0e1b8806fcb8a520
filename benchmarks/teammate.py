"""How often a table of computer teammates wins, and the CPU time that it takes to decide a turn.

Roles are dealt. Game number N of each row is shuffled from the seed `--seed` + N.
"""

import json
from argparse import ArgumentParser
from collections import Counter
from itertools import product
from random import Random
from time import process_time
from typing import Any

from games.campaigns import HasCampaign
from games.capabilities import HasComputerPlayer
from games.chance import Shuffler
from games.interface import placeholder_names
from games.options import with_defaults
from games.registry import GAMES

PLAYERS = (2, 4)
DIFFICULTIES = ("introductory", "standard")


def play(name: str, players: int, difficulty: str, seed: int) -> tuple[Any, float]:
    """The last state, and the seconds spent on advice."""
    game, names, chance = GAMES[name], placeholder_names(players), Shuffler(Random(seed))
    assert isinstance(game, HasComputerPlayer)
    preferences = [game.computer_preferences] * players
    position = game.set_up(players, with_defaults(game.options, {"difficulty": difficulty}), chance).position
    thinking = 0.0
    while not game.result(position):
        if automatic := game.automatic(position, preferences):
            seat, move = automatic
        else:
            seat = game.decisions(position, names)[0].seat
            view, started = game.view(position, seat), process_time()
            move = game.advice(view).move
            thinking += process_time() - started
        position = game.play(position, seat, move, names, chance).position
    return position.state, thinking


def measure(name: str, players: int, difficulty: str, seeds: range) -> dict[str, object]:
    games = [play(name, players, difficulty, seed) for seed in seeds]
    endings = Counter(state.ending for state, _ in games)
    return {
        "games": len(games),
        "win_rate": round(endings.pop("won", 0) / len(games), 3),
        "ms_per_turn": round(1000 * sum(seconds for _, seconds in games) / sum(state.turn for state, _ in games), 1),
        "lost_to": dict(endings.most_common()),
    }


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each row")
    parser.add_argument("--seed", type=int, default=2_000_000)
    parser.add_argument("--players", type=int, nargs="+", default=PLAYERS)
    parser.add_argument("--difficulty", nargs="+", default=DIFFICULTIES)
    asked = parser.parse_args()
    seeds = range(asked.seed, asked.seed + asked.games)
    rows = list(product(asked.players, asked.difficulty))
    figures = {
        name: {f"{players} players, {level}": measure(name, players, level, seeds) for players, level in rows}
        for name, game in GAMES.items()
        if isinstance(game, HasComputerPlayer) and not isinstance(game, HasCampaign)
    }
    print(json.dumps({"seed": asked.seed, **figures}))
