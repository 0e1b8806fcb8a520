"""A beam search over what is left of a turn."""

from collections import Counter
from collections.abc import Callable, Iterable
from operator import itemgetter

from games.checkpoints import checkpoint
from games.pandemic.teammate.planner import Planner
from games.pandemic.teammate.search_state import Extra, SearchState, Step

Plan = tuple[Step[Extra], ...]
Line = tuple[float, SearchState[Extra], Plan[Extra]]
Actions = Callable[[SearchState[Extra]], Iterable[Step[Extra]]]
"""The legal actions that are worth a thought, each with its result."""

UNSPENT_ACTION = 0.01
"""Of two plans that come to the same, the shorter."""


def best_plan(
    planner: Planner[Extra], openings: Iterable[Step[Extra]], actions: Actions[Extra] = lambda _: ()
) -> Plan[Extra]:
    """Return the best plan, which is empty to do nothing. The `openings` cost no action and can only come first."""
    start, weights = planner.start, planner.weights
    lines: list[Line[Extra]] = [(planner.score(after), after, ((words, after),)) for words, after in openings]
    lines = sorted(lines, key=itemgetter(0), reverse=True)[: weights.beam_of_events]
    lines.insert(0, (planner.score(start), start, ()))
    by_actions: dict[int, list[Line[Extra]]] = {}
    for line in lines:
        by_actions.setdefault(line[1].actions, []).append(line)
    seen = {node for _, node, _ in lines}
    most = max(by_actions)
    for left in range(most, 0, -1):
        level = by_actions.get(left, [])
        for _, node, plan in level if left == most else _beam(planner, level):
            if planner.wins(node):
                continue
            checkpoint()
            for step in actions(node):
                after = step[1]
                if after not in seen:
                    seen.add(after)
                    by_actions.setdefault(after.actions, []).append((planner.score(after), after, (*plan, step)))
    finalists = [max(level, key=itemgetter(0)) for level in by_actions.values()]
    return max(finalists, key=lambda line: line[0] + UNSPENT_ACTION * line[1].actions)[2]


def _beam(planner: Planner[Extra], level: list[Line[Extra]]) -> list[Line[Extra]]:
    """The best lines, but only a few for each city: a journey shows its worth only once it is over."""
    weights = planner.weights
    kept: list[Line[Extra]] = []
    ending_in: Counter[int] = Counter()
    for line in sorted(level, key=itemgetter(0), reverse=True):
        city = line[1].pawns[planner.seat]
        if ending_in[city] < weights.beam_per_city:
            ending_in[city] += 1
            kept.append(line)
            if len(kept) == weights.beam:
                break
    return kept
