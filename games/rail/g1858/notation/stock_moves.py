"""Reading the moves of stock rounds and the closure round."""

from games.prose import counted
from games.rail.g1858.actions import Action, Bid, Buy, Convert, Exchange, Sell, StartForCash, StartWithPrivate
from games.rail.g1858.auctions import lowest_bid
from games.rail.g1858.companies import COMPANIES, PRIVATES
from games.rail.g1858.economy import BID_STEP, PUBLIC_PHASE, START_PRICES, money
from games.rail.g1858.exchanges import needs_consent
from games.rail.g1858.legal import SHARE_COUNTS, SOURCES
from games.rail.g1858.notation.building_moves import station
from games.rail.g1858.notation.mover import Mover
from games.rail.g1858.notation.phrases import SHARE_NOUNS, with_company_symbols, without_articles
from games.rail.g1858.notation.previews import sale_preview
from games.rail.g1858.notation.words import COMPANY_WORDS, PRIVATE_WORDS, SOURCE_WORDS
from games.rail.g1858.railway import city_name
from games.rail.g1858.stations import places_through
from games.rail.shares import POOL, TREASURY, Source
from games.reader import Blank
from games.refusals import IllegalMove


def _drop_nouns(mover: Mover) -> None:
    mover.words.rest = with_company_symbols(without_articles(mover.words.rest))
    mover.words.drop(*SHARE_NOUNS)


def _no_private(mover: Mover, advice: str) -> None:
    if "private" in mover.words.rest or any("&" in word for word in mover.words.rest):
        raise IllegalMove(advice)


def _from_where(mover: Mover, typed: str | None, blank: Blank) -> Source:
    return _source(mover.words.accept(blank, typed) if typed else mover.pick(blank, assume=True))


def _source(word: str) -> Source:
    return POOL if word == POOL else TREASURY


def bid(mover: Mover) -> str:
    state, auction = mover.state, mover.state.turn.auction
    more, least, price = mover.words.drop("by"), mover.words.drop("min", "minimum"), mover.number()
    if more and auction and price:
        price += auction.bid

    def detail(symbol: str) -> str:
        private = PRIVATES[symbol]
        return f"{private.name}: from {money(private.minimum_bid)}, pays {money(private.income(state.phase))}"

    def objection(private: str) -> str | None:
        return mover.objection(Bid(private, lowest_bid(state, private)))

    none = f"There is no private that you can bid for. You have {money(state.cash[state.awaited])}."
    private = mover.pick(Blank("Which private?", PRIVATE_WORDS, objection, none, detail), assume=bool(auction))
    if least:
        price = price or lowest_bid(state, private)
    if price is None:
        prices = range(lowest_bid(state, private), state.cash[state.awaited] + 1, BID_STEP)
        raise mover.ask(f"How much for {private}?", [mover.choice(price, money(price)) for price in prices])
    return mover.finish(Bid(private, price))


def buy_share(mover: Mover) -> str:
    state = mover.state
    _no_private(mover, 'A private is bought by auction, as in "bid M&A 105" (rule 8.2).')
    _drop_nouns(mover)
    percent, number, typed_source = mover.words.drop("percent"), mover.number(), mover.take(SOURCE_WORDS)

    def objection(symbol: str) -> str | None:
        sold_out = symbol in state.companies and not state.companies[symbol].shares.treasury
        return mover.objection(*(Buy(symbol, source) for source in SOURCES[:: -1 if sold_out else 1]))

    def detail(symbol: str) -> str:
        shares = state.companies[symbol].shares
        return f"{money(state.price(symbol))} for {shares.percent(1)}%"

    none = f"There is no share that you can buy. You have {money(state.cash[state.awaited])}."
    company = mover.pick(Blank("A share of which company?", COMPANY_WORDS, objection, none, detail))
    one_share = (state.companies[company].shares.percent(1),) if percent else (1, state.price(company))
    if number not in (None, *one_share):
        raise IllegalMove(f"A share of {company} costs {detail(company)}, and you can buy one in a turn (rule 8.2).")
    where = Blank(
        "From where?",
        SOURCE_WORDS,
        lambda source: mover.objection(Buy(company, _source(source))),
        detail=lambda source: "pays the bank" if source == POOL else f"pays {company}",
    )
    return mover.finish(Buy(company, _from_where(mover, typed_source, where)))


def sell(mover: Mover) -> str:
    state, seat = mover.state, mover.state.turn.seat
    _no_private(mover, "A private cannot be sold. It can start a company, or be exchanged for a share (rule 8.1).")
    _drop_nouns(mover)
    price = mover.words.rest.pop() if mover.words.rest[-2:-1] == ["at"] else None
    percent, everything, count = mover.words.drop("percent"), mover.words.drop("all"), mover.number()
    which = Blank(
        "Sell which company?",
        COMPANY_WORDS,
        lambda symbol: mover.objection(Sell(symbol, 1)),
        "You have no share that can be sold now.",
        lambda symbol: f"{state.companies[symbol].shares.held[seat]} held, at {money(state.price(symbol))}",
    )
    company = mover.pick(which)
    shares = state.companies[company].shares
    if price and price.strip("pt") != str(state.price(company)):
        raise IllegalMove(f"{company} sells at its market price, {money(state.price(company))} (rule 8.1).")
    if percent and count:
        count, odd = divmod(count, shares.percent(1))
        if odd:
            raise IllegalMove(f"A share of {company} is {shares.percent(1)}%, and only whole shares can be sold.")
    if count is None and (everything or (not mover.for_menu and mover.objection(Sell(company, 2)))):
        count = shares.held[seat] if everything else 1
    if count is None:
        raise mover.ask_number(
            "How many shares?",
            SHARE_COUNTS,
            lambda count: Sell(company, count),
            lambda count: (counted(count, "share"), sale_preview(state, Sell(company, count), mover.names)),
        )
    return mover.finish(Sell(company, count))


def convert(mover: Mover) -> str:
    _drop_nouns(mover)
    mover.words.drop("10", "ten")
    none = "You direct no company of five shares."
    which = Blank(
        "Convert which company to ten shares?", COMPANY_WORDS, lambda one: mover.objection(Convert(one)), none
    )
    return mover.finish(Convert(mover.pick(which)))


def exchange(mover: Mover) -> str:
    state = mover.state
    _drop_nouns(mover)
    mover.words.drop("into")
    private = mover.take(PRIVATE_WORDS) or state.turn.operator
    typed_source, typed_company = mover.take(SOURCE_WORDS), mover.take(COMPANY_WORDS)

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

    mover.words.said += [typed_company] if typed_company else []
    takers = f"{typed_company} cannot take any" if typed_company else "No company can take any"
    none = f"{takers} of your privates now: it must be connected and have a share for you (rule 8.1)."
    which = Blank("Exchange which private?", PRIVATE_WORDS, private_objection, none)
    private = mover.words.accept(which, private) if private else mover.pick(which, assume=bool(typed_company))
    into = Blank(
        "For a share of which company?", COMPANY_WORDS, lambda one: mover.objection(*ways(private, one)), none, detail
    )
    company = typed_company or mover.pick(into)
    where = Blank(
        "From where?",
        SOURCE_WORDS,
        lambda source: mover.objection(Exchange(private, company, _source(source))),
        detail=lambda source: f"{company} gets {'nothing' if source == POOL else money(PRIVATES[private].face_value)}",
    )
    return mover.finish(Exchange(private, company, _from_where(mover, typed_source, where)))


def start(mover: Mover) -> str:
    state = mover.state
    _drop_nouns(mover)
    price = mover.number()
    # Once the privates are gone, "Seville" can only be the city.
    may_name_one = state.phase < PUBLIC_PHASE or any("&" in word for word in mover.words.rest)
    typed_private = mover.take(PRIVATE_WORDS) if may_name_one else None

    def ways(company: str) -> list[Action]:
        if typed_private:
            return [StartWithPrivate(company, typed_private)]
        if price is not None or state.phase >= PUBLIC_PHASE:
            return [StartForCash(company, one) for one in (START_PRICES if price is None else [price])]
        return [StartWithPrivate(company, private) for private in state.privates_of(state.turn.seat)] or [
            StartForCash(company, START_PRICES[0])
        ]

    free = next((symbol for symbol in COMPANIES if symbol not in state.companies), None)
    none = (mover.objection(*ways(free)) or "") if free else "Every company has been started."
    if typed_private and mover.words.at_end and not mover.words.sees(COMPANY_WORDS):
        mover.words.said.append(typed_private)
    which = Blank(
        "Start which company?", COMPANY_WORDS, lambda one: mover.objection(*ways(one)), none, COMPANIES.__getitem__
    )
    company = mover.pick(which)
    action: Action
    if state.phase >= PUBLIC_PHASE:
        if price is None:
            raise mover.ask_number(
                "At what share price?",
                START_PRICES,
                lambda price: StartForCash(company, price),
                lambda price: (money(price), f"you pay {money(2 * price)}"),
            )
        action = StartForCash(company, price)
    else:
        private = typed_private or _founding_private(mover, company)
        if price not in (None, fixed := PRIVATES[private].start_price):
            raise IllegalMove(f"A company started with {private} begins at {money(fixed or 0)} (rule 8.2).")
        action = StartWithPrivate(company, private)
    words = mover.do(action)
    mover.words.said = words.split()
    return words if mover.words.at_end else words + station(mover).removeprefix("station")


def _founding_private(mover: Mover, company: str) -> str:
    def detail(private: str) -> str:
        homes = " or ".join(city_name(mover.state, place) for place in places_through(mover.state, private))
        return f"{money(PRIVATES[private].start_price or 0)}, in {homes}"

    which = Blank(
        "With which private?", PRIVATE_WORDS, lambda one: mover.objection(StartWithPrivate(company, one)), "", detail
    )
    return mover.pick(which)
