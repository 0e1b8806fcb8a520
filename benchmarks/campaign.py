"""The balance of our Legacy campaign: the computer plays every seat of whole campaigns.

It prints each month's win rate, and how often the rarest objective was met. Only --spoilers names any objective.
"""

import json
from argparse import ArgumentParser
from collections import Counter
from random import Random
from statistics import mean
from time import process_time
from typing import Any

from games.campaigns import ExitKind
from games.pandemic.legacy.board import MONTHS
from games.pandemic.legacy.game import Legacy
from games.pandemic.legacy.state import State
from games.playout import playout

LEGACY = Legacy()


def last_states(players: int, source: Random) -> list[State]:
    campaign, states = LEGACY.new_campaign(None), []
    while LEGACY.next_game(campaign):
        *_, (_, outcome) = playout(LEGACY, {}, [LEGACY.computer_preferences] * players, source, True, campaign)
        states.append(outcome.position.state)
        campaign = LEGACY.campaign_after(outcome.position, ExitKind.AS_IT_STANDS)
    return states


def month_in_detail(games: list[State]) -> dict[str, Any]:
    met = Counter(word for state in games for word in state.met)
    return {
        "endings": Counter(state.ending for state in games),
        "funding": round(mean(len(state.funded) for state in games), 1),
        "met": {word: round(met[word] / len(games), 2) for word in games[0].unlocked.objectives},
    }


def measure(campaigns: int, players: int, seed: int, spoilers: bool) -> dict[str, Any]:
    started = process_time()
    played = [last_states(players, Random(f"{seed}/{number}")) for number in range(1, campaigns + 1)]
    games = [state for states in played for state in states]
    by_month = {name: [state for state in games if state.month == month] for month, name in enumerate(MONTHS)}
    met = Counter(word for state in games for word in state.met)
    return {
        "campaigns": campaigns,
        "games": len(games),
        "months": [round(mean(state.ending == "won" for state in month), 2) for month in by_month.values()],
        "rarest_objective_met": min(met[word] for state in games for word in state.unlocked.objectives),
        "score": round(mean(states[-1].ledger.score() for states in played), 1),
        "characters_lost": round(mean(len(states[-1].ledger.lost) for states in played), 1),
        "ms_a_turn": round(1000 * (process_time() - started) / sum(state.turn for state in games)),
    } | ({name: month_in_detail(month) for name, month in by_month.items()} if spoilers else {})


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--campaigns", type=int, default=50)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--spoilers", action="store_true")
    print(json.dumps(measure(**vars(parser.parse_args()))))
