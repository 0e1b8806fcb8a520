"""Made-to-order positions of 1830, 1889 and 18Chesapeake, played by actions."""

from games.options import with_defaults
from games.rail.actions import BANK, BuyTrain, Pass
from games.rail.depot import on_sale
from games.rail.round_order import begin_round, carry_on, next_turn
from games.rail.rules import objection, perform
from games.rail.setup import set_up
from games.rail.shares import Shares
from games.rail.specs import Train
from games.rail.state import Asked, Company, Stage
from games.rail.tiles import rotations
from games.registry import GAMES

A, B, C, D = range(4)


class Position:
    """A game at its first decision, which can be rearranged before a stock or operating round is begun."""

    def __init__(self, title, players=3, seed=1, **options):
        self.game = GAMES[title]
        self.state = set_up(self.game.rules, players, with_defaults(self.game.options, options), seed)

    def __getitem__(self, company):
        return self.state.companies[company]

    def arrange(self, phase=2, cash=None, privates=None):
        """Skip the auction. Privates that nobody is given have closed, and the earlier phases' trains are sold."""
        state = self.state
        state.phase, state.cash, state.owners = phase, list(cash or state.cash), dict(privates or {})
        state.closed = tuple(private for private in state.title.privates if private not in state.owners)
        state.trains_sold = {card.name: card.count for card in state.title.trains.values() if card.phase < phase}
        return self

    def company(self, symbol, price, held, cash=0, pool=0, trains="", floated=True, par=None):
        """Add a company. Its price is a par price or a (row, column), and `held` counts each seat's shares."""
        state, spec = self.state, self.state.title.companies[symbol]
        grid = state.title.market
        cell = grid.cells[price] if isinstance(price, tuple) else grid.cell_priced(price)
        held = (*held, *[0] * (state.players - len(held)))
        shares = Shares(held, held.index(max(held)), spec.size - sum(held) - pool, pool, spec.certificate)
        company = Company(symbol, shares, cash, tuple(map(self._take, trains.split())), floated=floated)
        company.par = par or (cell.price if cell.par else min(grid.pars))
        state.companies = dict(sorted((state.companies | {symbol: company}).items()))
        state.market = state.market.with_marker(symbol, cell)
        return self

    def pool(self, trains):
        for name in trains.split():
            self.state.pool_trains += (self._take(name),)
        return self

    def _take(self, name):
        self.taken = [*getattr(self, "taken", ()), name]
        number, sold = self.taken.count(name) - 1, self.state.trains_sold
        sold[name] = max(sold.get(name, 0), number + 1)
        return Train(name, number)

    def sold(self, name, count):
        self.state.trains_sold[name] = count
        return self

    def put(self, hex, tile, rotation):
        self.state.tiles[hex] = rotations(self.state.title.board.tile_set.tiles[tile])[rotation]
        return self

    def stock(self, number=2):
        return self._begin(Stage.STOCK, number, 0)

    def operating(self):
        self.state.set_length = self.state.this_phase.operating_rounds
        return self._begin(Stage.OPERATING, 1, 1)

    def _begin(self, stage, cycle, operating_round):
        state = self.state
        state.cycle, state.operating_round = cycle, operating_round
        state.bank = state.limits.bank - sum(state.cash) - sum(one.cash for one in state.companies.values())
        begin_round(state, stage)
        next_turn(state)
        carry_on(state)
        return self

    def do(self, *actions):
        for action in actions:
            perform(self.state, action)
        return self

    def after(self, *actions):
        """Return another position, with these actions made."""
        other = object.__new__(Position)
        other.game, other.state = self.game, self.state.copy()
        return other.do(*actions)

    def refusal(self, action):
        """Return the objection to an action, which must be illegal."""
        why = objection(self.state, action)
        assert why, f"{action} was allowed"
        return why

    def at_trains(self):
        """Pass the track and station steps of a company that has no train."""
        while self.state.asked in (Asked.TRACK, Asked.STATION):
            self.do(Pass())
        return self

    def offer(self, name, seller=BANK):
        return next(offer for offer in on_sale(self.state) if (offer.train.name, offer.seller) == (name, seller))

    def deal(self, name, seller, price):
        return BuyTrain(next(train for train in self[seller].trains if train.name == name), seller, price)

    def trains(self, company):
        return " ".join(train.name for train in self[company].trains)

    @property
    def waiting(self):
        return self.state.asked, self.state.awaited
