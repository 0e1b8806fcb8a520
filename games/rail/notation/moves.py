"""The list of moves, when each may be made, and making one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from games.interface import Names
from games.move_parser import Argument
from games.rail import actions as act
from games.rail import rules
from games.rail.legal import side_actions
from games.rail.notation import building_moves, deals, private_moves, run_moves, station_moves, stock_moves, train_moves
from games.rail.notation.counter_offers import counter
from games.rail.notation.forms import Form
from games.rail.notation.mover import FOR_ACTOR, Mover, like, not_acting
from games.rail.notation.phrases import contested, is_negated, rephrased
from games.rail.notation.powers import power_lays, with_verb
from games.rail.notation.skipping import (
    OPTIONAL,
    company_steps,
    must_first,
    open_moves,
    skip_step,
    skip_through,
    skip_to,
)
from games.rail.notation.slots import names_in
from games.rail.notation.spelling import CONFIRM, par_verb
from games.rail.notation.words import STEP_WORDS, action_kinds
from games.rail.state import Asked, Stage, State
from games.rail.title import Title
from games.refusals import IllegalMove, NotNow, NotUnderstood
from games.vocabulary import Vocabulary


@dataclass(frozen=True)
class Move:
    """One kind of move: how it is read, the steps at which it can be made, and its other verbs."""

    read: Callable[[Mover], str]
    """Plays it, and returns its standard spelling."""
    kinds: tuple[type, ...]
    """The actions that it can be. A title that has none of them does not have the move."""
    answers: tuple[Asked, ...]
    aliases: tuple[str, ...] = ()
    skips: bool = True
    """The optional steps before its own are passed before it is read. Otherwise `read` does that if it needs to."""


MY_TURN = "[my|the|this|its] turn"
PASS_IN_TURN = Form(f"{{ [on] [the] <step> [step], {FOR_ACTOR} }}", like("pass", "pass station", "done"))
PASS_ONE_TURN = Form(f"[{MY_TURN}]", 'To pass one turn, say just "pass". Put ; between two moves.')
DROP_OUT = Form("[[on|of|from] [the] (<private> [auction] | auction | contest | this [auction])]", like("pass"))
PASS = {
    Asked.STOCK: PASS_ONE_TURN,
    Asked.WATERFALL: PASS_ONE_TURN,
    Asked.AUCTION: DROP_OUT,
    Asked.CONTEST: DROP_OUT,
    Asked.FREE_STATION: Form("[[on] [the] [free] (station|token)]", like("pass")),
    Asked.PRIVATE_TRACK: Form(f"{{ [on] [the] [free] (tile|track), {FOR_ACTOR} }}", like("pass")),
    Asked.CLOSE_PRIVATE: Form(f"[{FOR_ACTOR}]", like("cash")),
}
DONE = Form(f"{{ [with] {MY_TURN}, {FOR_ACTOR} }}", like("done"))
ANSWER = Form("[[to] (it | [the|this] (offer|exchange|deal|sale))]", like("agree", "refuse"))


def _pass(mover: Mover) -> str:
    """Pass one step or, as in "skip station", every step up to and including the one named."""
    said, auctioned = mover.read(PASS.get(mover.state.asked, PASS_IN_TURN)), contested(mover.state)
    if "private" in said and auctioned not in said["private"].meanings:
        raise IllegalMove(f'It is {auctioned} that is being auctioned. To drop out, say "pass".')
    if "step" not in said:
        if mover.state.asked in (Asked.RUN, Asked.DIVIDEND):
            raise must_first(mover.state)
        return mover.do(act.Pass())
    word = mover.meaning(Argument("", STEP_WORDS), said["step"])
    skip_through(mover, Asked(word))
    return f"pass {word}"


def _done(mover: Mover) -> str:
    mover.read(DONE)
    turn = mover.state.turn.number
    while mover.state.turn.number == turn:
        skip_step(mover)
    return "done"


def _agree(mover: Mover) -> str:
    mover.read(ANSWER)
    return mover.do(act.Answer(True))


def _refuse(mover: Mover) -> str:
    if mover.state.asked != Asked.CONSENT:
        return _pass(mover)
    mover.read(ANSWER)
    return mover.do(act.Answer(False))


def _lay(mover: Mover) -> str:
    if mover.state.asked != Asked.TRACK and not _may_be_a_power(mover):
        skip_to(mover, Asked.TRACK, "lay")
    return building_moves.lay(mover)


def _may_be_a_power(mover: Mover) -> bool:
    """Whether a lay outside the track step is meant as a private's, so that its refusal should be about that."""
    rest, known = mover.words.rest, mover.known
    named = any(any(names_in(known.powers, rest[at:], exactly=True)) for at in range(len(rest)))
    special = any(known.tiles.get(word) in known.title.board.tile_set.private_only for word in rest)
    return named or special or bool(power_lays(mover.state, mover.seat))


STOCK, TRAINS, SHARES, DIVIDEND = (Asked.STOCK,), (Asked.TRAINS,), (Asked.SHARES,), (Asked.DIVIDEND,)
BIDDING = (Asked.AUCTION, Asked.CONTEST)
OFFERS = (Asked.FREE_STATION, Asked.PRIVATE_TRACK)

MOVES = {
    "bid": Move(private_moves.bid, (act.Bid,), (*STOCK, Asked.WATERFALL, *BIDDING), ("auction", "raise")),
    "buy": Move(
        deals.buy, (act.Buy, act.BuyPrivate), (*STOCK, Asked.WATERFALL, *TRAINS), ("purchase", "offer"), skips=False
    ),
    "sell": Move(deals.sell, (act.Sell, act.BuyPrivate), (*STOCK, *TRAINS), ("dump",), skips=False),
    "start": Move(stock_moves.start, (act.Par,), (*STOCK, Asked.PAR), ("float", "par", "found")),
    "par": Move(stock_moves.start, (act.Par,), (*STOCK, Asked.PAR), ("float", "start", "found", "open")),
    "exchange": Move(stock_moves.exchange, (act.Exchange,), (*STOCK, Asked.CLOSE_PRIVATE), ("swap", "trade")),
    "convert": Move(stock_moves.convert, (act.Convert,), STOCK),
    "cash": Move(_pass, (act.StartWithPrivate,), (Asked.CLOSE_PRIVATE,), ("take cash", "take the cash", "cash in")),
    "agree": Move(_agree, (act.Answer,), (Asked.CONSENT,), ("accept", "approve", "deal")),
    "refuse": Move(_refuse, (act.Answer,), (Asked.CONSENT, *OFFERS), ("no", "decline", "deny", "no deal")),
    "counter": Move(counter, (act.CounterOffer,), (Asked.CONSENT,), ("counter offer", "counteroffer")),
    "lay": Move(
        _lay,
        (act.Lay, act.PrivateLay),
        (Asked.TRACK, Asked.PRIVATE_TRACK),
        ("upgrade", "build", "tile", "track"),
        skips=False,
    ),
    "station": Move(
        station_moves.station,
        (act.Station,),
        (Asked.STATION, Asked.HOME_STATION, Asked.FREE_STATION),
        ("token", "home"),
    ),
    "run": Move(run_moves.run, (act.Run,), (Asked.RUN,)),
    "pay": Move(train_moves.pay, (act.Pay,), DIVIDEND, ("payout", "dividend")),
    "half": Move(train_moves.pay_half, (act.Pay,), DIVIDEND, ("half pay", "split")),
    "withhold": Move(train_moves.withhold, (act.Pay,), DIVIDEND, ("hold", "keep")),
    "trade in": Move(train_moves.trade_in, (act.TradeIn,), TRAINS),
    "bankrupt": Move(train_moves.go_bankrupt, (act.Bankrupt,), TRAINS),
    "scrap": Move(train_moves.scrap, (act.Scrap,), TRAINS),
    "emergency": Move(train_moves.issue, (act.Issue,), TRAINS, ("emergency issue",)),
    "discard": Move(train_moves.discard, (act.Discard,), (Asked.DISCARD,)),
    "issue": Move(train_moves.issue, (act.Issue,), SHARES),
    "redeem": Move(train_moves.redeem, (act.Redeem,), SHARES, ("buy back",)),
    "pass": Move(
        _pass,
        (act.Pass,),
        (*STOCK, Asked.WATERFALL, *BIDDING, *OFFERS, Asked.CLOSE_PRIVATE, *OPTIONAL),
        ("skip",),
        skips=False,
    ),
    "drop out": Move(_pass, (act.Pass,), BIDDING, ("drop", "fold")),
    "done": Move(_done, (act.Pass,), (*STOCK, *OPTIONAL, Asked.RUN), ("end", "end turn", "end my turn", "finish")),
}
CONFIRMING = (CONFIRM, "confirmed", "anyway", "yes")


@cache
def verbs_of(title: Title) -> Vocabulary:
    """Return the verbs of the moves that a title has."""
    moves = {word: move for word, move in MOVES.items() if action_kinds(title).intersection(move.kinds)}
    del moves["start" if par_verb(title) == "par" else "par"]  # each is the other's alias
    return Vocabulary("move", {word: (word, *move.aliases) for word, move in moves.items()})


def steps_for(title: Title, word: str) -> list[Asked]:
    """List the steps of a title at which a kind of move can be made."""
    move = MOVES[word]
    if word not in ("bid", "sell", "exchange"):
        return [step for step in move.answers if step in title.steps]
    return [step for step in move.answers if step in title.steps and move.kinds[0] in title.steps[step].rules]


def _is_beside_the_step(state: State, word: str) -> bool:
    """Whether this kind of move can be a side action, which is open at any step."""
    kinds = state.title.side_actions.keys() & MOVES[word].kinds
    return rules.takes_side_actions(state) and bool(
        kinds if state.stage == Stage.OPERATING else kinds - {act.BuyPrivate}
    )


def _out_of_place(state: State, word: str) -> IllegalMove | None:
    """Say why this kind of move cannot be made now, even by skipping ahead."""
    answers = steps_for(state.title, word)
    if state.asked in answers or _is_beside_the_step(state, word):
        return None
    if state.stage == Stage.OPERATING and not state.interruption and set(answers) & set(company_steps(state)):
        return must_first(state) if word == "done" else None
    if state.asked == Asked.STOCK:
        return IllegalMove(f'You cannot use "{word}" now: this is your turn in a stock round.')
    if state.asked == Asked.WATERFALL:
        return IllegalMove(f'You cannot use "{word}" until the auction is over. You can "buy", "bid" or "pass".')
    if state.asked in OPTIONAL:
        return IllegalMove(f'You cannot use "{word}" now. Play is waiting for you to {rules.task(state)}.')
    return must_first(state)


def _open_verbs(state: State) -> list[str]:
    return [verbs_of(state.title).find(words) for words in open_moves(state)]


def _may_interrupt(mover: Mover, word: str) -> bool:
    """Whether a player who is not awaited may go on with this move: a private's power, or their own discard."""
    state, seat = mover.state, mover.seat
    if word == "discard":
        return any(state.companies[symbol].director == seat for symbol in state.turn.discarding)
    if not _is_beside_the_step(state, word):
        return False
    if word == "lay":
        return _may_be_a_power(mover)
    return word == "exchange" or any(type(one) is act.BuyPrivate for one in side_actions(state, seat))


def read_move(state: State, seat: int, text: str, names: Names, *, for_menu: bool = False) -> tuple[Mover, str]:
    """Play a move on a copy of the state, and return the `Mover` that holds the copy and the standard spelling."""
    mover = Mover(state, seat, text, names, for_menu=for_menu)
    words, verbs = mover.words, verbs_of(state.title)
    while len(words.rest) > 1 and words.rest[-1] in CONFIRMING:
        mover.confirmed = bool(words.rest.pop())
    rest = with_verb(mover, words.rest)
    named, length = mover.known.actors.match(rest[:-1][:2], exactly=True) if state.actor else ([], 0)
    words.rest = with_verb(mover, rephrased(state, rest[length:]))
    if is_negated(words.rest):
        raise NotUnderstood('That says what not to do, so I played nothing. Say what to do, or "pass" to do nothing.')

    def objection(word: str) -> str | None:
        return str(refusal) if seat == state.awaited and (refusal := _out_of_place(state, word)) else None

    not_now = mover.not_your_turn()
    known = any(names_in(verbs, words.rest))
    if not_now and words.at_end:
        raise NotNow(not_now)
    if not_now and not known:
        unknown = verbs.unknown(words.rest, ())
        raise NotUnderstood(f"{unknown} {not_now}", suggestion=unknown.suggestion)
    if words.rest and not known:
        raise verbs.unknown(words.rest, _open_verbs(state))
    word = words.pick(Argument("Which move?", verbs, objection, among=None if known else _open_verbs(state)))
    if not_now and not _may_interrupt(mover, word):
        raise NotNow(not_now)
    if named and named != [state.actor]:
        if word == "discard":
            words.rest += ["for", named[0].lower()]
        elif named != [state.turn.operator] or state.asked not in (*OFFERS, Asked.HOME_STATION):
            raise not_acting(state, named[0])
    move, answers = MOVES[word], steps_for(state.title, word)
    if move.skips and state.asked not in answers and not _is_beside_the_step(state, word):
        skip_to(mover, next(step for step in answers if step in company_steps(state)), word)
    return mover, move.read(mover)
