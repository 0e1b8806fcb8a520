"""Reading the moves of stock rounds and the closure round."""

from games.move_parser import Argument
from games.rail.actions import Action, Bid, Buy, Convert, Exchange, Par, Sell, StartWithPrivate
from games.rail.companies import COMPANIES, PRIVATES
from games.rail.legal import SHARE_COUNTS, SOURCES
from games.rail.map_state import city_name
from games.rail.notation.forms import Form, Said
from games.rail.notation.mover import Mover, like
from games.rail.notation.previews import sale_preview
from games.rail.notation.slots import Name
from games.rail.notation.station_moves import CITY, station_in
from games.rail.notation.words import COMPANY_WORDS, PRIVATE_WORDS, SOURCE_WORDS
from games.rail.rules import needs_consent
from games.rail.shares import POOL, TREASURY, Shares, Source
from games.rail.steps.auctions import lowest_bid
from games.rail.steps.stations import places_through
from games.rail.titles.g1858.data import BID_STEP, PUBLIC_PHASE, START_PRICES, money
from games.refusals import IllegalMove, NotUnderstood
from games.text import counted

SHARES = "(share|shares|stock)"
COMPANY = "[the] [company] <company>"
PRIVATE = "[my|the] [private] <private> [private]"
FROM_SOURCE = "[from] [the] <source>"
A_SHARE = "(a|an|another) :article [<percent:count> %] [<source>] [<company>] [<source>] (share|certificate)"
"""The article needs its noun, or else "a" is the company."""

BID = Form(
    f"""{{ [for|on] {PRIVATE} | (a|the) private,
    [at|for] <price:amount> | (by|+) <raise:amount> | <raise:amount> more | [the] (min|minimum) :least }}""",
    like("bid M&A 105"),
)
BUY = Form(
    f"""{{ {A_SHARE} | (<number:count> | <percent:count> %) [[<source>] {SHARES}] | share,
    [of|in] {COMPANY} [[<source>] {SHARES}] | (a|an|another) :article <company>,
    {FROM_SOURCE} [share], (at|for) <price:amount> | <price:money> }}""",
    like("buy RP", "buy RP from the pool"),
)
SELL = Form(
    f"""{{ {A_SHARE} | (<count> | <percent:count> % | all :all | max :max) [[of] my] [{SHARES}] | [my] {SHARES}
      | ([down] to | [and] (keep|keeping|leave|leaving) | all (but|except)) (<left:count> | <left_percent:count> %)
        [{SHARES}],
    [of|in] [my] {COMPANY} [{SHARES}], (to|into) [the] (pool|market|bank [pool]),
    at <each:amount> [each] | for <each:amount> each | for <total:amount> }}""",
    like("sell RP 2", "sell RP to 40%", "sell RP all"),
)
CONVERT = Form(
    f"{{ [my] {COMPANY} | (a|my) company, [to|into] [a] (10|ten) [{SHARES}] [company] }}", like("convert RP")
)
EXCHANGE = Form(
    f"""{{ [for] {PRIVATE} | (a|my) private | it,
    [for|into] ({A_SHARE} | [1|one] [<source>] share) [(of|in) {COMPANY}] | [for|into|with|to] {COMPANY} [share],
    {FROM_SOURCE} }}""",
    like("exchange L&C RP"),
)
START = Form(
    f"""{{ {COMPANY} | a [new] company, [with|using|from] {PRIVATE}, [at|for] [par] <price:amount>,
    [in|at|on] {CITY} | [with] [a|its] (station|token|home [station]) [in|at|on] {CITY} }}""",
    like("start RP P&L Porto", "start AVT 135 Sevilla"),
)


def _no_private(mover: Mover, advice: str) -> None:
    if "private" in mover.words.rest or any("&" in word for word in mover.words.rest):
        raise IllegalMove(advice)


def _from_where(mover: Mover, said: Said, argument: Argument) -> Source:
    return _source(mover.pick(argument, said["source"], assume=True))


def _in_shares(company: str, shares: Shares, percent: int) -> int:
    count, odd = divmod(percent, shares.percent(1))
    if odd:
        raise IllegalMove(f"A share of {company} is {shares.percent(1)}%, and only whole shares change hands.")
    return count


def _after(word: str, value: object) -> str:
    return "" if value in (None, "") else f"{word} {value}"


def _percent(number: int | None) -> str:
    return "" if number is None else f"{number}%"


def _source(word: str) -> Source:
    return POOL if word == POOL else TREASURY


def bid(mover: Mover) -> str:
    state, auction = mover.state, mover.state.turn.auction

    def detail(symbol: str) -> str:
        private = PRIVATES[symbol]
        return f"{private.name}: from {money(private.minimum_bid)}, pays {money(private.income(state.phase))}"

    def objection(private: str) -> str | None:
        return mover.objection(Bid(private, lowest_bid(state, private)))

    none = f"There is no private that you can bid for. You have {money(state.cash[state.awaited])}."
    which = Argument("Which private?", PRIVATE_WORDS, objection, none, detail)
    said = mover.read(BID, None if auction else which)
    price = said["price"]
    if "raise" in said:
        if not auction:
            raise IllegalMove('There is no bid to raise. Open an auction with a whole amount, as in "bid M&A 105".')
        price = auction.bid + said["raise"]
    mover.keep(price)
    private = mover.pick(which, said["private"], assume=bool(auction))
    if "least" in said:
        price = lowest_bid(state, private)
    if price is None:
        prices = range(lowest_bid(state, private), state.cash[state.awaited] + 1, BID_STEP)
        raise mover.ask(f"How much for {private}?", [mover.choice(price, money(price)) for price in prices])
    return mover.do(Bid(private, price))


def buy_share(mover: Mover) -> str:
    state = mover.state
    _no_private(mover, 'A private is bought by auction, as in "bid M&A 105" (rule 8.2).')

    def objection(symbol: str) -> str | None:
        sold_out = symbol in state.companies and not state.companies[symbol].shares.treasury
        return mover.objection(*(Buy(symbol, source) for source in SOURCES[:: -1 if sold_out else 1]))

    def detail(symbol: str) -> str:
        shares = state.companies[symbol].shares
        return f"{money(state.price(symbol))} for {shares.percent(1)}%"

    none = f"There is no share that you can buy. You have {money(state.cash[state.awaited])}."
    which = Argument("A share of which company?", COMPANY_WORDS, objection, none, detail)
    said = mover.read(BUY, which)
    mover.keep(said["number"], _percent(said["percent"]), said["source"], _after("at", said["price"]))
    company = mover.pick(which, said["company"])
    price, percent = state.price(company), state.companies[company].shares.percent(1)
    if (
        said["number"] not in (None, 1, price)
        or said["percent"] not in (None, percent)
        or said["price"] not in (None, price)
    ):
        raise IllegalMove(f"A share of {company} costs {detail(company)}, and you can buy one in a turn (rule 8.2).")
    where = Argument(
        "From where?",
        SOURCE_WORDS,
        lambda source: mover.objection(Buy(company, _source(source))),
        detail=lambda source: "pays the bank" if source == POOL else f"pays {company}",
    )
    return mover.do(Buy(company, _from_where(mover, said, where)))


def sell(mover: Mover) -> str:
    state, seat = mover.state, mover.state.turn.seat
    _no_private(mover, "A private cannot be sold. It can start a company, or be exchanged for a share (rule 8.1).")
    which = Argument(
        "Sell which company?",
        COMPANY_WORDS,
        lambda symbol: mover.objection(Sell(symbol, 1)),
        "You have no share that can be sold now.",
        lambda symbol: f"{state.companies[symbol].shares.held[seat]} held, at {money(state.price(symbol))}",
    )
    said = mover.read(SELL, which)
    if "company" not in said:
        mover.keep(said["count"], _percent(said["percent"]), *(word for word in ("all", "max") if word in said))
        mover.keep(_after("to", said["left"]), _after("to", _percent(said["left_percent"])))
        mover.keep(1 if "article" in said and "percent" not in said else None)
    mover.keep(_after("at", said["each"]), _after("for", said["total"]))
    company = mover.pick(which, said["company"])
    count, price = _shares_to_sell(mover, said, company), state.price(company)
    if said["each"] not in (None, price) or said["total"] not in (None, (count or 1) * price):
        raise IllegalMove(f"{company} sells at its market price, {money(price)} a share (rule 8.1).")
    if count is None and "total" not in said and (mover.for_menu or not mover.objection(Sell(company, 2))):
        raise mover.ask_number(
            "How many shares?",
            SHARE_COUNTS,
            lambda count: Sell(company, count),
            lambda count: (counted(count, "share"), sale_preview(state, Sell(company, count), mover.names)),
        )
    return mover.do(Sell(company, 1 if count is None else count))


def _shares_to_sell(mover: Mover, said: Said, company: str) -> int | None:
    shares = mover.state.companies[company].shares
    held = shares.held[mover.state.turn.seat]
    if "left" in said or "left_percent" in said:
        left: int = said["left"] if "left" in said else _in_shares(company, shares, said["left_percent"])
        if left >= held:
            holding = f"{counted(held, 'share')} of {company} ({shares.percent(held)}%)"
            raise IllegalMove(f"You hold {holding}, so keeping {left} would sell none.")
        return held - left
    if "percent" in said:
        return _in_shares(company, shares, said["percent"])
    if "max" in said:
        return max(count for count in SHARE_COUNTS if not mover.objection(Sell(company, count)))
    return held if "all" in said else 1 if "article" in said else said["count"]


def convert(mover: Mover) -> str:
    none = "You direct no company of five shares."
    which = Argument(
        "Convert which company to ten shares?", COMPANY_WORDS, lambda one: mover.objection(Convert(one)), none
    )
    return mover.do(Convert(mover.pick(which, mover.read(CONVERT, which)["company"])))


def exchange(mover: Mover) -> str:
    state = mover.state
    said = mover.read(EXCHANGE)
    if "percent" in said:
        raise NotUnderstood(f"A private is exchanged for one share. {EXCHANGE.advice}")
    typed_company = mover.meaning(Argument("", COMPANY_WORDS), said["company"]) if "company" in said else None

    def ways(private: str, company: str) -> list[Action]:
        return [Exchange(private, company, source) for source in SOURCES]

    def private_objection(private: str) -> str | None:
        if state.owners.get(private) != state.turn.seat:
            return f"You do not own {private}."
        if typed_company:
            return mover.objection(*ways(private, typed_company))
        if any(not mover.objection(*ways(private, company)) for company in state.companies):
            return None
        return f"No company can take {private}: it must be connected and have a share for you (rule 8.1)."

    def detail(company: str) -> str:
        asked = needs_consent(state, Exchange(private, company)) and state.companies[company].shares.treasury
        director = mover.names[state.companies[company].director]
        return money(state.price(company)) + (f", if {director} agrees" if asked else "")

    mover.keep(typed_company, said["source"])
    takers = f"{typed_company} cannot take any" if typed_company else "No company can take any"
    none = f"{takers} of your privates now: it must be connected and have a share for you (rule 8.1)."
    which = Argument("Exchange which private?", PRIVATE_WORDS, private_objection, none)
    closing = Name((state.turn.operator,), ()) if state.turn.operator else None
    private = mover.pick(which, said["private"] or closing, assume=bool(typed_company))
    into = Argument(
        "For a share of which company?", COMPANY_WORDS, lambda one: mover.objection(*ways(private, one)), none, detail
    )
    company = typed_company or mover.pick(into, None)
    where = Argument(
        "From where?",
        SOURCE_WORDS,
        lambda source: mover.objection(Exchange(private, company, _source(source))),
        detail=lambda source: f"{company} gets {'nothing' if source == POOL else money(PRIVATES[private].face_value)}",
    )
    return mover.do(Exchange(private, company, _from_where(mover, said, where)))


def start(mover: Mover) -> str:
    state = mover.state
    unstarted = [symbol for symbol in COMPANIES if symbol not in state.companies]
    said = mover.read(START, Argument("", COMPANY_WORDS, among=unstarted))
    price, city = said["price"], said["city"]
    own = Argument("", PRIVATE_WORDS, lambda one: None if state.owners.get(one) == state.turn.seat else "not theirs")
    typed_private = mover.meaning(own, said["private"]) if "private" in said else None
    mover.keep(typed_private, price, _after("in", city), said["part"])

    def ways(company: str) -> list[Action]:
        if typed_private:
            return [StartWithPrivate(company, typed_private)]
        if price is not None or state.phase >= PUBLIC_PHASE:
            return [Par(company, one) for one in (START_PRICES if price is None else [price])]
        return [StartWithPrivate(company, private) for private in state.privates_of(state.turn.seat)] or [
            Par(company, START_PRICES[0])
        ]

    none = (mover.objection(*ways(unstarted[0])) or "") if unstarted else "Every company has been started."
    which = Argument(
        "Start which company?", COMPANY_WORDS, lambda one: mover.objection(*ways(one)), none, COMPANIES.__getitem__
    )
    company = mover.pick(which, said["company"])
    action: Action
    if state.phase >= PUBLIC_PHASE:
        if price is None:
            raise mover.ask_number(
                "At what share price?",
                START_PRICES,
                lambda price: Par(company, price),
                lambda price: (money(price), f"you pay {money(2 * price)}"),
            )
        action = Par(company, price)
    else:
        private = typed_private or _founding_private(mover, company, city)
        if price not in (None, fixed := PRIVATES[private].start_price):
            raise IllegalMove(f"A company started with {private} begins at {money(fixed or 0)} (rule 8.2).")
        action = StartWithPrivate(company, private)
    words = mover.do(action)
    mover.words.said = words.split()
    return words + station_in(mover, city, said["part"]).removeprefix("station") if city else words


def _founding_private(mover: Mover, company: str, city: Name | None) -> str:
    def detail(private: str) -> str:
        homes = " or ".join(city_name(mover.state, place) for place in places_through(mover.state, private))
        return f"you pay {money(PRIVATES[private].start_price or 0)}, in {homes}"

    def objection(private: str) -> str | None:
        elsewhere = city and not any(hex in city.meanings for hex, _ in places_through(mover.state, private))
        return mover.objection(StartWithPrivate(company, private)) or (none if elsewhere else None)

    none = f"None of your privates could start {company} in {city}." if city else ""
    return mover.pick(Argument("With which private?", PRIVATE_WORDS, objection, none, detail), None)
