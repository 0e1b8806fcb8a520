"""turnpost simulate and turnpost replay: whole games, with no referee and no people."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any

from tqdm import tqdm

from bot.referee.files import exported
from bot.terminal import files
from games import game_file, record
from games.extras import HasComputerPlayer, RunsTrains
from games.interface import AnyGame, stand_in_names
from games.options import with_defaults
from games.playout import playout
from games.refusals import Refusal


def simulate(
    game: AnyGame, games: int, seed: int, players: int, options: Mapping[str, str], export: Path | None, computer: bool
) -> dict[str, Any]:
    options = with_defaults(game.options, options)
    preferences = [with_defaults(game.preferences, {})] * players
    if computer:
        if not isinstance(game, HasComputerPlayer):
            raise Refusal(f"There is no computer player for {game.title}. Use --strategy random.")
        preferences = [dict(game.computer_preferences)] * players
    ids = record.numbered(stand_in_names(players))
    if export:
        try:
            export.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal(f"Cannot use {export} as a folder for the games: {error.strerror}.") from None
    started = perf_counter()
    totals = {"games": games, "finished": 0, "moves": 0}
    for number in tqdm(range(1, games + 1), unit="game", mininterval=0.5):
        played = list(playout(game, options, preferences, Random(f"{seed}/{number}"), computer))
        position = played[-1][1].position
        totals["moves"] += len(played) - 1
        if result := game.result(position):
            totals["finished"] += 1
            if result.won is not None:
                totals["wins"] = totals.get("wins", 0) + result.won
        if export:
            whole = record.Record(game, options, ids, [step for step, _ in played], record.scores(game, position, ids))
            files.write(export / f"{game.name}-{seed}-{number}.json", exported(whole))
    rate = {"win_rate": round(totals["wins"] / games, 3)} if "wins" in totals else {}
    return {**totals, **rate, "seconds": round(perf_counter() - started, 3)}


def replay(path: Path, picture: Path | None, export: Path | None, best_routes: bool) -> dict[str, Any]:
    started = perf_counter()
    try:
        whole, position = game_file.checked(files.read_json(path))
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None
    seconds = round(perf_counter() - started, 3)
    result = record.scores(whole.game, position, whole.players)
    report = {"moves": len(whole.steps) - 1, "finished": result is not None, "result": result or {}, "seconds": seconds}
    if export and export.exists() and export.samefile(path):
        raise Refusal(f"--export would write over {path} itself. Give it another name.")
    if best_routes:
        report["routes"] = _best_routes(whole)
    if picture:
        files.write_picture(picture, whole.game, position, list(whole.players.values()))
    if export:
        files.write(export, exported(replace(whole, result=result)))
    return report


def _best_routes(whole: record.Record) -> list[dict[str, Any]]:
    if not isinstance(game := whole.game, RunsTrains):
        raise Refusal(f"--best-routes is for a game with routes to run, and that is a game of {game.title}.")
    runs = []
    for run in game.declared_runs(whole):
        started = perf_counter()
        best, proven = game.best_revenue(run.position)
        search = {"best": best, "proven": proven, "ms": round((perf_counter() - started) * 1000, 2)}
        runs.append({"action": run.action, "company": run.company, "declared": run.declared} | search)
    return runs
