"""CPU time and size of each game's board, beside a baseline that redraws everything.

The timed positions come from other games than those that warm the caches, so they meet only the caches that a
running bot would have. Where ../shared has real games of an 18xx title, their late positions are timed too.
Last come the pictures that moves cause, from all through those games and with the kinds of game shuffled together.
Name some games to measure only those.
"""

import gc
import json
import sys
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from random import Random
from statistics import mean
from time import process_time
from typing import Any

from PIL import Image

from games.campaigns import ExitKind, HasCampaign
from games.capabilities import HasShortcuts
from games.interface import AnyGame
from games.options import with_defaults
from games.playout import playout
from games.rail.eighteenxx.importing import Import
from games.rail.titles.registry import TITLES
from games.refusals import Refusal
from games.registry import GAMES
from harness.reference import SHARED
from renderer.registry import RENDERERS, draw
from renderer.sprites import blank_oversize, draw_oversize
from renderer.worker import COLLECT_EVERY, RenderJob

SAMPLES = {
    "iberia": (30, (2 / 3,)),
    "pandemic": (30, (2 / 3,)),
    "legacy": (30, (2 / 3,)),
    **dict.fromkeys(TITLES, (3, (0.8, 0.85, 0.9, 0.95, 1))),
}
"""How many games warm the caches, with as many again to be timed, and how far through each its positions are."""
BASELINES, MOVES = 3, 60
NAMES = ("Ana", "Ben", "Chloé", "Dev", "Eve", "Flo")

Sample = tuple[Any, list[str]]


def sampled(game: AnyGame, positions: list[Any], number: int, players: int = 4) -> list[Sample]:
    names = [f"{name} {number}" for name in NAMES]
    steps = (min(int(len(positions) * share), len(positions) - 1) for share in SAMPLES[game.name][1])
    return [(game.view(positions[step], None), names[:players]) for step in steps]


def after_move(game: AnyGame, position: Any, number: int) -> list[RenderJob]:
    """Return the most that a move has drawn: the table's picture, and the close-up in a Pandemic player's panel."""
    subjects = [game.picture(game.view(position, None)), *([game.close_up] if isinstance(game, HasShortcuts) else [])]
    names = [f"{name} {number}" for name in NAMES[:4]]
    return [RenderJob(game.name, game.to_json(position), names, subject) for subject in subjects]


def from_playouts(game: AnyGame, seeds: range, moves: list[list[RenderJob]]) -> list[Sample]:
    """Play some games and return their samples. Add to `moves` the pictures of `MOVES` random moves in them."""
    options, preferences = with_defaults(game.options, {}), [with_defaults(game.preferences, {})] * 4
    samples, campaign = [], None
    for seed in seeds:
        played = playout(game, options, preferences, Random(seed), campaign=campaign)
        positions = [outcome.position for _, outcome in played]
        samples += sampled(game, positions, seed)
        picked = Random(seed).choices(positions, k=MOVES // len(seeds))
        moves += (after_move(game, position, number) for number, position in enumerate(picked, len(moves)))
        if isinstance(game, HasCampaign):  # its boards grow busier month by month
            campaign = game.campaign_after(positions[-1], ExitKind.AS_IT_STANDS)
            campaign = campaign if game.next_game(campaign) else None
    return samples


def from_real_games(game: AnyGame) -> list[Sample]:
    samples = []
    for number, path in enumerate(sorted(SHARED.glob(f"records/{game.name}/real/real-?.json"))):
        with suppress(Refusal):  # a file in the site's oldest format cannot be imported
            replay = Import(TITLES[game.name], json.loads(path.read_bytes()))
            samples += sampled(game, [replay.state.copy() for _ in replay.play()], number, replay.state.players)
    return samples


def baseline(game: str, view: Any, names: list[str]) -> bytes:
    """The same scene, all drawn at three times its size, scaled down and saved as a default PNG."""
    scene = RENDERERS[game].scene(view, names)
    size = (scene.backdrop.size[0], scene.height)
    image = blank_oversize(size, scene.backdrop.paper)
    draw_oversize(image, [(scene.backdrop.shapes, 0, 0), *scene.backdrop.pieces, *scene.pieces])
    png = BytesIO()
    image.resize(size, Image.Resampling.LANCZOS).save(png, "PNG")
    return png.getvalue()


def timed(make: Callable[..., bytes], game: str, positions: list[Sample]) -> tuple[float, int]:
    start = process_time()
    sizes = [len(make(game, *position)) for position in positions]
    return round((process_time() - start) * 1000 / len(sizes), 1), round(mean(sizes) / 1000)


def ours(game: str, view: Any, names: list[str]) -> bytes:
    return draw(game, view, names).png


def beside_baseline(game: str, samples: list[Sample]) -> dict[str, float]:
    ms, kilobytes = timed(ours, game, samples)
    baseline_ms, baseline_kilobytes = timed(baseline, game, samples[:: max(1, len(samples) // BASELINES)])
    return {"ms": ms, "baseline_ms": baseline_ms, "kilobytes": kilobytes, "baseline_kilobytes": baseline_kilobytes}


def measure(game: AnyGame, warming: list[list[RenderJob]], moves: list[list[RenderJob]]) -> dict[str, float]:
    games, _ = SAMPLES[game.name]
    warm_up = from_playouts(game, range(games), warming)
    first_ms, _ = timed(ours, game.name, warm_up[:1])
    timed(ours, game.name, warm_up[1:])
    figures = beside_baseline(game.name, from_playouts(game, range(games, 2 * games), moves))
    if game.name in TITLES and (real := from_real_games(game)):
        figures |= {f"real_{name}": figure for name, figure in beside_baseline(game.name, real).items()}
    return figures | {"first_picture_ms": first_ms}


def main() -> None:
    gc.set_threshold(COLLECT_EVERY)
    warming: list[list[RenderJob]] = []
    moves: list[list[RenderJob]] = []
    figures = {name: measure(GAMES[name], warming, moves) for name in sys.argv[1:] or GAMES}
    gc.freeze()
    for some in (warming, moves):
        seconds: dict[str, list[float]] = {name: [] for name in figures}
        for jobs in Random(0).sample(some, len(some)):
            start = process_time()
            for job in jobs:
                job.render()
            seconds[jobs[0].game].append(process_time() - start)
    print(json.dumps({name: figures[name] | {"move_ms": round(mean(seconds[name]) * 1000, 1)} for name in figures}))


if __name__ == "__main__":
    main()
