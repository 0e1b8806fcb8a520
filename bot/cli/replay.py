"""`turnpost replay`: checking a game file move by move."""

from dataclasses import replace
from pathlib import Path
from time import perf_counter
from typing import Any

from bot.referee.tables.game_files import export_record
from bot.terminal import files
from games import game_file, record
from games.capabilities import RunsTrains
from games.refusals import Refusal


def replay(path: Path, picture: Path | None, export: Path | None, best_routes: bool) -> dict[str, Any]:
    """Replay a game file, write any picture or export, and return the report to print."""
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
        files.write(export, export_record(replace(whole, result=result)))
    return report


def _best_routes(whole: record.Record) -> list[dict[str, Any]]:
    """Compare each run that was declared with the best possible."""
    if not isinstance(game := whole.game, RunsTrains):
        raise Refusal(f"--best-routes is for a game with routes to run, and that is a game of {game.title}.")
    runs = []
    for run in game.declared_runs(whole):
        started = perf_counter()
        best, proven = game.best_revenue(run.position)
        search = {"best": best, "proven": proven, "ms": round((perf_counter() - started) * 1000, 2)}
        runs.append({"action": run.action, "company": run.company, "declared": run.declared} | search)
    return runs
