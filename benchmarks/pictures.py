"""CPU time and size of each game's board, beside a baseline that redraws everything.

Every position is from the middle of a different game, so the timed pictures meet only the caches that a running
bot would have.
"""

import json
from collections.abc import Callable
from io import BytesIO
from random import Random
from statistics import mean
from time import process_time
from typing import Any

from PIL import Image

from games.interface import AnyGame
from games.options import with_defaults
from games.playout import playout
from games.registry import GAMES
from renderer.painting import blank_oversize, draw_oversize
from renderer.registry import RENDERERS, draw

WARM_UP, TIMED, BASELINES = 30, 30, 6


def middle_of_a_game(game: AnyGame, seed: int) -> tuple[Any, list[str]]:
    names = [f"{name} {seed}" for name in ("Ana", "Ben", "Chloé", "Dev")]
    preferences = [with_defaults(game.preferences, {})] * len(names)
    outcomes = [outcome for _, outcome in playout(game, with_defaults(game.options, {}), preferences, Random(seed))]
    return game.view(outcomes[len(outcomes) * 2 // 3].position, None), names


def baseline(game: str, view: Any, names: list[str]) -> bytes:
    """The same scene, all drawn at three times its size, scaled down and saved as a default PNG."""
    scene = RENDERERS[game].scene(view, names)
    size = (scene.backdrop.size[0], scene.height)
    image = blank_oversize(size, scene.backdrop.paper)
    draw_oversize(image, [(scene.backdrop.shapes, 0, 0), *scene.pieces])
    png = BytesIO()
    image.resize(size, Image.Resampling.LANCZOS).save(png, "PNG")
    return png.getvalue()


def timed(make: Callable[..., bytes], game: str, positions: list[tuple[Any, list[str]]]) -> tuple[float, int]:
    start = process_time()
    sizes = [len(make(game, *position)) for position in positions]
    return round((process_time() - start) * 1000 / len(sizes), 1), round(mean(sizes) / 1000)


def measure(game: AnyGame) -> dict[str, float]:
    def ours(*arguments: Any) -> bytes:
        return draw(*arguments).png

    positions = [middle_of_a_game(game, seed) for seed in range(WARM_UP + TIMED)]
    first_ms, _ = timed(ours, game.name, positions[:1])
    timed(ours, game.name, positions[1:WARM_UP])
    ms, kilobytes = timed(ours, game.name, positions[WARM_UP:])
    baseline_ms, baseline_kilobytes = timed(baseline, game.name, positions[-BASELINES:])
    return {
        "ms": ms,
        "baseline_ms": baseline_ms,
        "kilobytes": kilobytes,
        "baseline_kilobytes": baseline_kilobytes,
        "first_picture_ms": first_ms,
    }


if __name__ == "__main__":
    print(json.dumps({name: measure(game) for name, game in GAMES.items()}))
