"""The train step where a company with a route must own a train: the director's money and shares, and bankruptcy."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.rail.actions import BANK, Bankrupt, BuyTrain, Pass, Sell, TradeIn
from games.rail.depot import new_cards, on_sale, sell_new
from games.rail.finance import pay
from games.rail.round_order import end_game
from games.rail.rounds import Rule, Rules, Step
from games.rail.shares import POOL
from games.rail.specs import Train
from games.rail.state import Asked, State
from games.rail.steps.earnings import has_route
from games.rail.steps.passing import passing, skip_step
from games.rail.steps.share_trading import holding_objection, sale_objection, sales, sell_to_pool
from games.rail.steps.trains import can_afford_a_train, purchase_rule, without
from games.rail.train_names import train_label


def must_buy(state: State) -> bool:
    return not state.operating.trains and has_route(state)


def cheapest_train(state: State) -> BuyTrain:
    return min(on_sale(state), key=lambda offer: offer.price)


def shortfall(state: State) -> int:
    """Return what the cheapest train costs beyond the treasury and the director's cash together."""
    return cheapest_train(state).price - state.operating.cash - state.cash[state.turn.seat]


def _not_forced(state: State) -> str | None:
    if must_buy(state):
        return None
    lacks = "has a train" if state.operating.trains else "has no route"
    return f"{state.turn.operator} {lacks}, so it is not forced to buy one{state.title.cite('emergency')}."


def _pass_objection(state: State, _: Pass) -> str | None:
    if not must_buy(state):
        return None
    return f"{state.turn.operator} has a route and no train, so it must buy one{state.title.cite('emergency')}."


def _sell_in_emergency(state: State, sell: Sell) -> None:
    state.turn.emergency_price = state.price(sell.company)
    sell_to_pool(state, sell)
    state.queue = tuple(symbol for symbol in state.market.order if symbol in state.queue)


@dataclass(frozen=True)
class ForcedPurchase:
    """A title's rules for a company that must buy a train and cannot pay for it alone."""

    helps_with_deals: bool
    """The director's money may go towards another company's train, at up to its face value."""
    directors_may_change: bool
    """An emergency sale may change the director of a company other than the one that is buying."""

    def step(self) -> Step:
        rules: Rules = {
            BuyTrain: purchase_rule(self._funding_objection, lambda state, train: self._prices(state, train).start),
            TradeIn: Rule(_trade_in, _trade_in_objection, trade_ins),
            Sell: Rule(_sell_in_emergency, self._sell_objection, sales),
            Bankrupt: Rule(self._go_bankrupt, self._bankruptcy_objection, lambda _: (Bankrupt(),)),
            Pass: passing(skip_step, _pass_objection),
        }
        return Step(Asked.TRAINS, "buy trains", rules, _step_waits)

    def _prices(self, state: State, train: Train) -> range:
        """Return the prices at which the operating company may buy another company's train."""
        treasury, face, last_sold = state.operating.cash, state.face_value(train), state.turn.emergency_price
        if not (self.helps_with_deals and treasury < face and must_buy(state)):
            return range(1, treasury + 1)
        funds = treasury + state.cash[state.turn.seat]
        return range(max(1, funds - last_sold + 1) if last_sold else 1, min(face, funds) + 1)

    def _funding_objection(self, state: State, buy: BuyTrain) -> str | None:
        if buy.seller not in (BANK, POOL):
            return self._deal_objection(state, buy)
        company, title, money = state.operating, state.title, state.title.money
        if buy.price <= company.cash:
            return None
        funds, rule = f"{company.symbol} has {money(company.cash)}", title.cite("emergency")
        costs, director = f"a {train_label(buy.train.name)} costs {money(buy.price)}", title.words.director
        if not must_buy(state):
            return f"{funds}; {costs}. Its {director} may add money only if it has a route and no train{rule}."
        if buy.price > (cheapest := cheapest_train(state)).price:
            only = f"the cheapest train, the {train_label(cheapest.train.name)} at {money(cheapest.price)}"
            return f"{funds}; {costs}. Its {director} may add money only for {only}{rule}."
        if (lacking := shortfall(state)) > 0:
            own = money(state.cash[company.director])
            return f"{funds} and its {director} {own}; {costs}. Sell shares to raise {money(lacking)} first{rule}."
        return None

    def _deal_objection(self, state: State, buy: BuyTrain) -> str | None:
        company, title, money = state.operating, state.title, state.title.money
        rule = title.cite("emergency" if must_buy(state) else "trains")
        if state.turn.emergency_price and not self.helps_with_deals:
            return f"After an emergency sale, {company.symbol} must buy the cheapest train of the bank or pool{rule}."
        if buy.price in (prices := self._prices(state, buy.train)):
            return None
        funds, train = f"{company.symbol} has {money(company.cash)}", f"{buy.seller}'s {train_label(buy.train.name)}"
        if not prices:
            return f"{funds}, and there is no price at which it may buy {train}{rule}."
        why = ", as the price must have needed the last share sold" if prices.start > 1 else ""
        return f"{funds}. It may pay from {money(prices.start)} to {money(prices[-1])} for {train}{why}{rule}."

    def _sell_objection(self, state: State, sell: Sell) -> str | None:
        if objection := _not_forced(state) or holding_objection(state, sell):
            return objection
        title, seat, shares = state.title, state.turn.seat, state.companies[sell.company].shares
        rule, director = title.cite("emergency"), title.words.director
        if (lacking := shortfall(state)) <= 0:
            payers = f"{state.turn.operator} and its {director}"
            return f"{payers} can pay for the cheapest train, so no share may be sold{rule}."
        if objection := sale_objection(state, sell):
            return objection
        may_change = self.directors_may_change and sell.company != state.turn.operator
        if not may_change and shares.moved(sell.shares, seat, POOL).director != shares.director:
            return f"An emergency sale may not change the {director} of {sell.company}{rule}."
        only_the_certificate = seat == shares.director and shares.held[seat] == shares.certificate
        smallest = shares.certificate if only_the_certificate else 1
        if (sell.shares - smallest) * (price := state.price(sell.company)) >= lacking:
            needed = f"Only {title.money(lacking)} more is needed, and {sell.company} sells at {title.money(price)}"
            return f"{needed}. You may not sell more shares than that takes{rule}."
        return None

    def _largest_sale(self, state: State, company: str) -> Sell | None:
        held = state.companies[company].shares.held[state.turn.seat]
        blocks = (Sell(company, count) for count in range(held, 0, -1))
        return next((sell for sell in blocks if not self._sell_objection(state, sell)), None)

    def _bankruptcy_objection(self, state: State, _: Bankrupt) -> str | None:
        if objection := _not_forced(state):
            return objection
        largest = filter(None, (self._largest_sale(state, company) for company in state.companies))
        if (raised := sum(sell.shares * state.price(sell.company) for sell in largest)) < shortfall(state):
            return None
        title, cheapest = state.title, cheapest_train(state)
        how = " by selling shares" if raised else ""
        train = f"the {train_label(cheapest.train.name)} at {title.money(cheapest.price)}"
        return f"You are not bankrupt: you can pay for {train}{how}{title.cite('bankruptcy')}."

    def _go_bankrupt(self, state: State, _: Bankrupt) -> None:
        seat = state.bankrupt = state.turn.seat
        state.tell("bankrupt", by=state.turn.operator, seat=seat)
        for company in state.market.order:
            while sell := self._largest_sale(state, company):
                sell_to_pool(state, sell)
        pay(state, seat, BANK, state.cash[seat])
        end_game(state, "bankruptcy")


def trade_ins(state: State) -> Iterator[TradeIn]:
    """Yield each trade-in that the operating company has the train for, whether or not it has the cash."""
    for card in new_cards(state):
        for given in state.operating.trains:
            if given.name in card.trade_ins:
                yield TradeIn(given, Train(card.name, state.trains_sold.get(card.name, 0)), card.trade_ins[given.name])


def _trade_in_objection(state: State, trade: TradeIn) -> str | None:
    company, money, rule = state.operating, state.title.money, state.title.cite("trains")
    old, new = train_label(trade.given.name), train_label(trade.train.name)
    if trade.given not in company.trains:
        return f"{company.symbol} has no {old}."
    offer = next((one for one in trade_ins(state) if (one.given, one.train) == (trade.given, trade.train)), None)
    if not offer:
        return f"The bank does not take a {old} in trade for a {new} now{rule}."
    if trade.price != offer.price:
        return f"A {new} costs {money(offer.price)} with a {old} traded in, not {money(trade.price)}{rule}."
    if trade.price > company.cash:
        costs = f"a trade-in costs {money(trade.price)}, all from the treasury"
        return f"{company.symbol} has {money(company.cash)}; {costs}{rule}."
    return None


def _trade_in(state: State, trade: TradeIn) -> None:
    company = state.operating
    terms = {"given": trade.given.name, "train": trade.train.name, "price": trade.price}
    state.tell("trade in", by=company.symbol, seat=company.director, **terms)
    pay(state, company.symbol, BANK, trade.price)
    company.trains = (*without(state, company.trains, trade.given), trade.train)
    state.pool_trains += (trade.given,)
    sell_new(state, state.card(trade.train))


def _step_waits(state: State) -> bool:
    cash = state.operating.cash
    return can_afford_a_train(state) or must_buy(state) or any(trade.price <= cash for trade in trade_ins(state))
