"""`turnpost simulate` and `turnpost campaign check`, which need no referee and no people."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any

from tqdm import tqdm

from bot.referee.tables.game_files import export_record
from bot.terminal import files
from bot.terminal.files import read_campaign
from games import record
from games.campaigns import Campaign, ExitKind, HasCampaign
from games.capabilities import HasComputerPlayer
from games.interface import AnyGame, placeholder_names
from games.options import with_defaults
from games.playout import playout
from games.refusals import Refusal
from games.registry import GAMES


class Series:
    """Plays games with the same options, counting their moves and exporting each if asked."""

    def __init__(
        self, game: AnyGame, players: int, options: Mapping[str, str], computer: bool, export: Path | None
    ) -> None:
        self.game, self.computer, self.export = game, computer, export
        self.options = with_defaults(game.options, options)
        self.preferences = [with_defaults(game.preferences, {})] * players
        if computer:
            if not isinstance(game, HasComputerPlayer):
                raise Refusal(f"There is no computer player for {game.title}. Use --strategy random.")
            self.preferences = [dict(game.computer_preferences)] * players
        self.ids = record.numbered(placeholder_names(players))
        self.moves = 0
        if export:
            try:
                export.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise Refusal(f"Cannot use {export} as a folder for the games: {error.strerror}.") from None

    def play(self, label: str, source: Random, campaign: Campaign | None = None) -> Any:
        """Play one game, and return its last position."""
        game = self.game
        played = list(playout(game, self.options, self.preferences, source, self.computer, campaign))
        position = played[-1][1].position
        self.moves += len(played) - 1
        if self.export:
            began = game.campaign_before(position) if isinstance(game, HasCampaign) else None
            steps, result = [step for step, _ in played], record.scores(game, position, self.ids)
            whole = record.Record(game, self.options, self.ids, steps, result, campaign=began)
            files.write(self.export / f"{game.name}-{label}.json", export_record(whole))
        return position


def simulate(series: Series, games: int, seed: int, campaign_file: Path | None) -> dict[str, Any]:
    """Play whole games or campaigns, and return the totals to print."""
    started, game = perf_counter(), series.game
    own = read_campaign(game, campaign_file) if campaign_file else None
    if isinstance(game, HasCampaign):
        totals = _campaigns(series, game, own or game.new_campaign(None), games, seed)
    else:
        totals = _single_games(series, games, seed)
    return {"games": games, "moves": series.moves, **totals, "seconds": round(perf_counter() - started, 3)}


def _single_games(series: Series, games: int, seed: int) -> dict[str, Any]:
    totals = {"finished": 0}
    for number in tqdm(range(1, games + 1), unit="game", mininterval=0.5):
        if result := series.game.result(series.play(f"{seed}-{number}", Random(f"{seed}/{number}"))):
            totals["finished"] += 1
            if result.won is not None:
                totals["wins"] = totals.get("wins", 0) + result.won
    return totals | ({"win_rate": round(totals["wins"] / games, 3)} if "wins" in totals else {})


def _campaigns(series: Series, game: HasCampaign, first: Campaign, campaigns: int, seed: int) -> dict[str, Any]:
    months, finished = game.calendar(first), 0
    for number in tqdm(range(1, campaigns + 1), unit="campaign", mininterval=0.5):
        campaign, source = first, Random(f"{seed}/{number}")
        for played in count(1):
            position = series.play(f"{seed}-{number}-{played}", source, campaign)
            campaign = game.campaign_after(position, ExitKind.AS_IT_STANDS)
            if not (series.game.result(position) and game.next_game(campaign)):
                break
        finished += not game.next_game(campaign)
        months = [before + now for before, now in zip(months, game.calendar(campaign), strict=True)]
    wins, tries = sum(map(sum, months)), sum(map(len, months))
    rates = [round(sum(month) / max(1, len(month)), 3) for month in months]
    return {
        "finished": finished,
        "tries": tries,
        "wins": wins,
        "win_rate": round(wins / max(1, tries), 3),
        "months": rates,
    }


def check_campaign(path: Path) -> dict[str, Any]:
    game = next(game for game in GAMES.values() if isinstance(game, HasCampaign))
    return {"valid": True, "months": len(game.calendar(read_campaign(game, path)))}
