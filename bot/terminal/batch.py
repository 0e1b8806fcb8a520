"""turnpost simulate and turnpost replay: whole games, with no referee and no people."""

import json
from collections.abc import Mapping
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any

from tqdm import tqdm

from bot.terminal import files
from games import game_file, record
from games.interface import AnyGame, stand_in_names
from games.options import with_defaults
from games.playout import playout
from games.refusals import Refusal


def simulate(
    game: AnyGame, games: int, seed: int, players: int, options: Mapping[str, str], export: Path | None
) -> dict[str, Any]:
    options = with_defaults(game.options, options)
    preferences = [with_defaults(game.preferences, {})] * players
    ids = record.numbered(stand_in_names(players))
    if export:
        try:
            export.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal(f"Cannot use {export} as a folder for the games: {error.strerror}.") from None
    started = perf_counter()
    totals = {"games": games, "finished": 0, "moves": 0}
    for number in tqdm(range(1, games + 1), unit="game", mininterval=0.5):
        played = list(playout(game, options, preferences, Random(f"{seed}/{number}")))
        position = played[-1][1].position
        totals["moves"] += len(played) - 1
        if result := game.result(position):
            totals["finished"] += 1
            if result.won is not None:
                totals["wins"] = totals.get("wins", 0) + result.won
        if export:
            whole = record.Record(game, options, ids, [step for step, _ in played], record.scores(game, position, ids))
            files.write(export / f"{game.name}-{seed}-{number}.json", json.dumps(game_file.to_json(whole)).encode())
    return {**totals, "seconds": round(perf_counter() - started, 3)}


def replay(path: Path, picture: Path | None) -> dict[str, Any]:
    started = perf_counter()
    try:
        whole, position = game_file.checked(files.read_json(path))
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None
    seconds = round(perf_counter() - started, 3)
    if picture:
        files.write_picture(picture, whole.game, position, list(whole.players.values()))
    result = record.scores(whole.game, position, whole.players)
    return {"moves": len(whole.steps) - 1, "finished": result is not None, "result": result or {}, "seconds": seconds}
