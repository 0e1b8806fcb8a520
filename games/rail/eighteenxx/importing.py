"""Reading an 18xx.games file. Every action goes through our own rules, and no figure in it is taken on trust."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from games.checkpoints import checkpoint
from games.fields import field, identifier, optional
from games.options import with_defaults
from games.rail import actions as act
from games.rail import rules, seeds
from games.rail.actions import BANK, Action
from games.rail.eighteenxx.file import FILE, read_site_file
from games.rail.eighteenxx.ids import DIRECTORS
from games.rail.eighteenxx.numbering import (
    COMPANY,
    PAYOUT_KINDS,
    PLAYER,
    PRIVATE,
    RAILWAY,
    SALES,
    SOURCE_NAMES,
    Entity,
    NumberedGame,
    awaited_entity,
    cell_id,
    entity_of,
    private_entity,
    shares_named,
)
from games.rail.eighteenxx.routes import read_route
from games.rail.map_state import cities, network_of
from games.rail.notation.spelling import spelt
from games.rail.round_order import end_game
from games.rail.routes import Route, revenue
from games.rail.setup import set_up
from games.rail.shares import POOL, TREASURY, Source
from games.rail.specs import Train
from games.rail.state import Asked, Stage
from games.rail.steps.stations import station_cost
from games.rail.tiles import rotations
from games.rail.title import Title
from games.record import STOP, Step
from games.refusals import Refusal
from games.text import listed, quoted

IT = "It"
ENTITY_TYPES = (PLAYER, COMPANY, RAILWAY, PRIVATE)
Stored = dict[str, Any]


def _check_figure(stored: Stored, key: str, ours: int, what: str) -> None:
    """Refuse the file if it states a figure that differs from ours."""
    if (theirs := optional(stored, key, int, IT)) not in (None, ours):
        raise Refusal(f"{what} is {ours} by the rules, and the file says {theirs}.")


class Import:
    """Plays an 18xx.games file through our rules, and collects its moves in our notation."""

    def __init__(self, title: Title, stored: Stored) -> None:
        self._name = title.site.title
        if (named := identifier(stored, "title", FILE)) != self._name:
            raise Refusal(f"It is a game of {quoted(named)}, not of {self._name}.")
        self.file = read_site_file(stored)
        if (players := len(self.file.players)) not in title.limits:
            raise Refusal(f"{self._name} takes {min(title.limits)} to {max(title.limits)} players, not {players}.")
        self.options = with_defaults(title.options, self._options(title))
        self.state = set_up(title, players, self.options, self.file.seed % seeds.SEEDS)
        self.steps = [Step(None, "", [seeds.shuffle_for(self.file.seed)])]
        self._title = self.state.title
        self._numbering = NumberedGame(self.state)
        self._ids = list(self.file.players)
        self._reading = 0

    def _options(self, title: Title) -> dict[str, str]:
        known, given = title.site.optional_rules, self.file.optional_rules
        chosen = [setting for rule, setting in known.items() if rule in given]
        if len(dict(chosen)) == len(chosen) and all(isinstance(rule, str) and rule in known for rule in given):
            return dict(chosen)
        if not known:
            raise Refusal(f'{self._name} has no optional rules, so its "optional_rules" must be empty.')
        how_many = "any" if len(dict(known.values())) == len(known) else "one"
        raise Refusal(f'Its "optional_rules" may hold {how_many} of {listed(known)}, and nothing else.')

    def _one_of(self, known: Mapping[str, object], name: str, noun: str) -> str:
        if name not in known:
            raise Refusal(f"{self._name} has no {noun} {quoted(name)}.")
        return name

    def _named(self, stored: Stored, key: str, known: Mapping[str, object], noun: str) -> str:
        return self._one_of(known, field(stored, key, str, IT), noun)

    def _numbered(self, text: str, mark: str, known: Mapping[str, object], noun: str) -> tuple[str, int]:
        """Split an id such as "2H-1" or "RP_3" into its name and number."""
        name, _, number = text.rpartition(mark)
        if name not in known or not (number.isascii() and number.isdigit() and len(number) < 6):
            raise Refusal(f"{self._name} has no {noun} {quoted(text)}.")
        return name, int(number)

    def play(self) -> Iterator[int]:
        """Yields the id of each action once it and its automatic actions are played."""
        for entry in self.file.entries:
            self._reading = entry.id
            for stored in entry.moves:
                try:
                    self._play(stored)
                except Refusal as refusal:
                    which = "" if stored.get("id") == entry.id else "the automatic "
                    raise Refusal(f"Action {entry.id}, {which}{quoted(stored['type'])}: {refusal}") from None
            yield entry.id
            self.state.news.clear()

    def _play(self, stored: Stored) -> None:
        checkpoint()
        if self.state.stage == Stage.OVER:
            raise Refusal("The game is already over.")
        entity = self._entity(stored)
        match stored["type"]:
            case "end_game":
                end_game(self.state, "stopped")
                self.steps.append(STOP)
            case "buy_shares" | "sell_shares":
                self._deal(stored, entity)
            case "convert":
                self._perform(act.Convert(self._one_of(self._title.companies, entity.symbol, "public company")))
            case "lay_tile":
                self._lay(stored, entity)
            case "buy_company" | "discard_train":
                action = self._action(stored, entity)
                self._must_be(entity_of(self.state, action), entity)
                self._perform(action)
            case _:
                self._must_be(awaited_entity(self.state), entity)
                self._perform(self._action(stored, entity))
        if isinstance(self.state.turn.request, SALES):  # the file records only sales that were agreed
            self._perform(act.Answer(True))

    def _perform(self, action: Action, certificates: Sequence[int] = (), tile_copy: str = "") -> None:
        seat, words = rules.seat_for(self.state, action), spelt(self.state, action)
        self._numbering.perform(action, certificates, tile_copy)
        self.steps.append(Step(seat, words, [], foreign_id=self._reading))

    def _entity(self, stored: Stored) -> Entity:
        """Check who an action is by. A player must be the one who is awaited."""
        entity, kind = identifier(stored, "entity", IT), field(stored, "entity_type", str, IT)
        companies, privates = self._title.companies, self._title.privates
        is_player, is_company = entity in self._ids, entity in companies or entity in privates
        if kind not in ENTITY_TYPES and not (is_player or is_company):
            raise Refusal(f'Its "entity_type" must be {listed(map(quoted, ENTITY_TYPES), "or")}, not {quoted(kind)}.')
        if is_player and not is_company and kind != PLAYER:
            raise Refusal(f'It is by a player, so its "entity_type" should be "player", not {quoted(kind)}.')
        if kind == PLAYER and (is_player or not is_company):
            if not is_player:
                raise Refusal(f"It is by {quoted(entity)}, who is not one of the file's players.")
            if self._ids.index(entity) != self.state.awaited and stored["type"] != "end_game":
                raise self._out_of_turn(self.file.players[entity])
            return Entity(PLAYER)
        if not is_company:
            raise Refusal(f"{self._name} has no company {quoted(entity)}.")
        if kind == COMPANY and entity in companies:
            return Entity(kind, entity)
        expected = private_entity(self.state, entity).kind if entity in privates else COMPANY
        if kind != expected and (kind, stored["type"]) != (PRIVATE, "buy_shares"):
            raise Refusal(f'Its "entity_type" should be "{expected}", not {quoted(kind)}.')
        return Entity(kind, entity)

    def _must_be(self, expected: Entity, entity: Entity) -> None:
        if entity != expected:
            raise self._out_of_turn(entity.symbol or "a player")

    def _out_of_turn(self, who: str) -> Refusal:
        awaited = self.file.players[self._ids[self.state.awaited]]
        return Refusal(f"It is by {who}, but play is waiting for {awaited} to {rules.task(self.state)}.")

    def _action(self, stored: Stored, entity: Entity) -> Action:
        match stored["type"]:
            case "pass":
                return act.Pass()
            case "bid":
                return act.Bid(
                    self._named(stored, "company", self._title.privates, "private"), field(stored, "price", int, IT)
                )
            case "par":
                spaces = {cell_id(cell): cell for cell in self._title.market.cells.values()}
                cell = spaces[self._named(stored, "share_price", spaces, "market space")]
                if cell != self._title.market.pars.get(cell.price, cell):
                    raise Refusal(f"The market space {cell_id(cell)} is not a par space.")
                return act.Par(self._named(stored, "corporation", self._title.companies, "public company"), cell.price)
            case "buy_company" if act.BuyPrivate in self._title.actions:
                private = self._named(stored, "company", self._title.privates, "private")
                return act.BuyPrivate(private, field(stored, "price", int, IT))
            case "bankrupt" if act.Bankrupt in self._title.actions:
                return act.Bankrupt()
            case "choose":
                return self._choice(stored)
            case "place_token":
                return self._station(stored)
            case "run_routes":
                return self._run(stored)
            case "dividend":
                payouts = {PAYOUT_KINDS[payout]: payout for payout in self._title.dividends.payouts}
                return act.Pay(payouts[self._named(stored, "kind", payouts, "kind of dividend")])
            case "buy_train":
                return self._purchase(stored)
            case "scrap_train":
                return act.Scrap(self._own_train(stored, entity.symbol))
            case "discard_train":
                return act.Discard(self._own_train(stored, entity.symbol))
        raise Refusal(f"{self._name} has no such action.")

    def _choice(self, stored: Stored) -> Action:
        if not isinstance(choice := stored.get("choice"), dict):
            answers = {"approve": True, "deny": False}
            return act.Answer(answers[self._named(stored, "choice", answers, "answer")])
        sources = {name: source for source, name in SOURCE_NAMES.items()}
        source = sources[self._named(choice, "from", sources, "source of shares")]
        return act.Exchange(
            self.state.actor, self._named(choice, "corporation", self._title.companies, "public company"), source
        )

    def _deal(self, stored: Stored, entity: Entity) -> None:
        named = [
            self._numbered(str(share), "_", self._title.companies, "share")
            for share in field(stored, "shares", list, IT)[:20]
        ]
        if len({company for company, _ in named}) != 1 or len(set(named)) < len(named):
            raise Refusal('Its "shares" must be different certificates of one company.')
        company, numbers = named[0][0], [number for _, number in named]
        certificates, shares = self._numbering.certificates(company), self.state.shares_of(company)
        count = certificates.worth(numbers)
        if stored["type"] == "sell_shares" and DIRECTORS in numbers:  # only a part of that certificate may be sold
            parts = {shares.percent(part): part for part in range(count - shares.certificate + 1, count)}
            count = parts.get(optional(stored, "percent", int, IT) or 0, count)
        source: Source = POOL if numbers[0] in certificates.piles[POOL] else TREASURY
        action = self._share_action(stored["type"] == "sell_shares", entity, company, count, source)
        if isinstance(action, act.StartWithPrivate) and numbers != [DIRECTORS]:
            raise Refusal(f"A private starts a company by taking its director's certificate, {company}_0.")
        _check_figure(stored, "percent", shares.percent(count), "The percent")
        if moving := shares_named(self.state, action):
            if moving[:2] != (company, count):
                raise Refusal(f"It names {count} of {company}, where it can only be {moving[1]} of {moving[0]}.")
            if not set(numbers) <= set(certificates.piles[holder := moving[2]]):
                where = "the seller's hand" if isinstance(holder, int) else f"the {self._title.pile(holder)}"
                raise Refusal(f"It names a certificate of {company} that is not in {where}.")
        sells_the_certificate = isinstance(action, act.Sell) and DIRECTORS in numbers
        if sells_the_certificate and shares.moved(count, shares.director, POOL).director == shares.director:
            nobody = f"nobody would take over as {self._title.words.director}"
            raise Refusal(f"It sells {company}_0, but {nobody}{self._title.cite('selling')}.")
        self._perform(action, numbers)

    def _share_action(self, selling: bool, entity: Entity, company: str, count: int, source: Source) -> Action:
        """Say what a purchase or sale of shares is, which depends on who makes it."""
        if entity.kind in (PRIVATE, RAILWAY) and not selling:
            private = self._one_of(self._title.privates, entity.symbol, "private")
            if entity != private_entity(self.state, private):
                return act.StartWithPrivate(company, private)
            if entity.kind == PRIVATE:
                return act.Exchange(private, company, source)
        if company not in self.state.companies:
            raise Refusal(f"{company} has not been started.")
        if entity.kind == RAILWAY and not selling:
            if self.state.asked != Asked.STOCK:
                raise self._out_of_turn(entity.symbol)
            return act.Exchange(entity.symbol, company)
        if entity.kind == PLAYER:
            return act.Sell(company, count) if selling else act.Buy(company, source)
        self._must_be(awaited_entity(self.state), entity)
        return act.Issue(count) if selling else act.Redeem(count)

    def _lay(self, stored: Stored, entity: Entity) -> None:
        if entity.kind != PRIVATE:
            self._must_be(awaited_entity(self.state), entity)
        board, tiles = self._title.board, self._title.board.tile_set.tiles
        hex, copy = self._named(stored, "hex", board.hexes, "hex"), field(stored, "tile", str, IT)
        name, _ = self._numbered(copy, "-", tiles, "tile")
        if (rotation := field(stored, "rotation", int, IT)) not in range(6):
            raise Refusal('Its "rotation" must be from 0 to 5.')
        tile = rotations(tiles[name])[rotation]
        lay = act.PrivateLay(hex, tile, entity.symbol) if entity.kind == PRIVATE else act.Lay(hex, tile)
        if copy not in self._numbering.tiles.spare(name):
            raise Refusal(rules.objection(self.state, lay) or f"Tile {copy} is on the map already, or does not exist.")
        self._perform(lay, tile_copy=copy)

    def _station(self, stored: Stored) -> act.Station:
        station = act.Station(self._numbering.tiles.city(field(stored, "city", str, IT), cities(self.state)))
        if self.state.asked == Asked.STATION:
            _check_figure(stored, "cost", station_cost(self.state, station.place), "The station's cost")
        return station

    def _own_train(self, stored: Stored, company: str, key: str = "train") -> Train:
        card, number = self._numbered(field(stored, key, str, IT), "-", self._title.trains, "train")
        owner = self.state.companies.get(company)
        for train in owner.trains if owner else ():
            if (self.state.card(train).name, train.number) == (card, number):
                return train
        raise Refusal(f"{company or 'A player'} has no train {card}-{number}.")

    def _purchase(self, stored: Stored) -> act.BuyTrain | act.TradeIn:
        state, price = self.state, field(stored, "price", int, IT)
        card, number = self._numbered(field(stored, "train", str, IT), "-", self._title.trains, "train")
        owners = {POOL: state.pool_trains} | {one.symbol: one.trains for one in state.companies.values()}
        found = (
            (owner, train.name)
            for owner, trains in owners.items()
            for train in trains
            if (state.card(train).name, train.number) == (card, number)
        )
        seller, side = next(found, (BANK, card))
        side = optional(stored, "variant", str, IT) or side
        if side not in self._title.trains[card].prices:
            raise Refusal(f"A {card} card has no side {quoted(side)}.")
        if stored.get("exchange") is not None:
            return act.TradeIn(self._own_train(stored, state.actor, "exchange"), Train(side, number), price)
        return act.BuyTrain(Train(side, number), seller, price)

    def _run(self, stored: Stored) -> act.Run:
        if why := rules.objection(self.state, act.Run(())):
            raise Refusal(why)
        for key in ("extra_revenue", "subsidy"):
            _check_figure(stored, key, 0, f'Its "{key}"')
        network, routes = network_of(self.state, self.state.actor), list[tuple[Train, Route]]()
        for listed_route in field(stored, "routes", list, IT):
            train = self._own_train(listed_route, self.state.actor)
            if any(train == earlier for earlier, _ in routes):
                raise Refusal(f"It runs the same {train.name} twice.")
            runner = self.state.runner(train)
            routes.append((train, route := read_route(network, runner, listed_route)))
            earns = revenue(network, runner, route)
            if (stated := optional(listed_route, "revenue", int, "A route")) not in (None, earns):
                wrong = f"The {train.name}'s route earns {self._title.money(earns)}, and the file says {stated}."
                raise Refusal(rules.objection(self.state, act.Run(tuple(routes))) or wrong)
        return act.Run(tuple(routes))
