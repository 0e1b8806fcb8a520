"""Reading the orders for stock rounds: pass, buy, bid and stay out."""

from dataclasses import replace
from functools import partial

from games.interface import Menu, Unfinished
from games.move_parser import Argument
from games.rail.market import Zone
from games.rail.notation.forms import Form, Said
from games.rail.notation.slots import Name
from games.rail.notation.spelling import source_word
from games.rail.orders.bidding import NoAuctions, Opening, Proxy
from games.rail.orders.parser import Giver, order_form
from games.rail.orders.phrases import ANY_SALE
from games.rail.orders.risks import dumps
from games.rail.orders.standing import coming_stock_round
from games.rail.orders.stock import ANY_NUMBER, UNTIL_IT_FLOATS, Buying, Passing
from games.rail.shares import POOL, TREASURY
from games.rail.state import Asked, Stage, State
from games.rail.steps.auctions import not_on_offer
from games.rail.steps.share_trading import not_started, share_price
from games.refusals import Ambiguous, IllegalMove
from games.text import counted, listed

MOST_PRICES = 24
UNTIL_FLOATED = "until it floats"
NONE_LEFT = "No private is left to be auctioned."

# "SR" needs a word before it, as it can also be a company.
ROUND = "([this|the] [next] [stock] round | (this | the | [the] next) sr)"
ANY_ROUND = f"({ROUND} | sr [<round:count>])"
THE_ROUND = f"""({ROUND} | (for|in|through|during) {ANY_ROUND} | for the rest
    | [for|in|through|during] [the] (rest|remainder) of {ANY_ROUND}
    | (until|till) ([the] end of {ANY_ROUND} | [the] next (stock round | round | sr)))"""
AUCTIONS = "[all] [the] (auctions|auction)"
PASS = order_form(
    f"""pass | passes | autopass, {THE_ROUND} | {ANY_ROUND}, (every|each) turn, {ANY_SALE} :{ANY_SALE},
    (all | everything) :all,
    ([and|but] stay out [[of] {AUCTIONS}] | [and] (in|including) {AUCTIONS} [too] | auctions too) :stay_out,
    ([but] (except [in|for] {AUCTIONS} | let me bid | ask [me] [about {AUCTIONS}]) | but bid
      | [my] turns only | only [my] turns) :ask""",
    "pass",
)
SHARES = "[share|shares]"
BUY = order_form(
    f"""buy | purchase | autobuy, [(a|an) :article share | shares] [of|in] <company> {SHARES} | shares,
    ([up] to | (until|till) [i (hold|have|own)]) :total (<count> | <percent:count> %) {SHARES} [[in] total]
      | [up to] (<count> | <percent:count> %) more :more {SHARES}
      | (<count> | <percent:count> %) {SHARES} [[in] total :total] | up to
      | ((until|till) [it | <company>] (floats | [is|has] floated | float) | to float [it]) :floats,
    [only] [from] [the] <source> [only], (and|then|and then) (pass :pass | ask [me] :ask) [afterwards], {THE_ROUND}""",
    "buy {company} up to 3 then pass",
)
A_PRIVATE = "[the] [private] <private> [auction]"
BID = order_form(
    f"""[proxy] bid | proxy | autobid | raise, [on|for|in] {A_PRIVATE} | [in] (this|the) auction,
    ([up] to | until | at most | as (high|far) as | [(with|to) [a]] (max|maximum|limit) [of|bid]) <limit:amount>
      | <limit:amount> [max|maximum] | over <over:amount> | up to""",
    "bid {private} up to {bid}",
)
OPEN = order_form(
    f"""auction | (open|start) [[an|the] (auction|bidding)], [on|for|of] {A_PRIVATE},
    (at|for|from) (<opening:amount> | [the] (min|minimum) :least),
    [and|then|and then] [bid|raise] ([[up] to | max|maximum|limit] <limit:amount> | over <over:amount> | up to),
    {THE_ROUND}""",
    "auction {private} up to {bid}",
)
STAY_OUT = order_form(
    f"""(stay|keep|drop) out | out | skip | pass | passes,
    [of|on|in|for|from] ({A_PRIVATE} | the auction (for|of) <private> | [this|the|an] auction | bidding
      | (all | (every|any) auction | [all|any] [the] [remaining|other] auctions) :every),
    ({THE_ROUND} | {ANY_ROUND}) :for_a_round""",
    "stay out of {private}",
)


def _read(giver: Giver, form: Form, needed: Argument | None = None) -> Said:
    said, coming = giver.read(form, needed), coming_stock_round(giver.state)
    if said["round"] not in (None, coming):
        raise IllegalMove(f"An order given now is for SR {coming}.")
    return said


def _unsold(state: State) -> list[str]:
    if state.phase >= state.title.closure_phase:  # they close before the next stock round
        return []
    return [symbol for symbol in state.title.privates if symbol not in (*state.owners, *state.closed, *state.withheld)]


def _auctions_to_come(state: State) -> bool:
    return any(not not_on_offer(state, private) for private in _unsold(state))


def passing(giver: Giver) -> Passing:
    state, said = giver.state, _read(giver, PASS)
    asked, any_sale, stays_out = "ask" in said, ANY_SALE in said, "stay_out" in said
    if (asked or stays_out) and Asked.AUCTION not in state.title.steps:
        raise IllegalMove('This game has no auctions in its stock rounds. Say just "pass".')
    if asked and stays_out:
        raise Ambiguous('Say "pass" to stay out of auctions too, or "pass except auctions" to be asked about each.')
    if any_sale:
        giver.keep("until somebody sells")
    if giver.for_menu and not (asked or stays_out or "all" in said) and _auctions_to_come(state):
        choices = [giver.choice("all", "Stay out of them"), giver.choice("except auctions", "Ask me about each")]
        raise giver.ask("And the auctions that others open?", choices)
    exposed = [symbol for symbol, _ in dumps(state, giver.seat)]
    return Passing(coming_stock_round(state), state.phase, not asked, any_sale, exposed)


def _most_shares(giver: Giver, symbol: str) -> int:
    state, shares = giver.state, giver.state.companies[symbol].shares
    allowed = shares.size if state.zone(symbol) >= Zone.ORANGE else state.limits.holding_percent * shares.size // 100
    return min(allowed, shares.held[giver.seat] + shares.treasury + shares.pool)


def _more_or_in_all(giver: Giver, symbol: str, count: int) -> Unfinished | IllegalMove:
    held, most = giver.state.companies[symbol].shares.held[giver.seat], _most_shares(giver, symbol)
    totals = {f"{count} more": held + count, f"up to {count}": count}
    choices = tuple(
        giver.choice(way, way.capitalize(), f"you would hold {total}")
        for way, total in totals.items()
        if held < total <= most
    )
    holding = f"You hold {counted(held, 'share')} of {symbol}, and can reach {most}."
    if not choices:
        return IllegalMove(f'{holding} Say how many you want in the end, as in "buy {symbol} up to {most}".')
    question = f'{holding} Do you mean "{count} more" or "up to {count}"?'
    ways = listed((f'"{choice.move}"' for choice in choices), "or")
    return Unfinished(f"{question} Say {ways}.", Menu(question, choices, giver.words.move))


def _company_to_buy(giver: Giver) -> Argument:
    state, seat = giver.state, giver.seat

    def objection(symbol: str) -> str | None:
        if why := not_started(state, symbol):
            return why
        if state.stage == Stage.STOCK and (seat, symbol) in state.sold_this_round:
            rule = state.title.cite("buying")
            return f"You sold {symbol} in this stock round, so you cannot buy it until the next{rule}."
        full = _most_shares(giver, symbol) <= state.companies[symbol].shares.held[seat]
        return f"There is no share of {symbol} left that you may buy." if full else None

    def detail(symbol: str) -> str:
        shares = state.companies[symbol].shares
        price = share_price(state, symbol, TREASURY if shares.treasury else POOL)
        return f"{giver.money(price)}, {shares.held[seat]} held"

    return Argument("Buy which company?", giver.known.companies, objection, "There is no share to buy.", detail)


def _shares_wanted(giver: Giver, said: Said, symbol: str) -> int:
    """Work out how many shares the player wants to hold in the end."""
    company, percent, more = giver.state.companies[symbol], "percent" in said, "more" in said
    shares, count = company.shares, said["percent"] if percent else said["count"]
    held, most = shares.held[giver.seat], _most_shares(giver, symbol)
    if count is None:
        choices = [] if company.floated else [giver.choice(UNTIL_FLOATED, "Until it floats")]
        for total in range(held + 1, most + 1):
            choices.append(giver.choice(f"up to {total}", counted(total, "share"), f"{shares.percent(total)}%"))
        raise giver.ask("Until you hold how many?", choices)
    count, odd = divmod(count, shares.percent(1)) if percent else (count, 0)
    if held and not (odd or more or "total" in said) and 0 < count <= most:
        raise _more_or_in_all(giver, symbol, count)
    count += held if more else 0
    if odd or not held < count <= most:
        raise IllegalMove(
            f"You hold {counted(held, 'share')} of {symbol}, each {shares.percent(1)}%. Say how many you want to hold "
            f"in the end: {f'from {held + 1} to {most}' if most > held + 1 else most}."
        )
    return int(count)


def buying(giver: Giver, *, in_a_list: bool = False) -> Buying:
    """Read an order for one company's shares. In a list of them, it may leave out how many."""
    state, which = giver.state, _company_to_buy(giver)
    said = _read(giver, BUY, which)
    then_pass, then_ask = "pass" in said, "ask" in said
    source = giver.meaning(Argument("", giver.known.sources), said["source"]) if "source" in said else ""
    if "floats" in said and "company" not in said:
        giver.keep(UNTIL_FLOATED)
    any_number = in_a_list and not any(name in said for name in ("count", "percent", "article", "floats"))
    if any_number:  # it may be sold out, which is what the rest of the list is for
        which = replace(which, objection=partial(not_started, state))
    symbol = giver.pick(which, said["company"])
    company, unsold = state.companies[symbol], state.title.words.unsold
    giver.keep(source and source_word(state, POOL if source == POOL else TREASURY))
    giver.keep("then pass" if then_pass else "then ask" if then_ask else "")
    if "floats" in said:
        if company.floated:
            raise IllegalMove(f'{symbol} has floated already. Give a number of shares, as in "buy {symbol} 1 more".')
        if source == POOL:
            raise IllegalMove(f"Only shares from the {unsold} help to float {symbol}{state.title.cite('float')}.")
        source, count = TREASURY, UNTIL_IT_FLOATS
        giver.keep(UNTIL_FLOATED if "company" in said else "")
    elif any_number:
        count = ANY_NUMBER
    else:
        count = _shares_wanted(giver, said, symbol)
        giver.keep(f"up to {count}")
    if giver.for_menu and not (then_pass or then_ask):
        has_another = not in_a_list and len(which.legal()) > 1
        fallback = [giver.choice("else", "If I cannot, buy another…")] if has_another else []
        if not source and company.shares.pool and company.shares.treasury:
            first = f"{unsold[0].upper()}{unsold[1:]} first"
            ways = {"then ask": f"{first}, then ask me", "then pass": f"{first}, then pass"}
            ways |= {"pool then ask": "Pool only, then ask me", "pool then pass": "Pool only, then pass"}
            raise giver.ask("From where, and what then?", [*(giver.choice(*way) for way in ways.items()), *fallback])
        choices = [giver.choice("then ask", "Ask me"), giver.choice("then pass", "Pass for the rest of the round")]
        raise giver.ask("And then?", [*choices, *fallback])
    return Buying(coming_stock_round(state), state.phase, symbol, count, source, then_pass)


def _lowest_raise(state: State, private: str) -> int:
    auction = state.turn.auction
    return (
        auction.bid if auction and auction.private == private else state.title.privates[private].minimum_bid
    ) + state.title.bids.step


def _private_argument(giver: Giver, question: str) -> Argument:
    state, auction, unsold = giver.state, giver.state.turn.auction, _unsold(giver.state)

    def objection(private: str) -> str | None:
        if auction and auction.private == private and giver.seat not in (auction.leader, *auction.rivals):
            return f"You are out of the auction for {private}."
        return None if private in unsold else not_on_offer(state, private) or NONE_LEFT

    def detail(symbol: str) -> str:
        return (
            f"{state.title.privates[symbol].name}: from {state.title.money(state.title.privates[symbol].minimum_bid)}"
        )

    among = sorted(unsold, key=lambda private: not auction or private != auction.private)
    return Argument(question, giver.known.privates, objection, NONE_LEFT, detail, among)


def _private(giver: Giver, argument: Argument, name: Name | None, *, typed: bool) -> str:
    """Pick the private that is named. A typed order that names none means the one being auctioned."""
    auction = giver.state.turn.auction
    if auction and typed and not name:
        return giver.words.accept(argument, auction.private)
    return giver.pick(argument, name)


def _proxy(giver: Giver, private: str, limit: int) -> Proxy:
    state = giver.state
    return Proxy(
        private, limit, max(state.phase, state.title.privates[private].from_phase), limit > state.cash[giver.seat]
    )


def bidding(giver: Giver) -> Proxy:
    state, which = giver.state, _private_argument(giver, "Bid for which private?")
    said = _read(giver, BID, None if state.turn.auction else which)
    limit = said["limit"]

    def objection(private: str) -> str | None:
        lowest = _lowest_raise(state, private)
        least = giver.money(lowest)
        low = f"The order only raises other players' bids, so its limit for {private} must be at least {least}."
        return which.objection(private) or (low if limit is not None and limit < lowest else None)

    giver.keep("" if limit is None else f"up to {limit}")
    too_low = (
        f"No private that is left to be auctioned could be raised to {state.title.money(limit)}."
        if limit is not None
        else ""
    )
    argument = replace(which, objection=objection, if_none=too_low or NONE_LEFT)
    private = _private(giver, argument, said["private"], typed=limit is not None or not giver.for_menu)
    if limit is None:
        # Outside a stock round the choices go beyond the player's cash, as more may come in.
        with_income = 0 if state.stage == Stage.STOCK else 2 * state.title.privates[private].face_value
        highest = max(state.cash[giver.seat], with_income)
        raise ask_limit(giver, private, _lowest_raise(state, private), highest, said["over"])
    return _proxy(giver, private, limit - limit % state.title.bids.step)


def opening(giver: Giver) -> Opening:
    """Read an order to open one private's auction. Typed with no limit, it makes only the first bid."""
    state, unsold = giver.state, _private_argument(giver, "Auction which private?")
    which = replace(unsold, objection=lambda private: unsold.objection(private) or not_on_offer(state, private))
    said, step = _read(giver, OPEN, which), state.title.bids.step
    private = giver.pick(which, said["private"])
    least = state.title.privates[private].minimum_bid
    first, limit = least if said["opening"] is None else said["opening"], said["limit"]
    if first < least or first % step:
        raise IllegalMove(f"Bids for {private} start at {giver.money(least)}, and go in steps of {giver.money(step)}.")
    giver.keep(f"at {first}" if first > least else "")
    if limit is None and giver.for_menu:
        raise ask_limit(giver, private, first, max(first, state.cash[giver.seat]), said["over"])
    if limit is not None and limit < first:
        raise IllegalMove(f"The first bid for {private} is {giver.money(first)}, so the limit must be at least that.")
    limit = first if limit is None else limit - limit % step
    return Opening(coming_stock_round(state), state.phase, [private], [first], [limit])


def ask_limit(giver: Giver, private: str, lowest: int, highest: int, over: int | None) -> Unfinished:
    """Ask for a bid limit, a page at a time. `over` is the last price of the page before."""
    step = giver.state.title.bids.step
    first = max(lowest, (over or 0) + step - ((over or 0) - lowest) % step)
    prices = range(first, max(first, highest) + 1, step)
    choices = [giver.choice(price, giver.money(price)) for price in prices[:MOST_PRICES]]
    if len(prices) > MOST_PRICES:
        choices.append(giver.choice(f"over {prices[MOST_PRICES - 1]}", "Higher"))
    return giver.ask(f"Up to how much for {private}? Nobody else is told.", choices)


def staying_out(giver: Giver) -> Proxy | NoAuctions:
    state, argument = giver.state, _private_argument(giver, "Stay out of which auction?")
    said = _read(giver, STAY_OUT, argument)
    if "private" in said and "for_a_round" in said:
        raise IllegalMove(
            f'That order lasts for the phase, not one round. If that suits you, say "stay out of {said["private"]}".'
        )
    if "every" in said or "for_a_round" in said:
        if _auctions_to_come(state):
            return NoAuctions(coming_stock_round(state), state.phase)
        if later := argument.legal():
            raise IllegalMove(f'No private is on offer now. Name one that comes later, as in "stay out of {later[0]}".')
    if "private" not in said and _auctions_to_come(state) and (giver.for_menu or not state.turn.auction):
        each = [giver.choice(private, private, argument.detail(private)) for private in argument.legal()]
        raise giver.ask(argument.question, [giver.choice("all", f"All in SR {coming_stock_round(state)}"), *each])
    return _proxy(giver, _private(giver, argument, said["private"], typed=not giver.for_menu), 0)
