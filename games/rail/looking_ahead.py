"""A player's turns to come, as they would be if everybody made only safe moves until then."""

import re
from collections.abc import Iterator, Sequence

from games.interface import Names, Unfinished, placeholder_names
from games.rail.companies import COMPANIES
from games.rail.decisions import occasion
from games.rail.legal import forced_action
from games.rail.notation.moves import MOVE_WORDS, MOVES, ORDER, read_move
from games.rail.notation.phrases import rephrased
from games.rail.notation.words import ACTOR_WORDS
from games.rail.round_order import carry_on, next_turn
from games.rail.rules import perform
from games.rail.safe_move import safe_move
from games.rail.state import Asked, Stage, State
from games.refusals import NotUnderstood, Refusal
from games.vocabulary import move_words

LEGAL, FORBIDDEN, NOT_UNDERSTOOD, OUT_OF_PLACE = range(4)
"""How well a move suits a turn, best first."""
A_TRAIN = re.compile(r"\b(train|[2-7] ?[hmed])")


def up_next(state: State) -> int | None:
    last_to_pass = state.stage == Stage.STOCK and state.passes == state.players - 1 and not state.turn.acted
    if state.interruption or last_to_pass:
        return None
    ahead = state.copy()
    next_turn(ahead)
    carry_on(ahead)
    # Who begins the next round depends on how this one ends.
    while ahead.stage != Stage.OVER and ahead.round_name == state.round_name:
        if not (forced := forced_action(ahead)):
            return None if ahead.awaited == state.awaited else ahead.awaited
        perform(ahead, forced)
    return None


def turns_ahead(state: State, seat: int) -> tuple[str, ...]:
    turns = _turns_to_come(state, [seat], placeholder_names(state.players))
    return tuple(turn.actor for turn in turns if turn.stage == Stage.OPERATING)


def skip_to(state: State, seats: Sequence[int], first_move: str, names: Names) -> State:
    words = move_words(first_move)
    named = ACTOR_WORDS.match(words[:1], exactly=True)[0]
    ranked: list[tuple[int, State]] = []
    for turn in _turns_to_come(state, seats, names):
        if named in ([], [turn.actor]):
            rank = _suits(turn, first_move, words[len(named) :], names)
            if rank == LEGAL:
                return turn
            ranked.append((rank, turn))
    if not ranked:
        raise Refusal(f"As things stand, you have no turn to come{f' with {named[0]}' if named else ''}.")
    return min(ranked, key=lambda pair: pair[0])[1]


def _turns_to_come(state: State, seats: Sequence[int], names: Names) -> Iterator[State]:
    """Yield the first of each kind of turn that these seats have coming, as that is when a queued move is played."""
    under_way = state.turn.number if occasion(state) and state.awaited in seats else None
    last_cycle, seen = state.cycle + 1, set()
    state = state.copy()
    while state.stage != Stage.OVER and state.cycle <= last_cycle:
        if forced := forced_action(state):
            perform(state, forced)
            continue
        kind = (state.awaited, occasion(state))
        if all((state.awaited in seats, occasion(state), state.turn.number != under_way, kind not in seen)):
            seen.add(kind)
            yield state.copy()
        state = read_move(state, state.awaited, safe_move(state), names)[0].state


def _suits(state: State, move: str, words: list[str], names: Names) -> int:
    """Rank how well a move suits a turn, from LEGAL to OUT_OF_PLACE."""
    if not words:
        return LEGAL
    verbs, _ = MOVE_WORDS.match(rephrased(state, words))
    steps = {step for verb in verbs for step in MOVES[verb].answers}
    if verbs == ["buy"] and words[1:]:  # "buy MZA" is for a share, though it could be the start of an offer for a train
        steps = {Asked.TRAINS if A_TRAIN.search(" ".join(words)) else Asked.STOCK}
    if state.asked not in steps and not (state.actor in COMPANIES and steps.intersection(ORDER)):
        return OUT_OF_PLACE
    try:
        read_move(state, state.awaited, move, names)
    except Unfinished:
        return LEGAL
    except Refusal as refusal:
        return NOT_UNDERSTOOD if isinstance(refusal, NotUnderstood) else FORBIDDEN
    return LEGAL
