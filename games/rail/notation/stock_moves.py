"""Reading the moves of stock rounds and the closure round."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from games.interface import Choice
from games.move_parser import Argument
from games.rail.abilities import ExchangesForShare
from games.rail.actions import Action, Buy, Convert, Exchange, Par, Sell, StartWithPrivate
from games.rail.hexes import Place
from games.rail.map_state import city_name
from games.rail.market import Zone
from games.rail.notation.forms import Form, Said
from games.rail.notation.mover import Mover, like
from games.rail.notation.offers import lowest_bids
from games.rail.notation.powers import must_control
from games.rail.notation.previews import sale_preview, share_preview
from games.rail.notation.private_moves import PRIVATE
from games.rail.notation.slots import Name
from games.rail.notation.station_moves import CITY, station_in
from games.rail.rules import needs_consent, perform
from games.rail.shares import POOL, SOURCES, TREASURY, Shares, Source
from games.rail.state import Asked, State
from games.rail.steps.issuing import SHARE_COUNTS
from games.rail.steps.share_trading import share_price
from games.refusals import IllegalMove, NotUnderstood
from games.text import counted, listed

SHARES = "(share|shares|stock)"
COMPANY = "[the] [company] <company>"
FROM_SOURCE = "[from] [the] <source>"
A_SHARE = "(a|an|another) :article [<percent:count> %] [<source>] [<company>] [<source>] (share|certificate)"
"""The article needs its noun, or else "a" is the company."""

BUY = Form(
    f"""{{ {A_SHARE} | (<number:count> | <percent:count> %) [[<source>] {SHARES}] | share,
    [of|in] {COMPANY} [[<source>] {SHARES}] | (a|an|another) :article <company>,
    {FROM_SOURCE} [share], (at|for) <price:amount> | <price:money> | at par :par }}""",
    like("buy {company}", "buy {company} from the pool"),
)
SELL = Form(
    f"""{{ {A_SHARE} | (<count> | <percent:count> % | all :all | max :max) [[of] my] [{SHARES}] | [my] {SHARES}
      | ([down] to | [and] (keep|keeping|leave|leaving) | all (but|except)) (<left:count> | <left_percent:count> %)
        [{SHARES}],
    [of|in] [my] {COMPANY} [{SHARES}], (to|into) [the] (pool|market|bank [pool]),
    at <each:amount> [each] | for <each:amount> each | for <total:amount> }}""",
    like("sell {company} 2", "sell {company} to 40%", "sell {company} all"),
)
CONVERT = Form(
    f"{{ [my] {COMPANY} | (a|my) company, [to|into] [a] (10|ten) [{SHARES}] [company] }}", like("convert {company}")
)
EXCHANGE = Form(
    f"""{{ [for] {PRIVATE} | (a|my) private | it,
    [for|into] ({A_SHARE} | [1|one] [<source>] share) [(of|in) {COMPANY}] | [for|into|with|to] {COMPANY} [share],
    {FROM_SOURCE} }}""",
    like("exchange {exchange}"),
)
START = Form(
    f"""{{ {COMPANY} | a [new] company, [with|using|from] {PRIVATE}, [at|for] [par] <price:amount>,
    [in|at|on] {CITY} | [with] [a|its] (station|token|home [station]) [in|at|on] {CITY} }}""",
    like("start {company} with {private}", "start {company} {par} in {city}"),
)
PAR = Form(
    f"""{{ [for|of] {COMPANY} | a [new] company,
    [at|for|with] [[a] par [price|value] [of] | price] <price:amount> [par] }}""",
    like("par {company} {par}"),
)


def _no_private(mover: Mover, advice: str) -> None:
    """Refuse a move for a share that names a private, in a title where players never sell privates."""
    rest = mover.words.rest
    if not mover.known.private_sales and ("private" in rest or any("&" in word for word in rest)):
        raise IllegalMove(advice.format_map(mover.known.examples))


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


def _with_company(mover: Mover, which: Argument, said: Said, finish: Callable[[Said, str, Mover], str]) -> str:
    """Finish a move for the company that it names. If it names none, ask among those that suit its other words."""
    if said.values and "company" not in said:
        faults = {company: mover.dead_end(partial(finish, said, company)) for company in which.legal()}
        first_fault = next(filter(None, faults.values()), which.if_none)
        which = replace(which, among=faults, objection=faults.get, if_none=first_fault)
    return finish(said, mover.pick(which, said["company"]), mover)


def _ways_to_buy(state: State, symbol: str) -> list[Buy]:
    """List the purchase from each source, the likelier first."""
    sold_out = symbol in state.companies and not state.companies[symbol].shares.treasury
    return [Buy(symbol, source) for source in SOURCES[:: -1 if sold_out else 1]]


def _typed_source(said: Said) -> Name | None:
    source: Name | None = Name((TREASURY,), ()) if "par" in said else said["source"]
    return source


def buy_share(mover: Mover) -> str:
    state, money, ways = mover.state, mover.money, partial(_ways_to_buy, mover.state)
    lowest = lowest_bids(state)
    bids = (f"{one} {lowest[one]}" for one in mover.named(mover.known.privates) if one in lowest)
    example = next(bids, "{private} {bid}")
    _no_private(mover, f'A private is bought by auction, as in "bid {example}"{mover.cite("auction")}.')

    def objection(symbol: str) -> str | None:
        if symbol not in state.companies and state.title.shares.float_percent:
            return f'{symbol} has not been started. To start it, choose its par price, as in "par {symbol}".'
        return mover.objection(*ways(symbol))

    def detail(symbol: str) -> str:
        if not state.companies[symbol].par:
            return f"{money(state.price(symbol))} for {state.companies[symbol].shares.percent(1)}%"
        legal = (buy for buy in ways(symbol) if not mover.objection(buy))
        return "; ".join(f"{state.title.pile(buy.source)} {share_preview(state, buy)}" for buy in legal)

    none = f"There is no share that you can buy. You have {money(state.cash[state.awaited])}."
    which = Argument("A share of which company?", mover.known.companies, objection, none, detail)
    said = mover.read(BUY, which)
    if "par" in said and "source" in said and TREASURY not in said["source"].meanings:
        raise IllegalMove(f"Only shares in the {state.title.words.unsold} sell at par{mover.cite('buying')}.")
    mover.keep(said["number"], _percent(said["percent"]), _typed_source(said), _after("at", said["price"]))
    return _with_company(mover, which, said, _buy_of)


def _buy_of(said: Said, company: str, mover: Mover) -> str:
    """Buy shares of a company, in the number, at the price and from the source that were typed."""
    state = mover.state
    shares, prices = state.companies[company].shares, {one: share_price(state, company, one) for one in SOURCES}
    # A number after the company is its price if it could be, and otherwise how many.
    price, count = (said["number"], None) if said["number"] in prices.values() else (None, said["number"])
    counts = {count, _in_shares(company, shares, said["percent"]) if "percent" in said else None} - {None} or {1}
    stated = {price, said["price"]} - {None}
    several = state.zone(company) == Zone.BROWN
    if (
        len(counts) > 1
        or len(stated) > 1
        or stated - set(prices.values())
        or not (several or counts == {1})
        or 0 in counts
    ):
        limit = "" if several or (counts == {1} and state.companies[company].par) else ", and you can buy one in a turn"
        raise IllegalMove(f"A share of {company} costs {_costs(state, company)}{limit}{mover.cite('buying')}.")

    count = counts.pop() or 1

    def source_objection(word: str) -> str | None:
        if stated - {prices[_source(word)]}:
            return f"A share of {company} costs {_costs(state, company)}{mover.cite('buying')}."
        buy = Buy(company, _source(word))
        return mover.objection(buy) if count == 1 else mover.dead_end(lambda trial: _buy_shares(trial, buy, count))

    def source_detail(word: str) -> str:
        if state.companies[company].par:
            return share_preview(state, Buy(company, _source(word)))
        return "pays the bank" if word == POOL else f"pays {company}"

    at_that_price = next(one.source for one in _ways_to_buy(state, company) if not stated - {prices[one.source]})
    where = Argument(
        "From where?", mover.known.sources, source_objection, source_objection(at_that_price) or "", source_detail
    )
    source = _source(mover.pick(where, _typed_source(said), assume=True))
    return _buy_shares(mover, Buy(company, source), count)


def _costs(state: State, company: str) -> str:
    money, shares = state.title.money, state.companies[company].shares
    if not state.companies[company].par:
        return f"{money(state.price(company))} for {shares.percent(1)}%"
    piles = (source for source in SOURCES if shares.count(source))
    return listed(
        (f"{money(share_price(state, company, one))} from the {state.title.pile(one)}" for one in piles), "or"
    )


def _buy_shares(mover: Mover, buy: Buy, count: int) -> str:
    """Buy several shares of one company, as the brown zone allows, or just one."""
    turn, words = mover.state.turn.number, mover.do(buy)
    for bought in range(1, count):
        if why := "Your turn would be over." if mover.state.turn.number != turn else mover.objection(buy):
            pile = mover.state.title.pile(buy.source)
            only = f"You can buy only {counted(bought, 'share')} of {buy.company} from the {pile}"
            raise IllegalMove(f"{only}. After that: {why}")
        mover.do(buy)
    return words if count == 1 else f"buy {count} {words.removeprefix('buy ')}"


def sell(mover: Mover) -> str:
    state, seat = mover.state, mover.state.turn.seat
    _no_private(
        mover, f"A private cannot be sold. It can start a company, or be exchanged for a share{mover.cite('selling')}."
    )
    held = [symbol for symbol, company in state.companies.items() if company.shares.held[seat]]
    which = Argument(
        "Sell which company?",
        mover.known.companies,
        lambda symbol: mover.objection(Sell(symbol, 1)),
        next(filter(None, (mover.objection(Sell(symbol, 1)) for symbol in held)), "You have no share to sell."),
        lambda symbol: f"{state.companies[symbol].shares.held[seat]} held, at {mover.money(state.price(symbol))}",
    )
    said = mover.read(SELL, which)
    if "company" not in said:
        mover.keep(said["count"], _percent(said["percent"]), *(word for word in ("all", "max") if word in said))
        mover.keep(_after("to", said["left"]), _after("to", _percent(said["left_percent"])))
        mover.keep(1 if "article" in said and "percent" not in said else None)
    mover.keep(_after("at", said["each"]), _after("for", said["total"]))
    return _with_company(mover, which, said, _sell_of)


def _sell_of(said: Said, company: str, mover: Mover) -> str:
    """Sell as many shares of a company as were typed, or ask how many."""
    state = mover.state
    count, price = _shares_to_sell(mover, said, company), state.price(company)
    if said["each"] not in (None, price) or said["total"] not in (None, (count or 1) * price):
        raise IllegalMove(f"{company} sells at its market price, {mover.money(price)} a share{mover.cite('selling')}.")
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
        "Convert which company to ten shares?", mover.known.companies, lambda one: mover.objection(Convert(one)), none
    )
    return mover.do(Convert(mover.pick(which, mover.read(CONVERT, which)["company"])))


def _exchange_by_power(mover: Mover, said: Said) -> str:
    """Read the exchange of a private whose power names its company."""
    state, privates = mover.state, mover.state.title.privates

    def ways(private: str) -> list[Exchange]:
        power = privates[private].ability(ExchangesForShare)
        company = str(said["company"] or (power.company if power else next(iter(state.title.companies))))
        return [Exchange(private, company, source) for source in (power.sources if power else SOURCES)]

    own = [private for private, owner, _ in state.powers(ExchangesForShare) if owner == mover.seat]
    none = (own and mover.objection(*ways(own[0]))) or "You have no private that can be exchanged for a share."
    which = Argument(
        "Exchange which private?", mover.known.privates, lambda one: mover.objection(*ways(one)), none, among=own
    )
    private = mover.pick(which, said["private"], assume=not mover.for_menu)
    must_control(mover, private)
    company = ways(private)[0].company
    where = Argument(
        f"Close {private} for a share of {company} from where?",
        mover.known.sources,
        lambda source: mover.objection(Exchange(private, company, _source(source))),
    )
    return mover.do(Exchange(private, company, _from_where(mover, said, where)))


def exchange(mover: Mover) -> str:
    state = mover.state
    said = mover.read(EXCHANGE)
    if said["percent"] is not None and (said["percent"] != 10 or Exchange not in state.title.side_actions):
        raise NotUnderstood(f"A private is exchanged for one share. {mover.advice(EXCHANGE)}")
    if Exchange in state.title.side_actions:
        return _exchange_by_power(mover, said)
    typed_company = mover.meaning(Argument("", mover.known.companies), said["company"]) if "company" in said else None

    def ways(private: str, company: str) -> list[Action]:
        return [Exchange(private, company, source) for source in SOURCES]

    def private_objection(private: str) -> str | None:
        if state.owners.get(private) != state.turn.seat:
            return f"You do not own {private}."
        if typed_company:
            return mover.objection(*ways(private, typed_company))
        if any(not mover.objection(*ways(private, company)) for company in state.companies):
            return None
        return f"No company can take {private}: it must be connected and have a share for you{mover.cite('exchanges')}."

    def detail(company: str) -> str:
        asked = state.companies[company].shares.treasury and needs_consent(state, Exchange(private, company))
        director = mover.names[state.companies[company].director]
        return mover.money(state.price(company)) + (f", if {director} agrees" if asked else "")

    mover.keep(typed_company, said["source"])
    takers = f"{typed_company} cannot take any" if typed_company else "No company can take any"
    none = f"{takers} of your privates now: it must be connected and have a share for you{mover.cite('exchanges')}."
    which = Argument("Exchange which private?", mover.known.privates, private_objection, none)
    closing = Name((state.turn.operator,), ()) if state.turn.operator else None
    private = mover.pick(which, said["private"] or closing, assume=bool(typed_company))
    into = Argument(
        "For a share of which company?",
        mover.known.companies,
        lambda one: mover.objection(*ways(private, one)),
        none,
        detail,
    )
    company = typed_company or mover.pick(into, None)
    where = Argument(
        "From where?",
        mover.known.sources,
        lambda source: mover.objection(Exchange(private, company, _source(source))),
        detail=lambda source: (
            f"{company} gets {'nothing' if source == POOL else mover.money(state.title.privates[private].face_value)}"
        ),
    )
    return mover.do(Exchange(private, company, _from_where(mover, said, where)))


def start(mover: Mover) -> str:
    state, pars, free = mover.state, mover.state.title.market.pars, mover.state.asked == Asked.PAR
    unstarted = [symbol for symbol in state.title.companies if symbol not in state.companies]
    with_privates = StartWithPrivate in state.step.rules
    for_cash = state.privates_gone or not with_privates
    said = mover.read(START if with_privates else PAR, Argument("", mover.known.companies, among=unstarted))
    price, city = said["price"], said["city"]
    own = Argument("", mover.known.privates, lambda one: None if state.owners.get(one) == mover.seat else "not theirs")
    typed_private = mover.meaning(own, said["private"]) if "private" in said else None
    mover.keep(typed_private, price, _after("in", city), said["part"])

    def ways(company: str) -> list[Action]:
        if typed_private:
            return [StartWithPrivate(company, typed_private)]
        if price is not None or for_cash:
            return [Par(company, one) for one in (pars if price is None else [price])]
        privates = state.privates_of(mover.seat)
        return [StartWithPrivate(company, private) for private in privates] or [Par(company, min(pars))]

    def objection(symbol: str) -> str | None:
        if (company := state.companies.get(symbol)) and not company.floated and not free:
            floats = f"It floats once {state.title.shares.float_percent}% of it has been sold{mover.cite('par')}"
            return f'{symbol} has been started already. {floats}. To buy a share, say "buy {symbol}".'
        return mover.objection(*ways(symbol))

    none = (
        (mover.objection(*ways(state.actor or unstarted[0])) or "") if unstarted else "Every company has been started."
    )

    def home(symbol: str) -> str:
        hex = state.title.companies[symbol].home
        return state.title.board.names[hex] if hex else ""

    which = Argument("Start which company?", mover.known.companies, objection, none, home)
    company = mover.pick(which, said["company"], assume=free)
    action: Action
    if for_cash:
        shares = state.title.companies[company].certificate
        if price is None:
            raise mover.ask_number(
                "At what share price?" if with_privates else "At what par price?",
                pars,
                lambda price: Par(company, price),
                lambda price: (mover.money(price), "" if free else f"you pay {mover.money(shares * price)}"),
            )
        action = Par(company, price)
    else:
        private = typed_private or _founding_private(mover, company, city)
        if price not in (None, fixed := state.title.privates[private].start_price):
            raise IllegalMove(
                f"A company started with {private} begins at {mover.money(fixed or 0)}{mover.cite('par')}."
            )
        action = StartWithPrivate(company, private)
    words = mover.do(action)
    mover.words.said = words.split()
    return words + station_in(mover, city, said["part"]).removeprefix("station") if city else words


def _homes(state: State, start: StartWithPrivate) -> tuple[Place, ...]:
    """Return where a company that is legally started with a private could have its home station."""
    perform(after := state.copy(), start)
    return after.turn.offer.places if after.turn.offer else after.companies[start.company].stations


def _founding_private(mover: Mover, company: str, city: Name | None) -> str:
    state = mover.state

    def choice(private: str) -> Choice:
        homes = " or ".join(city_name(state, place) for place in _homes(state, StartWithPrivate(company, private)))
        price = mover.money(state.title.privates[private].start_price or 0)
        return mover.choice(private, f"{private} (you pay {price}), in {homes}")

    def objection(private: str) -> str | None:
        if why := mover.objection(action := StartWithPrivate(company, private)):
            return why
        return none if city and not any(hex in city.meanings for hex, _ in _homes(state, action)) else None

    none = f"None of your privates could start {company} in {city}." if city else ""
    which = Argument("With which private?", mover.known.privates, objection, none)
    if legal := which.legal():
        raise mover.ask(which.question, list(map(choice, legal)))
    return mover.pick(which, None)
