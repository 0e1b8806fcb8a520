"""Reading an 18xx.games file. Every action goes through our own rules, and no figure in it is taken on trust."""

from collections.abc import Iterator, Mapping
from typing import Any

from games.checkpoints import checkpoint
from games.fields import field, identifier, optional
from games.options import with_defaults
from games.rail import actions as act
from games.rail import rules
from games.rail.actions import BANK, PAYOUTS, Action
from games.rail.board import SITES, TILES
from games.rail.companies import COMPANIES, PRIVATES
from games.rail.eighteenxx.file import FILE, read_site_file
from games.rail.eighteenxx.ids import DIRECTORS, worth
from games.rail.eighteenxx.ledger import PAYOUT_KINDS, QUICK_STARTS, SOURCE_NAMES, TITLE, Ledger, entity_type
from games.rail.eighteenxx.routes import read_route
from games.rail.map_state import cities, network_of
from games.rail.notation.spelling import spelt
from games.rail.round_order import end_game
from games.rail.routes import Route, revenue
from games.rail.shares import POOL, TREASURY
from games.rail.state import Asked, Stage
from games.rail.steps.stations import station_cost
from games.rail.tiles import rotations
from games.rail.titles.g1858 import setup
from games.rail.titles.g1858.data import CARDS, LIMITS, PRICES, Train, money
from games.record import STOP, Step
from games.refusals import Refusal
from games.text import listed, quoted

IT = "It"
ENTITY_TYPES = ("player", "corporation", "minor", "company")
Stored = dict[str, Any]


def _one_of(known: Mapping[str, object], name: str, noun: str) -> str:
    if name not in known:
        raise Refusal(f"{TITLE} has no {noun} {quoted(name)}.")
    return name


def _named(stored: Stored, key: str, known: Mapping[str, object], noun: str) -> str:
    return _one_of(known, field(stored, key, str, IT), noun)


def _numbered(text: str, mark: str, known: Mapping[str, object], noun: str) -> tuple[str, int]:
    """Split an id such as "2H-1" or "RP_3" into its name and number."""
    name, _, number = text.rpartition(mark)
    if name not in known or not (number.isascii() and number.isdigit() and len(number) < 6):
        raise Refusal(f"{TITLE} has no {noun} {quoted(text)}.")
    return name, int(number)


def _check_figure(stored: Stored, key: str, ours: int, what: str) -> None:
    """Refuse the file if it states a figure that differs from ours."""
    if (theirs := optional(stored, key, int, IT)) not in (None, ours):
        raise Refusal(f"{what} is {ours} by the rules, and the file says {theirs}.")


class Import:
    """Plays an 18xx.games file through our rules, and collects its moves in our notation."""

    def __init__(self, stored: Stored) -> None:
        if (title := identifier(stored, "title", FILE)) != TITLE:
            raise Refusal(f"It is a game of {quoted(title)}. The only 18xx title that Turnpost referees is {TITLE}.")
        self.file = read_site_file(stored)
        if len(self.file.players) not in LIMITS:
            raise Refusal(f"{TITLE} takes {min(LIMITS)} to {max(LIMITS)} players, not {len(self.file.players)}.")
        self.options = with_defaults(setup.OPTIONS, self._opening())
        self.state = setup.set_up(len(self.file.players), self.options, self.file.seed % setup.SEEDS)
        self.steps = [Step(None, "", [setup.shuffle_for(self.file.seed)])]
        self._ledger = Ledger(self.state)
        self._ids = list(self.file.players)
        self._reading = 0

    def _opening(self) -> dict[str, str]:
        chosen = [opening for opening, rule in QUICK_STARTS.items() if rule in self.file.optional_rules]
        if len(chosen) > 1 or any(rule not in QUICK_STARTS.values() for rule in self.file.optional_rules):
            raise Refusal(f'Its "optional_rules" may hold one of {listed(QUICK_STARTS.values())}, and nothing else.')
        return {setup.OPENING.key: chosen[0]} if chosen else {}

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
            self.state.news.clear()
            yield entry.id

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
                self._perform(act.Convert(_one_of(COMPANIES, entity, "public company")))
            case "lay_tile":
                self._must_be_acting(entity)
                self._lay(stored)
            case _:
                self._must_be_acting(entity)
                self._perform(self._action(stored))
                if isinstance(self.state.turn.request, act.BuyTrain):  # the file records only sales that were agreed
                    self._perform(act.Answer(True))

    def _perform(self, action: Action, certificates: list[int] | None = None, tile_copy: str = "") -> None:
        seat, words = self.state.awaited, spelt(self.state, action)
        self._ledger.perform(action, certificates or (), tile_copy)
        self.steps.append(Step(seat, words, [], foreign_id=self._reading))

    def _entity(self, stored: Stored) -> str:
        """Check who an action is by, and return that company or private, or "" for the awaited player."""
        entity, kind = identifier(stored, "entity", IT), field(stored, "entity_type", str, IT)
        is_player, is_company = entity in self._ids, entity in COMPANIES or entity in PRIVATES
        if kind not in ENTITY_TYPES and not (is_player or is_company):
            raise Refusal(f'Its "entity_type" must be {listed(map(quoted, ENTITY_TYPES), "or")}, not {quoted(kind)}.')
        if is_player and not is_company and kind != "player":
            raise Refusal(f'It is by a player, so its "entity_type" should be "player", not {quoted(kind)}.')
        if kind == "player" and (is_player or not is_company):
            if not is_player:
                raise Refusal(f"It is by {quoted(entity)}, who is not one of the file's players.")
            if self._ids.index(entity) != self.state.awaited and stored["type"] != "end_game":
                raise self._out_of_turn(self.file.players[entity])
            return ""
        _one_of({**COMPANIES, **PRIVATES}, entity, "company")
        if kind != entity_type(entity) and (kind, stored["type"]) != ("company", "buy_shares"):
            raise Refusal(f'Its "entity_type" should be "{entity_type(entity)}", not {quoted(kind)}.')
        return entity

    def _must_be_acting(self, entity: str) -> None:
        if entity != self.state.actor:
            raise self._out_of_turn(entity or "a player")

    def _out_of_turn(self, who: str) -> Refusal:
        awaited = self.file.players[self._ids[self.state.awaited]]
        return Refusal(f"It is by {who}, but play is waiting for {awaited} to {rules.task(self.state)}.")

    def _action(self, stored: Stored) -> Action:
        match stored["type"]:
            case "pass":
                return act.Pass()
            case "bid":
                return act.Bid(_named(stored, "company", PRIVATES, "private"), field(stored, "price", int, IT))
            case "par":
                spaces = {f"{price},0,{column}": price for column, price in enumerate(PRICES)}
                price = spaces[_named(stored, "share_price", spaces, "market space")]
                return act.StartForCash(_named(stored, "corporation", COMPANIES, "public company"), price)
            case "choose":
                return self._choice(stored)
            case "place_token":
                return self._station(stored)
            case "run_routes":
                return self._run(stored)
            case "dividend":
                payouts = {PAYOUT_KINDS[payout]: payout for payout in PAYOUTS}
                return act.Pay(payouts[_named(stored, "kind", payouts, "kind of dividend")])
            case "buy_train":
                return self._purchase(stored)
            case "scrap_train":
                return act.Scrap(self._own_train(stored))
            case "discard_train":
                return act.Discard(self._own_train(stored))
        raise Refusal(f"{TITLE} has no such action.")

    def _choice(self, stored: Stored) -> Action:
        if not isinstance(choice := stored.get("choice"), dict):
            answers = {"approve": True, "deny": False}
            return act.Answer(answers[_named(stored, "choice", answers, "answer")])
        sources = {name: source for source, name in SOURCE_NAMES.items()}
        source = sources[_named(choice, "from", sources, "source of shares")]
        return act.Exchange(self.state.actor, _named(choice, "corporation", COMPANIES, "public company"), source)

    def _deal(self, stored: Stored, entity: str) -> None:
        named = [_numbered(str(share), "_", COMPANIES, "share") for share in field(stored, "shares", list, IT)[:20]]
        if len({company for company, _ in named}) != 1 or len(set(named)) < len(named):
            raise Refusal('Its "shares" must be different certificates of one company.')
        company, numbers = named[0][0], [number for _, number in named]
        selling = stored["type"] == "sell_shares"
        if stored["entity_type"] == "company":
            if numbers != [DIRECTORS]:
                raise Refusal(f"A private starts a company by taking its director's certificate, {company}_0.")
            _check_figure(stored, "percent", 40, "The percent")
            self._perform(act.StartWithPrivate(company, _one_of(PRIVATES, entity, "private")))
            return
        if company not in self.state.companies:
            raise Refusal(f"{company} has not been started.")
        piles, shares = self._ledger.certificates(company).piles, self.state.companies[company].shares
        count = worth(numbers)
        if selling and DIRECTORS in numbers and optional(stored, "percent", int, IT) == shares.percent(count - 1):
            count -= 1
        _check_figure(stored, "percent", shares.percent(count), "The percent")
        action: Action
        if entity in PRIVATES and not selling:
            if self.state.asked != Asked.STOCK:
                raise self._out_of_turn(entity)
            action = act.Exchange(entity, company)
        else:
            self._must_be_acting(entity)
            if entity:
                action = act.Issue(count) if selling else act.Redeem(count)
            else:
                action = (
                    act.Sell(company, count)
                    if selling
                    else act.Buy(company, POOL if numbers[0] in piles[POOL] else TREASURY)
                )
        transfer = self._ledger.transfer(action)
        assert transfer
        if transfer[:2] != (company, count):
            raise Refusal(f"It names {count} of {company}, where it can only be {transfer[1]} of {transfer[0]}.")
        if not set(numbers) <= set(piles[transfer[2]]):
            holder = "the seller's hand" if isinstance(transfer[2], int) else f"the {transfer[2]}"
            raise Refusal(f"It names a certificate of {company} that is not in {holder}.")
        if (
            isinstance(action, act.Sell)
            and DIRECTORS in numbers
            and shares.moved(count, shares.director, POOL).director == shares.director
        ):
            raise Refusal(f"It sells {company}_0, but nobody would take over as director (rule 8.1).")
        self._perform(action, numbers)

    def _lay(self, stored: Stored) -> None:
        hex, copy = _named(stored, "hex", SITES, "hex"), field(stored, "tile", str, IT)
        name, _ = _numbered(copy, "-", TILES, "tile")
        if (rotation := field(stored, "rotation", int, IT)) not in range(6):
            raise Refusal('Its "rotation" must be from 0 to 5.')
        lay = act.Lay(hex, rotations(TILES[name])[rotation])
        if copy not in self._ledger.tiles.spare(name):
            raise Refusal(rules.objection(self.state, lay) or f"Tile {copy} is on the map already, or does not exist.")
        self._perform(lay, tile_copy=copy)

    def _station(self, stored: Stored) -> act.Station:
        station = act.Station(self._ledger.tiles.city(field(stored, "city", str, IT), cities(self.state)))
        if self.state.asked == Asked.STATION:
            _check_figure(stored, "cost", station_cost(self.state, station.place), "The station's cost")
        return station

    def _own_train(self, stored: Stored) -> Train:
        card, number = _numbered(field(stored, "train", str, IT), "-", CARDS, "train")
        owner = self.state.companies.get(self.state.actor)
        for train in owner.trains if owner else ():
            if (train.card.name, train.number) == (card, number):
                return train
        raise Refusal(f"{self.state.actor or 'A player'} has no train {card}-{number}.")

    def _purchase(self, stored: Stored) -> act.BuyTrain:
        card, number = _numbered(field(stored, "train", str, IT), "-", CARDS, "train")
        owners = {POOL: self.state.pool_trains} | {one.symbol: one.trains for one in self.state.companies.values()}
        found = (
            (owner, train.name)
            for owner, trains in owners.items()
            for train in trains
            if (train.card.name, train.number) == (card, number)
        )
        seller, side = next(found, (BANK, card))
        side = optional(stored, "variant", str, IT) or side
        if side not in CARDS[card].prices:
            raise Refusal(f"A {card} card has no side {quoted(side)}.")
        return act.BuyTrain(Train(side, number), seller, field(stored, "price", int, IT))

    def _run(self, stored: Stored) -> act.Run:
        if why := rules.objection(self.state, act.Run(())):
            raise Refusal(why)
        for key in ("extra_revenue", "subsidy"):
            _check_figure(stored, key, 0, f'Its "{key}"')
        network, routes = network_of(self.state, self.state.actor), list[tuple[Train, Route]]()
        for listed_route in field(stored, "routes", list, IT):
            train = self._own_train(listed_route)
            if any(train == earlier for earlier, _ in routes):
                raise Refusal(f"It runs the same {train.name} twice.")
            runner = train.runner(self.state.phase)
            routes.append((train, route := read_route(network, runner, listed_route)))
            earns = revenue(network, runner, route)
            if (stated := optional(listed_route, "revenue", int, "A route")) not in (None, earns):
                wrong = f"The {train.name}'s route earns {money(earns)}, and the file says {stated}."
                raise Refusal(rules.objection(self.state, act.Run(tuple(routes))) or wrong)
        return act.Run(tuple(routes))
