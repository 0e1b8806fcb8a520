"""Which kind of order some words are, its menus, and the orders worth offering at each moment."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from games.interface import Choice, Menu, Names, Unfinished, placeholder_names
from games.move_parser import Argument, MoveParser
from games.rail.actions import Exchange
from games.rail.notation.slots import names_in
from games.rail.orders import company_words, fallback_words, stock_words, waterfall_words
from games.rail.orders.parser import Giver
from games.rail.orders.phrases import ALLOWING, REFUSING, usual_words
from games.rail.orders.standing import Standing
from games.rail.state import Asked, Stage, State
from games.rail.steps.waterfall import front
from games.rail.title import Title
from games.refusals import Ambiguous, NotNow, NotUnderstood
from games.text import listed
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


BID_FOR_ME, RUN_AND_PAY = "Bid for me up to…", "Run best and pay"


@cache
def verbs_of(title: Title) -> dict[str, Verb]:
    """Return the kinds of order that a title's rules have a use for, in menu order."""
    verbs = {"pass": Verb("Pass for the stock round", stock_words.passing)}
    verbs["buy"] = Verb("Buy shares up to…", fallback_words.buying)
    if Asked.AUCTION in title.steps:
        verbs["bid"] = Verb(BID_FOR_ME, stock_words.bidding)
        verbs["auction"] = Verb("Open an auction", fallback_words.opening)
        verbs["stay out"] = Verb("Stay out of an auction", stock_words.staying_out)
    if Asked.WATERFALL in title.steps:
        verbs["pass"] = Verb("Pass for the round", waterfall_words.passing)
        verbs["bid"] = Verb(BID_FOR_ME, waterfall_words.bidding)
        verbs["stay out"] = Verb("Drop out of a contest", waterfall_words.staying_out)
    if any(private.homes for private in title.privates.values()):
        verbs["no track"] = Verb("A private lays no track", company_words.no_track)
    verbs["run"] = Verb(RUN_AND_PAY, company_words.running)
    if Exchange in title.steps[Asked.STOCK].rules:
        verbs["allow"] = Verb("Allow exchanges", partial(company_words.consenting, True))
        verbs["refuse"] = Verb("Refuse exchanges", partial(company_words.consenting, False))
    else:
        verbs["refuse"] = Verb("Refuse all offers", company_words.refusing_offers)
    return verbs


@cache
def _verb_words(title: Title) -> Vocabulary:
    return Vocabulary("order", {word: (word,) for word in verbs_of(title)})


def _verb(giver: Giver) -> str | None:
    """Work out which kind of order the words are.

    People put the verb anywhere: "MZA runs and pays", "M&A: bid up to 120".
    """
    says, rest, verbs = giver.says, giver.words.rest, verbs_of(giver.state.title)
    if says(*ALLOWING, *REFUSING, "exchange", "exchanges"):
        if "allow" in verbs and says(*ALLOWING) == says(*REFUSING):
            raise Ambiguous('Say "allow exchanges" or "refuse exchanges".')
        return "refuse" if says(*REFUSING) else "allow"
    if says("run", "runs", "autorun", "pay", "pays", "withhold", "withholds"):
        return "run"
    if says("track", "tile", "tiles", "lay", "lays"):
        return "no track" if says("skip", "pass") else None
    if says("buy", "purchase", "autobuy"):
        return "buy"
    if rest[0] in ("auction", "open", "start") and not says("out", "skip") and rest[1:] != ["pass"]:
        return "auction"
    if says("pass", "passes", "autopass"):
        private = next((word.upper() for word in rest if word.upper() in giver.known.privates), None)
        if private:
            return "no track" if private in giver.state.owners and "no track" in verbs else "stay out"
        alone = not says("round", "but", "except", "out") and says("auction", "auctions")
        return "stay out" if alone and Asked.AUCTION in giver.state.title.steps else "pass"
    if says("out", "skip"):
        return "stay out"
    for_a_private = any(giver.known.privates.match(rest[at:], exactly=True)[0] for at in range(len(rest)))
    has_limit = says("max", "maximum", "limit", "up") and (
        for_a_private or giver.state.asked in (Asked.AUCTION, Asked.CONTEST)
    )
    return "bid" if says("bid", "proxy", "autobid", "raise") or has_limit else None


def _shortened_verb(giver: Giver) -> str:
    """Expand a verb that was typed only in part, and return it."""
    words, known = giver.words, _verb_words(giver.state.title)
    if not any(names_in(known, words.rest)):
        raise known.unknown(words.rest, list(known))
    word = words.pick(Argument("Which order?", known))
    words.rest = [*usual_words(word.split(), word, giver.known.examples), *words.rest]
    return word


def _check_span(giver: Giver, verb: str) -> None:
    """Refuse an order that would act sooner, or for longer, than its words say."""
    if giver.put_it(ONE_TURN) or (verb in ("run", "no track") and giver.put_it(ONE_ROUND)):
        move = {"run": "run best; pay", "buy": "buy {company}", "bid": "bid {private} {bid}"}.get(verb, "pass")
        move = move.format_map(giver.known.examples)
        raise NotUnderstood(f'An order repeats every turn. For one turn, queue the move, as in "queue {move}".')
    if verb not in ("pass", "buy", "auction", "stay out"):
        return
    if giver.state.stage == Stage.STOCK and giver.put_it(NEXT_ROUND):
        raise NotNow("That order would begin now. For the next stock round, give it once this one is over.")
    if giver.state.stage != Stage.STOCK and giver.put_it(THIS_ROUND):
        raise NotNow('This is not a stock round. For the next one, give the order with "next stock round".')


def _possible(view: State, names: Names, words: str) -> bool:
    return not MoveParser.dead_end(lambda: read(view, words, names, for_menu=True))


def _verbs_open(view: State, names: Names) -> list[str]:
    return [word for word in verbs_of(view.title) if _possible(view, names, word)]


def read(view: State, text: str, names: Names, *, for_menu: bool = False) -> Standing:
    if view.stage == Stage.OVER or view.viewer is None:
        raise NotNow("The game is over." if view.stage == Stage.OVER else "Only a player can give orders.")
    giver = Giver(view, text, names, for_menu=for_menu)
    if giver.words.at_end:
        raise giver.words.asking(Argument("Which order?", _verb_words(view.title), among=_verbs_open(view, names)))
    if not (word := _verb(giver)):
        word = _shortened_verb(giver)
    if word not in (verbs := verbs_of(view.title)):
        raise NotUnderstood(f"This game has no such order. Its orders are {listed(verbs)}.")
    _check_span(giver, word)
    giver.words.said = [word]
    return verbs[word].read(giver)


def menu(view: State, so_far: str, names: Names) -> Menu | None:
    if not plain_words(so_far):
        verbs = verbs_of(view.title)
        return Menu("Which order?", tuple(Choice(word, verbs[word].label) for word in _verbs_open(view, names)))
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
        yield Choice(f"bid {auction.private}", BID_FOR_ME)
        yield Choice("stay out all", "Stay out of all auctions")
    if view.stage == Stage.AUCTION:
        yield Choice(f"bid {front(view)}" if view.asked == Asked.CONTEST else "bid", BID_FOR_ME)
        yield Choice("pass", "Pass until something is sold")
    elif turn.request and own_turn and "allow" not in verbs_of(view.title):
        yield Choice("refuse offers", "Always refuse offers")
    elif isinstance(turn.request, Exchange) and own_turn:
        yield Choice(f"allow {view.actor}", f"Always allow for {view.actor}")
        yield Choice(f"refuse {view.actor}", f"Always refuse for {view.actor}")
    elif view.stage == Stage.STOCK:
        for symbol, company in view.companies.items():
            if company.director == view.viewer and not company.floated:
                yield Choice(f"buy {symbol} {stock_words.UNTIL_FLOATED}", f"Buy {symbol} until it floats")
        yield Choice("pass", "Pass for the rest of the round")
        verbs = ("buy", "stay out") if auction else ("buy", "bid", "stay out")
        yield from (Choice(word, one.label) for word, one in verbs_of(view.title).items() if word in verbs)
    elif view.stage == Stage.OPERATING:
        if own_turn and view.actor and view.actor not in view.companies:
            yield Choice(f"no track {view.actor}", f"{view.actor} lays no track from now on")
        elif own_turn and view.actor:
            yield Choice(f"run {view.actor}", f"{view.actor} runs and pays from now on")
        if "no track" in verbs_of(view.title) and not (own_turn and view.privates_of(turn.seat) == [view.actor]):
            yield Choice("no track", "My privates lay no track")
        if not own_turn:
            yield Choice("run", RUN_AND_PAY)
