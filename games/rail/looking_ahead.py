"""A player's turns to come, as they would be if everybody made only safe moves until then."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from games.interface import Names, Unfinished, placeholder_names
from games.rail.decisions import occasion
from games.rail.legal import forced_action
from games.rail.notation.moves import read_move, steps_for, verbs_of
from games.rail.notation.phrases import rephrased
from games.rail.notation.skipping import company_steps
from games.rail.notation.slots import names_in, train_in
from games.rail.notation.words import words_of
from games.rail.round_order import carry_on, next_turn
from games.rail.rules import perform
from games.rail.safe_move import safe_move
from games.rail.state import Asked, Stage, State
from games.refusals import NotUnderstood, Refusal
from games.vocabulary import move_words

LEGAL, FORBIDDEN, NOT_UNDERSTOOD, OUT_OF_PLACE = range(4)
"""How well a move suits a turn, best first."""


def up_next(state: State) -> int | None:
    last_to_pass = (
        state.stage in (Stage.STOCK, Stage.AUCTION) and state.passes == state.players - 1 and not state.turn.acted
    )
    if state.interruption or last_to_pass or state.bids:  # with bids standing, a purchase can set off a contest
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
    named = words_of(state.title).actors.match(words[:1], exactly=True)[0]
    if named and named[0] not in state.title.companies and not state.title.privates[named[0]].homes:
        named = []  # this private has no turn of its own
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
    last_cycle, seen = state.cycle + 1, set[tuple[int, str]]()
    state = state.copy()
    while state.stage != Stage.OVER and state.cycle <= last_cycle:
        if state.stage == Stage.AUCTION and seen:  # what follows depends on who buys what
            return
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
    verbs, _ = verbs_of(state.title).match(rephrased(state, words))
    steps = {step for verb in verbs for step in steps_for(state.title, verb)}
    if verbs == ["buy"] and words[1:] and state.stage != Stage.AUCTION:
        steps &= _steps_for_buying(state, words[1:])
    in_companys_turn = state.actor in state.companies and steps.intersection(company_steps(state))
    if state.asked not in steps and not in_companys_turn and words[0] != "use":
        return OUT_OF_PLACE
    try:
        read_move(state, state.awaited, move, names)
    except Unfinished:
        return LEGAL
    except Refusal as refusal:
        return NOT_UNDERSTOOD if isinstance(refusal, NotUnderstood) else FORBIDDEN
    return LEGAL


def _steps_for_buying(state: State, words: list[str]) -> set[Asked]:
    """Tell what is being bought. "Buy MZA" is for a share, though it could be the start of an offer for a train."""
    known = words_of(state.title)
    if any(word.startswith("train") for word in words):
        return {Asked.TRAINS}
    if known.private_sales and ("private" in words or any(names_in(known.privates, words, exactly=True))):
        return {Asked.STOCK, Asked.TRAINS}
    pairs = ("".join(pair) for pair in pairwise(words))
    if not any(train_in(known, word.removesuffix("s")) for word in (*words, *pairs)):
        return {Asked.STOCK}
    return {Asked.STOCK, Asked.TRAINS} if known.numbered_trains else {Asked.TRAINS}  # "buy 3 NYC" can be either
