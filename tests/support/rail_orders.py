"""Giving standing orders at an 18xx table, without the referee."""

import json
from dataclasses import replace

from games.orders import Ending


class Ordered:
    """A table whose orders are kept as the referee keeps them."""

    def __init__(self, table):
        self.table, self.game, self.names = table, table.game, table.names
        self.orders, self.stopped, self.obeyed = {}, [], []

    @property
    def state(self):
        return self.table.state

    def read(self, seat, words):
        order = self.game.read_order(self.game.view(self.state, seat), words, self.names)
        return replace(order, terms=json.loads(json.dumps(order.terms)))

    def give(self, seat, words):
        order = self.read(seat, words)
        self.orders[seat, order.slot] = order
        return self.settle()

    def play(self, line):
        for move in line.split(";"):
            self.make(move)
            self.settle()
        return self

    def make(self, move):
        before = self.state
        self.table.play(move)
        for (seat, _), order in list(self.orders.items()):
            if ending := self.game.review_order(order, seat, before, self.state, before.awaited):
                self.end(seat, order, ending)

    def end(self, seat, order, ending):
        del self.orders[seat, order.slot]
        self.stopped += [] if ending.expected else [ending.why.format(*self.names)]

    def settle(self):
        for _ in range(20_000):
            seat = self.state.awaited
            own = [order for (owner, _), order in self.orders.items() if owner == seat]
            if forced := self.game.automatic(self.state, [{}] * self.state.players):
                self.make(forced[1])
            elif not (due := self.game.obey(own, self.game.view(self.state, seat))):
                return self
            elif isinstance(due[1], Ending):
                self.end(seat, *due)
            else:
                self.obeyed.append((seat, *due[1]))
                self.make(due[1].move)
        raise AssertionError("the orders never came to an end")

    def moves(self, seat):
        return [move for mover, move, _ in self.obeyed if mover == seat]
