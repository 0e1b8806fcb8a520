"""The balance of our Legacy campaign: the computer plays every seat of whole campaigns.

It prints each month's win rate, at the first try and in all, and how often the rarest objective was met. The campaigns
take the story's branches in turn. Only --spoilers names any objective.
"""

import json
from argparse import ArgumentParser
from collections import Counter
from dataclasses import replace
from random import Random
from statistics import mean
from time import process_time
from typing import Any

from games.campaigns import ExitKind
from games.pandemic.legacy.board import MONTHS
from games.pandemic.legacy.campaign import Campaign, CampaignState, to_json
from games.pandemic.legacy.game import Legacy
from games.pandemic.legacy.state import State
from games.pandemic.legacy.story.packing import Story, our_story, packed
from games.playout import playout

LEGACY = Legacy()


def branch(number: int) -> Story:
    """Return our story with one branch's options first, since the computer agrees to the first option."""
    script, deck = our_story().script, []
    for card in script.deck:
        number, first = divmod(number, len(card.options) or 1)
        deck.append(replace(card, options=card.options[first:] + card.options[:first]))
    return packed(replace(script, deck=tuple(deck)))


def last_states(story: Story, players: int, source: Random, january: bool) -> list[State]:
    campaign, states = to_json(Campaign(story, CampaignState())), list[State]()
    while LEGACY.next_game(campaign) and not (january and states):
        *_, (_, outcome) = playout(LEGACY, {}, [LEGACY.computer_preferences] * players, source, True, campaign)
        states.append(outcome.position.state)
        campaign = LEGACY.campaign_after(outcome.position, ExitKind.AS_IT_STANDS)
    return states


def month_in_detail(games: list[State]) -> dict[str, Any]:
    met = Counter(word for state in games for word in state.met)
    in_play = Counter(word for state in games for word in state.unlocked.objectives)
    return {
        "endings": Counter(state.ending for state in games),
        "funding": round(mean(len(state.funded) for state in games), 1),
        "met": {word: f"{met[word]} of {count}" for word, count in in_play.items()},
    }


def wins(games: list[State]) -> str:
    return f"{sum(state.ending == 'won' for state in games)}/{len(games)}"


def measure(campaigns: int, players: int, seed: int, spoilers: bool, january: bool) -> dict[str, Any]:
    started = process_time()
    played = [last_states(branch(at), players, Random(f"{seed}/{at + 1}"), january) for at in range(campaigns)]
    games = [state for states in played for state in states]
    by_month = {name: [state for state in games if state.month == month] for month, name in enumerate(MONTHS)}
    by_month = {name: month for name, month in by_month.items() if month}
    met = Counter(word for state in games for word in state.met)
    return {
        "campaigns": campaigns,
        "games": len(games),
        "first_tries": [wins([state for state in month if not state.retry]) for month in by_month.values()],
        "months": [wins(month) for month in by_month.values()],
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
    parser.add_argument("--january", action="store_true", help="play only the first game of each campaign")
    print(json.dumps(measure(**vars(parser.parse_args()))))
