"""The list of moves, when each may be made, and making one."""

from collections.abc import Callable
from dataclasses import dataclass

from games.interface import Names
from games.move_parser import Argument
from games.rail import rules
from games.rail.actions import Answer, Issue, Pass, Redeem
from games.rail.companies import PRIVATES, STATIONS
from games.rail.legal import forced_action, legal_actions
from games.rail.notation import building_moves, run_moves, station_moves, stock_moves, train_moves
from games.rail.notation.forms import Form
from games.rail.notation.mover import FOR_ACTOR, Mover, like, not_acting
from games.rail.notation.offers import first_choices
from games.rail.notation.phrases import is_negated, rephrased
from games.rail.notation.slots import names_in
from games.rail.notation.spelling import CONFIRM
from games.rail.notation.words import ACTOR_WORDS, STEP_WORDS
from games.rail.state import Asked, Stage, State
from games.rail.steps.issuing import issue_objection, redeem_objection
from games.rail.titles.g1858.data import money
from games.rail.titles.g1858.rounds import OPERATING_TURN as COMPANY_TURN
from games.refusals import Ambiguous, IllegalMove, NotNow, NotUnderstood
from games.text import listed
from games.vocabulary import Vocabulary


@dataclass(frozen=True)
class Move:
    """One kind of move: how it is read, the steps at which it can be made, and its other verbs."""

    read: Callable[[Mover], str]
    """Plays it, and returns its standard spelling."""
    answers: tuple[Asked, ...]
    aliases: tuple[str, ...] = ()


MY_TURN = "[my|the|this|its] turn"
PASS_IN_TURN = Form(f"{{ [on] [the] <step> [step], {FOR_ACTOR} }}", like("pass", "pass station", "done"))
PASS = {
    Asked.STOCK: Form(f"[{MY_TURN}]", 'To pass one turn, say just "pass". Put ; between two moves.'),
    Asked.AUCTION: Form("[[on|of|from] [the] (<private> [auction] | auction | this [auction])]", like("pass")),
    Asked.FREE_STATION: Form("[[on] [the] [free] (station|token)]", like("pass")),
    Asked.CLOSE_PRIVATE: Form(f"[{FOR_ACTOR}]", like("cash")),
}
DONE = Form(f"{{ [with] {MY_TURN}, {FOR_ACTOR} }}", like("done"))
ANSWER = Form("[[to] (it | [the|this] (offer|exchange|deal|sale))]", like("agree", "refuse"))


def _buy(mover: Mover) -> str:
    return (stock_moves.buy_share if mover.state.stage == Stage.STOCK else train_moves.buy_train)(mover)


def _pass(mover: Mover) -> str:
    """Pass one step or, as in "skip station", every step up to and including the one named."""
    said, auction = mover.read(PASS.get(mover.state.asked, PASS_IN_TURN)), mover.state.turn.auction
    if auction and "private" in said and auction.private not in said["private"].meanings:
        raise IllegalMove(f'It is {auction.private} that is being auctioned. To drop out, say "pass".')
    if "step" not in said:
        return mover.do(Pass())
    word = mover.meaning(Argument("", STEP_WORDS), said["step"])
    _skip_to(mover, Asked(word), word)
    mover.do(Pass())
    return f"pass {word}"


def _done(mover: Mover) -> str:
    mover.read(DONE)
    turn = mover.state.turn.number
    while mover.state.turn.number == turn:
        _skip_step(mover)
    return "done"


def _agree(mover: Mover) -> str:
    mover.read(ANSWER)
    return mover.do(Answer(True))


def _refuse(mover: Mover) -> str:
    if mover.state.asked != Asked.CONSENT:
        return _pass(mover)
    mover.read(ANSWER)
    return mover.do(Answer(False))


STOCK, TRAINS, SHARES = (Asked.STOCK,), (Asked.TRAINS,), (Asked.SHARES,)
OPTIONAL = (Asked.TRACK, Asked.STATION, Asked.TRAINS, Asked.SHARES)
ORDER = [step.name for step in COMPANY_TURN]

MOVES = {
    "bid": Move(stock_moves.bid, (Asked.STOCK, Asked.AUCTION), ("auction", "raise")),
    "buy": Move(_buy, (Asked.STOCK, Asked.TRAINS), ("purchase", "offer")),
    "sell": Move(stock_moves.sell, STOCK, ("dump",)),
    "start": Move(stock_moves.start, STOCK, ("float", "par", "found")),
    "exchange": Move(stock_moves.exchange, (Asked.STOCK, Asked.CLOSE_PRIVATE), ("swap", "trade")),
    "convert": Move(stock_moves.convert, STOCK),
    "cash": Move(_pass, (Asked.CLOSE_PRIVATE,), ("take cash", "take the cash", "cash in")),
    "agree": Move(_agree, (Asked.CONSENT,), ("accept", "approve", "deal")),
    "refuse": Move(_refuse, (Asked.CONSENT, Asked.FREE_STATION), ("no", "decline", "deny", "no deal")),
    "lay": Move(building_moves.lay, (Asked.TRACK,), ("upgrade", "build", "tile", "track")),
    "station": Move(
        station_moves.station,
        (Asked.STATION, Asked.HOME_STATION, Asked.FREE_STATION),
        ("token", "home"),
    ),
    "run": Move(run_moves.run, (Asked.RUN,)),
    "pay": Move(train_moves.pay, (Asked.DIVIDEND,), ("payout", "dividend")),
    "half": Move(train_moves.pay_half, (Asked.DIVIDEND,), ("half pay", "split")),
    "withhold": Move(train_moves.withhold, (Asked.DIVIDEND,), ("hold", "keep")),
    "scrap": Move(train_moves.scrap, TRAINS),
    "emergency": Move(train_moves.issue, TRAINS, ("emergency issue",)),
    "discard": Move(train_moves.discard, (Asked.DISCARD,)),
    "issue": Move(train_moves.issue, SHARES),
    "redeem": Move(train_moves.redeem, SHARES, ("buy back",)),
    "pass": Move(_pass, (*STOCK, Asked.AUCTION, Asked.FREE_STATION, Asked.CLOSE_PRIVATE, *OPTIONAL), ("skip",)),
    "drop out": Move(_pass, (Asked.AUCTION,), ("drop", "fold")),
    "done": Move(_done, (*STOCK, *OPTIONAL, Asked.RUN), ("end", "end turn", "end my turn", "finish")),
}
MOVE_WORDS = Vocabulary("move", {word: (word, *move.aliases) for word, move in MOVES.items()})
CONFIRMING = (CONFIRM, "confirmed", "anyway", "yes")
DUE = {Asked.RUN: '"run best"', Asked.DIVIDEND: '"pay", "pay half" or "withhold"'}


def _skip_step(mover: Mover) -> None:
    state = mover.state
    if state.asked in (*OPTIONAL, Asked.STOCK):
        mover.do(Pass())
    elif state.asked == Asked.RUN and (forced := forced_action(state)):
        mover.do(forced)
    else:
        raise _must_first(state)


def _open_moves(state: State) -> list[str]:
    """The first words of the moves that the buttons offer."""
    return list(dict.fromkeys(choice.move.split()[0] for choice in first_choices(state)))


def _must_first(state: State) -> IllegalMove:
    ways = DUE.get(state.asked) or listed((f'"{word}"' for word in _open_moves(state)), "or")
    return IllegalMove(f"First {rules.task(state)}, with {ways}.")


def _skip_to(mover: Mover, step: Asked, word: str) -> None:
    """Pass the optional steps before a later one, so that a turn needs no "pass" in the middle."""
    state, turn = mover.state, mover.state.turn
    if turn.operator in PRIVATES and step != Asked.TRACK:
        raise IllegalMove(f'{turn.operator} is a private, and can only "lay" track or "pass".')
    if ORDER.index(step) < ORDER.index(turn.step):
        never_had_it = (step == Asked.RUN and not state.operating.trains) or (
            step == Asked.DIVIDEND and not turn.earnings
        )
        now = f"and must now {state.step.task} (rule 9)"
        passed = f"{turn.operator} is past the step to {state.title.steps[step].task}, {now}."
        raise IllegalMove(f'{_why_skipped(state, state, step, word)} Leave out "{word}".' if never_had_it else passed)
    while state.asked != step:
        if word == "issue" and state.asked == Asked.TRAINS and Issue in map(type, legal_actions(state)):
            # Skipping the train step by mistake would cost the company a space on the market.
            raise Ambiguous(
                f'{turn.operator} has no train. To issue shares for one, say "emergency". To go without, say '
                '"pass trains" and then "issue".'
            )
        before = state.copy()
        _skip_step(mover)
        if state.turn is not turn or ORDER.index(turn.step) > ORDER.index(step):
            raise IllegalMove(_why_skipped(before, state, step, word))


def _why_skipped(before: State, after: State, step: Asked, word: str) -> str:
    symbol = before.turn.operator
    if not (company := after.companies.get(symbol)):
        return f"{symbol} would close before that, as its price falls below P50 (rule 5)."
    if step == Asked.SHARES:
        objection = redeem_objection(before, Redeem(1)) if word == "redeem" else issue_objection(before, Issue(1))
        return objection or f"{symbol} cannot issue or redeem this turn (rule 9.9)."
    if step == Asked.TRAINS and len(company.trains) >= after.train_limit(company):
        return f"{symbol} is at its limit of {len(company.trains)} trains (rule 9.8)."
    return {
        Asked.STATION: f"{symbol} has placed all {STATIONS} of its stations (rule 9.4).",
        Asked.RUN: f"{symbol} has no train to run.",
        Asked.DIVIDEND: f"{symbol} has no earnings to pay or withhold.",
        Asked.TRAINS: f"{symbol} has {money(company.cash)}, which buys no train, so it has no train step (rule 9.8).",
    }[step]


def _out_of_place(state: State, word: str) -> IllegalMove | None:
    """Why this kind of move cannot be made now, even by skipping ahead."""
    answers = MOVES[word].answers
    if state.asked in answers:
        return None
    if state.stage == Stage.OPERATING and not state.interruption and any(step in ORDER for step in answers):
        return _must_first(state) if word in ("pass", "done") else None
    if state.asked == Asked.STOCK:
        return IllegalMove(f'You cannot use "{word}" now: this is your turn in a stock round.')
    if state.asked in OPTIONAL:
        return IllegalMove(f'You cannot use "{word}" now. Play is waiting for you to {rules.task(state)}.')
    return _must_first(state)


def _not_now(state: State, seat: int, names: Names) -> str | None:
    if state.asked == Asked.NOTHING:
        return "The game is over."
    if seat != state.awaited:
        return f"It is not your turn. We are waiting for {names[state.awaited]} to {rules.task(state)}."
    return None


def read_move(state: State, seat: int, text: str, names: Names, *, for_menu: bool = False) -> tuple[Mover, str]:
    """Play a move on a copy of the state, and return the `Mover` that holds the copy and the standard spelling."""
    mover = Mover(state, text, names, for_menu=for_menu)
    words = mover.words
    while len(words.rest) > 1 and words.rest[-1] in CONFIRMING:
        mover.confirmed = bool(words.rest.pop())
    named = ACTOR_WORDS.match(words.rest[:1], exactly=True)[0] if state.actor and len(words.rest) > 1 else []
    words.rest = rephrased(state, words.rest[len(named) :])
    if is_negated(words.rest):
        raise NotUnderstood('That says what not to do, so I played nothing. Say what to do, or "pass" to do nothing.')

    def objection(word: str) -> str | None:
        return str(refusal) if seat == state.awaited and (refusal := _out_of_place(state, word)) else None

    not_now = _not_now(state, seat, names)
    known = any(names_in(MOVE_WORDS, words.rest))
    if not_now and words.at_end:
        raise NotNow(not_now)
    if not_now and not known:
        unknown = MOVE_WORDS.unknown(words.rest, ())
        raise NotUnderstood(f"{unknown} {not_now}", suggestion=unknown.suggestion)
    if words.rest and not known:
        raise MOVE_WORDS.unknown(words.rest, _open_moves(state))
    word = words.pick(Argument("Which move?", MOVE_WORDS, objection, among=None if known else _open_moves(state)))
    if not_now:
        raise NotNow(not_now)
    if named and named != [state.actor]:
        raise not_acting(state, named[0])
    if state.asked not in (answers := MOVES[word].answers):
        _skip_to(mover, next(step for step in answers if step in ORDER), word)
    return mover, MOVES[word].read(mover)
