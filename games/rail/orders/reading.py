"""Which kind of order some words are, its menus, and the orders worth offering at each moment."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from games.interface import Choice, Menu, Names, Unfinished, placeholder_names
from games.move_parser import Argument, MoveParser
from games.rail.actions import Exchange
from games.rail.notation.slots import names_in
from games.rail.orders import company_words, stock_words
from games.rail.orders.parser import Giver
from games.rail.orders.phrases import ALLOWING, REFUSING, usual_words
from games.rail.orders.standing import Standing
from games.rail.state import Stage, State
from games.refusals import Ambiguous, NotNow, NotUnderstood
from games.vocabulary import Vocabulary, plain_words

MOST_TIMELY = 3
ONE_TURN = r"once|(?:this|that|next|one|1|a|my|single|current|first) (?:stock |operating )?(?:turn|time|go)|pass turn"
ONE_ROUND = r"(?:this|next|one|1|the) (?:operating )?round"
NEXT_ROUND = r"(?<!until )(?<!till )(?<!until the )(?<!till the )next (?:stock )?(?:round|sr)"
THIS_ROUND = r"this (?:stock )?(?:round|sr)|(?:until|till) (?:the )?next"


class Verb(NamedTuple):
    """A kind of order, as the menu names it and as it is read."""

    label: str
    read: Callable[[Giver], Standing]


# In menu order.
VERBS = {
    "pass": Verb("Pass for the stock round", stock_words.passing),
    "buy": Verb("Buy shares up to…", stock_words.buying),
    "bid": Verb("Bid for me up to…", stock_words.bidding),
    "stay out": Verb("Stay out of an auction", stock_words.staying_out),
    "no track": Verb("A private lays no track", company_words.no_track),
    "run": Verb("Run best and pay", company_words.running),
    "allow": Verb("Allow exchanges", partial(company_words.consenting, True)),
    "refuse": Verb("Refuse exchanges", partial(company_words.consenting, False)),
}
VERB_WORDS = Vocabulary("order", {word: (word,) for word in VERBS})


def _verb(giver: Giver) -> str | None:
    """Work out which kind of order the words are.

    People put the verb anywhere: "MZA runs and pays", "M&A: bid up to 120".
    """
    says, rest = giver.says, giver.words.rest
    if says(*ALLOWING, *REFUSING, "exchange", "exchanges"):
        if says(*ALLOWING) == says(*REFUSING):
            raise Ambiguous('Say "allow exchanges" or "refuse exchanges".')
        return "allow" if says(*ALLOWING) else "refuse"
    if says("run", "runs", "autorun", "pay", "pays", "withhold", "withholds"):
        return "run"
    if says("track", "tile", "tiles", "lay", "lays"):
        return "no track" if says("skip", "pass") else None
    if says("buy", "purchase", "autobuy"):
        return "buy"
    if says("pass", "passes", "autopass"):
        private = next((word.upper() for word in rest if word.upper() in giver.known.privates), None)
        if private:
            return "no track" if private in giver.state.owners else "stay out"
        alone = not says("round", "but", "except", "out") and says("auction", "auctions")
        return "stay out" if alone else "pass"
    if says("out", "skip"):
        return "stay out"
    for_a_private = any(giver.known.privates.match(rest[at:], exactly=True)[0] for at in range(len(rest)))
    has_limit = says("max", "maximum", "limit", "up") and (for_a_private or giver.state.turn.auction)
    return "bid" if says("bid", "proxy", "autobid", "raise") or has_limit else None


def _shortened_verb(giver: Giver) -> str:
    """Expand a verb that was typed only in part, and return it."""
    words = giver.words
    if not any(names_in(VERB_WORDS, words.rest)):
        raise VERB_WORDS.unknown(words.rest, list(VERBS))
    word = words.pick(Argument("Which order?", VERB_WORDS))
    words.rest = [*usual_words(word.split(), word), *words.rest]
    return word


def _check_span(giver: Giver, verb: str) -> None:
    """Refuse an order that would act sooner, or for longer, than its words say."""
    if giver.put_it(ONE_TURN) or (verb in ("run", "no track") and giver.put_it(ONE_ROUND)):
        move = {"run": "run best; pay", "buy": "buy RP", "bid": "bid M&A 105"}.get(verb, "pass")
        raise NotUnderstood(f'An order repeats every turn. For one turn, queue the move, as in "queue {move}".')
    if verb not in ("pass", "buy", "stay out"):
        return
    if giver.state.stage == Stage.STOCK and giver.put_it(NEXT_ROUND):
        raise NotNow("That order would begin now. For the next stock round, give it once this one is over.")
    if giver.state.stage != Stage.STOCK and giver.put_it(THIS_ROUND):
        raise NotNow('This is not a stock round. For the next one, give the order with "next stock round".')


def _possible(view: State, names: Names, words: str) -> bool:
    return not MoveParser.dead_end(lambda: read(view, words, names, for_menu=True))


def _verbs_open(view: State, names: Names) -> list[str]:
    return [word for word in VERBS if _possible(view, names, word)]


def read(view: State, text: str, names: Names, *, for_menu: bool = False) -> Standing:
    if view.stage == Stage.OVER or view.viewer is None:
        raise NotNow("The game is over." if view.stage == Stage.OVER else "Only a player can give orders.")
    giver = Giver(view, text, names, for_menu=for_menu)
    if giver.words.at_end:
        raise giver.words.asking(Argument("Which order?", VERB_WORDS, among=_verbs_open(view, names)))
    if not (word := _verb(giver)):
        word = _shortened_verb(giver)
    _check_span(giver, word)
    giver.words.said = [word]
    return VERBS[word].read(giver)


def menu(view: State, so_far: str, names: Names) -> Menu | None:
    if not plain_words(so_far):
        return Menu("Which order?", tuple(Choice(word, VERBS[word].label) for word in _verbs_open(view, names)))
    try:
        read(view, so_far, names, for_menu=True)
    except Unfinished as unfinished:
        return unfinished.menu
    return None


def timely(view: State) -> tuple[Choice, ...]:
    """Suggest the orders that would help now. A tap gives one as if typed, so it must work that way too."""
    names = placeholder_names(view.players)
    possible = (one for one in _helpful(view) if _possible(view, names, one.move))
    as_typed = (one for one in possible if not MoveParser.dead_end(partial(read, view, one.move, names)))
    return tuple(islice(as_typed, MOST_TIMELY))


def _helpful(view: State) -> Iterator[Choice]:
    turn, own_turn = view.turn, view.viewer == view.awaited
    if auction := turn.auction:
        yield Choice(f"bid {auction.private}", VERBS["bid"].label)
        yield Choice("stay out all", "Stay out of all auctions")
    if isinstance(turn.request, Exchange) and own_turn:
        yield Choice(f"allow {view.actor}", f"Always allow for {view.actor}")
        yield Choice(f"refuse {view.actor}", f"Always refuse for {view.actor}")
    elif view.stage == Stage.STOCK:
        yield Choice("pass", "Pass for the rest of the round")
        verbs = ("buy", "stay out") if auction else ("buy", "bid", "stay out")
        yield from (Choice(word, VERBS[word].label) for word in verbs)
    elif view.stage == Stage.OPERATING:
        if own_turn and view.actor in view.owners:
            yield Choice(f"no track {view.actor}", f"{view.actor} lays no track from now on")
        elif own_turn:
            yield Choice(f"run {view.actor}", f"{view.actor} runs and pays from now on")
        if not (own_turn and view.privates_of(turn.seat) == [view.actor]):
            yield Choice("no track", "My privates lay no track")
        if not own_turn:
            yield Choice("run", VERBS["run"].label)
