"""What a planned move relies on: the things whose change would make a sensible player think again."""

from games.interface import Names
from games.rail import actions as act
from games.rail import rules
from games.rail.best_run import best_run
from games.rail.building import directions, lay_cost
from games.rail.costs import cost_of, could_surprise
from games.rail.map_state import city_name, stations_in
from games.rail.market import CLOSED, Shift
from games.rail.notation.moves import read_move
from games.rail.state import Asked, Stage, State
from games.rail.steps.earnings import dividend, valued
from games.rail.steps.share_trading import share_price
from games.rail.steps.stations import station_cost
from games.rail.steps.waterfall import front
from games.rail.tiles import EMPTY, Tile
from games.rail.train_names import train_label
from games.text import listed

Facts = dict[str, str]


def named_by(state: State, seat: int, move: str, names: Names) -> Facts:
    mover, spelling = read_move(state, seat, move, names)
    facts = {"the phase": state.this_phase.name}
    if state.stage == Stage.STOCK:
        facts["the round"] = state.round_name
    elif spelling == "pass":  # which step it passes depends on those that are skipped for having no choice
        facts["the step to pass"] = f'"{state.step.task}"'
    if state.actor in state.companies and state.stage == Stage.OPERATING:
        facts[f"{state.actor}'s fleet"] = listed(sorted(train.name for train in state.operating.trains)) or "empty"
    cost = cost_of(state, mover.taken)
    if cost.falls and could_surprise(state, mover.taken, cost._replace(own_cash=0)):
        facts["the fall in price"] = cost.price_change
    if cost.own_cash and isinstance(mover.taken[-1], (act.Issue, act.Sell)):  # for the train that must follow
        facts["your part of the train"] = state.title.money(cost.own_cash)
    state = state.copy()
    for action in mover.taken:
        facts |= _relied_on(state, action)
        rules.perform(state, action)
    return facts


def _relied_on(state: State, action: act.Action) -> Facts:
    actor = state.actor
    match action:
        case act.Exchange(company=symbol) if symbol not in state.companies:
            return {}
        case act.Bid(private, price) if state.stage == Stage.AUCTION:
            return {"the cheapest private left": front(state), f"the cost of {private}": state.title.money(price)}
        case act.Pass() if state.stage == Stage.AUCTION:
            return {"the cheapest private left": front(state)}
        case act.BuyPrivate(private, price):
            return {f"{private}'s owner": _seat(state.owners[private]), f"the cost of {private}": _cost(state, price)}
        case act.Buy(symbol) | act.Sell(symbol) | act.Exchange(company=symbol):
            director = {f"{symbol}'s {state.title.words.director}": _seat(state.companies[symbol].director)}
            return _price(state, symbol) | director | _pile(state, action)
        case act.Pass() if state.asked == Asked.STOCK:
            return _control(state)
        case act.Lay(hex):
            return {
                f"the tile in {state.title.board.hex_name(hex)}": _tile(state, state.tile_at(hex)),
                f"the cost of building in {state.title.board.hex_name(hex)}": _cost(state, lay_cost(state, action)),
            }
        case act.Station(place):
            name = city_name(state, place)
            return {
                f"the cost of a station in {name}": state.title.money(station_cost(state, place)),
                f"the number of stations in {name}": str(len(stations_in(state, place))),
            }
        case act.Run() if best_run(state).revenue:
            earned = sum(route.revenue for route in valued(state, action))
            return {f"the gap to {actor}'s best run": state.title.money(best_run(state).revenue - earned)}
        case act.Pay(payout):
            price = state.price_after(actor, Shift(dividend(state, payout).spaces))
            return {f"{actor}'s price after the dividend": "nothing" if price == CLOSED else state.title.money(price)}
        case act.BuyTrain(train, _, price) | act.TradeIn(_, train, price):
            return {f"the cost of the {train_label(train.name)}": _cost(state, price)}
        case act.Issue() | act.Redeem():
            return _price(state, actor)
    return {}


def _seat(owner: int | str) -> str:
    """Name a player by seat, since the facts are stored and a seat can change hands."""
    return f"player {owner + 1}" if isinstance(owner, int) else owner


def _pile(state: State, action: act.Action) -> Facts:
    """Return what a share costs, where that depends on which pile it comes from."""
    if not (isinstance(action, act.Buy) and state.companies[action.company].par):
        return {}
    return {
        f"the cost of a share of {action.company}": state.title.money(share_price(state, action.company, action.source))
    }


def _price(state: State, symbol: str) -> Facts:
    return {f"{symbol}'s price": state.title.money(state.price(symbol))}


def _control(state: State) -> Facts:
    """How safely the player holds their companies, and whether they have been handed one."""
    seat = state.awaited
    own = [company for company in state.companies.values() if company.director == seat]
    facts = {"what you direct": listed(company.symbol for company in own) or "nothing"}
    for company in own:
        shares = company.shares
        rival = max(held for other, held in enumerate(shares.held) if other != seat)
        facts[f"the pool's part of {company.symbol}"] = f"{shares.percent(shares.pool)}%"
        facts[f"your hold on {company.symbol}"] = "tied" if rival == shares.held[seat] else "clear"
    return facts


def _tile(state: State, tile: Tile) -> str:
    return "none" if tile.colour == EMPTY else f"{tile.colour}, running {directions(state.title.board, tile.exits)}"


def _cost(state: State, cost: int) -> str:
    company = state.companies.get(state.actor)
    lacking = cost - company.cash if company else 0
    return state.title.money(cost) + (f", with {state.title.money(lacking)} of your own" if lacking > 0 else "")
