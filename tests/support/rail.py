"""Playing 1858 in tests by typed moves, from a set-up, a made-to-order position or a reference game."""

from random import Random

import pytest

from games.chance import RecordedShuffles
from games.interface import placeholder_names
from games.options import with_defaults
from games.playout import playout
from games.rail import setup
from games.rail.eighteenxx.importing import Import
from games.rail.round_order import begin_round, carry_on, next_turn
from games.rail.shares import Shares
from games.rail.specs import Train
from games.rail.state import Company, Stage
from games.rail.tiles import rotations
from games.rail.titles.g1858.companies import PRIVATES
from games.rail.titles.g1858.data import CARDS, PUBLIC_PHASE
from games.rail.titles.g1858.title import TITLE
from games.record import Record, numbered, scores
from games.refusals import Refusal
from games.registry import GAMES

GAME = GAMES["1858"]


class Table:
    """Moves are made by whoever is awaited, and nothing is done for anybody."""

    def __init__(self, state):
        self.state, self.game = state, GAMES[state.title.name]
        self.names = placeholder_names(state.players)
        self.news = []

    @staticmethod
    def new(players=3, seed=1, **options):
        return Table(setup.set_up(TITLE, players, with_defaults(GAME.options, options), seed))

    def play(self, line):
        for move in line.split(";"):
            outcome = self.game.play(self.state, self.state.awaited, move, self.names, RecordedShuffles([]))
            self.state, self.spelling = outcome.position, outcome.move
            self.news += outcome.log_events
        return self

    def after(self, line):
        return Table(self.state).play(line)

    def refusal(self, line):
        """Of the last move."""
        earlier, _, last = line.rpartition(";")
        before = self.after(earlier) if earlier else self
        with pytest.raises(Refusal) as refused:
            before.after(last)
        return str(refused.value)

    def menu(self, so_far=""):
        return self.game.menu(self.game.view(self.state, self.state.awaited), so_far, self.names)

    def offered(self, so_far=""):
        return [choice.move for choice in self.menu(so_far).choices]

    @property
    def told(self):
        return " ".join(line.text for line in self.game.narrate(self.news, self.names))

    @property
    def decision(self):
        return self.game.decisions(self.state, self.names)[0]

    def __getitem__(self, company):
        return self.state.companies[company]

    def put(self, hex, tile, rotation):
        self.state.tiles[hex] = rotations(self.state.title.board.tile_set.tiles[tile])[rotation]
        return self


def made_to_order(stage=Stage.OPERATING, phase=2, cash=(500, 500, 500), privates=None, **companies):
    """A round about to begin. Each company is (price, cash, shares by seat, its stations, its trains).

    Privates that nobody is given have closed.
    """
    table = Table.new(len(cash))
    state = table.state
    state.phase, state.cycle, state.cash = phase, 2, list(cash)
    state.owners = dict(privates or {})
    state.closed = tuple(private for private in PRIVATES if private not in state.owners)
    state.privates_gone = phase >= PUBLIC_PHASE
    state.trains_sold = {card.name: card.count for card in CARDS.values() if card.phase < phase}
    for symbol, (price, money, held, stations, trains) in sorted(companies.items()):
        shares = Shares(held, held.index(max(held)), (10 if phase >= PUBLIC_PHASE else 5) - sum(held))
        places = tuple((hex, 4 if hex == "H11" else 0) for hex in stations.split())
        company = state.companies[symbol] = Company(symbol, shares, money, (), places, operated=True)
        for name in trains.split():
            card = state.title.cards[name]
            owned = sum(state.card(train) is card for one in state.companies.values() for train in one.trains)
            company.trains += (Train(name, owned),)
            state.trains_sold[card.name] = max(state.trains_sold.get(card.name, 0), owned + 1)
        state.market = state.market.with_marker(symbol, state.title.market.cell_priced(price))
    state.operating_round = 0 if stage == Stage.STOCK else 1
    begin_round(state, stage)
    next_turn(state)
    carry_on(state)
    return table


def cut_at(stored, reached, title=TITLE):
    """An 18xx.games file, up to the first position for which `reached` is true."""
    game = Import(title, stored)
    last = next(action for action in game.play() if reached(game.state))
    return stored | {"actions": [action for action in stored["actions"] if action["id"] <= last], "result": {}}


def random_game(players, seed, **options):
    """Its record, and every position."""
    options = with_defaults(GAME.options, options)
    played = list(playout(GAME, options, [{}] * players, Random(seed)))
    ids, positions = numbered(placeholder_names(players)), [outcome.position for _, outcome in played]
    return Record(GAME, options, ids, [step for step, _ in played], scores(GAME, positions[-1], ids)), positions
