"""Writing a game as an 18xx.games file."""

from collections.abc import Sequence
from typing import Any

from games.rail import actions as act
from games.rail.actions import BANK, Action
from games.rail.eighteenxx.numbering import (
    PAYOUT_KINDS,
    SALES,
    SOURCE_NAMES,
    Entity,
    NumberedGame,
    awaited_entity,
    cell_id,
    entity_of,
    shares_named,
)
from games.rail.eighteenxx.routes import write_route
from games.rail.setup import OPENING
from games.rail.shares import POOL
from games.rail.specs import Train
from games.rail.state import Asked, Stage, State
from games.rail.steps.earnings import valued
from games.rail.steps.stations import station_cost

Stored = dict[str, Any]


def train_id(state: State, train: Train) -> str:
    return f"{state.card(train).name}-{train.number}"


class Export:
    """Builds an 18xx.games file by playing a game's actions one at a time."""

    def __init__(self, start: State, ids: Sequence[int | str], names: Sequence[str]) -> None:
        self.state = start
        self._numbering = NumberedGame(start)
        self._ids, self._names = ids, names
        self._actions: list[Stored] = []
        self._offered: Stored = {}

    def add(self, action: Action) -> None:
        """Play an action and write it down.

        A sale of a train or a private is written once it is agreed, at the last price named. The bargaining is not.
        """
        answers_an_offer = isinstance(self.state.turn.request, SALES)
        stored = self._offered if answers_an_offer else self._by(entity_of(self.state, action))
        if not (answers_an_offer and isinstance(action, act.Answer)):
            stored = stored | self._details(action)
        self._numbering.perform(action, tile_copy=stored.get("tile", ""))
        self.state.news.clear()
        if isinstance(self.state.turn.request, SALES):
            self._offered = stored
        elif not (answers_an_offer and action == act.Answer(False)):
            self._write(stored)

    def stop(self) -> None:
        self._write(self._by(awaited_entity(self.state)) | {"type": "end_game"})

    def _write(self, stored: Stored) -> None:
        self._actions.append({"type": stored["type"], "id": len(self._actions) + 1} | stored)

    def _by(self, entity: Entity) -> Stored:
        return {"entity": entity.symbol or self._ids[self.state.awaited], "entity_type": entity.kind}

    def _details(self, action: Action) -> Stored:
        state = self.state
        match action:
            case act.Pass():
                return {"type": "pass"}
            case act.Answer(agreed):
                return {"type": "choose", "choice": "approve" if agreed else "deny"}
            case act.CounterOffer(price):
                return {"price": price}
            case act.Bid(private, price):
                return {"type": "bid", "company": private, "price": price}
            case act.Exchange(_, company, source) if state.stage == Stage.CLOSURE:
                return {"type": "choose", "choice": {"corporation": company, "from": SOURCE_NAMES[source]}}
            case act.Buy() | act.Redeem() | act.Exchange():
                return {"type": "buy_shares"} | self._shares(action)
            case act.Sell() | act.Issue():
                return {"type": "sell_shares"} | self._shares(action)
            case act.Convert():
                return {"type": "convert"}
            case act.BuyPrivate(private, price):
                return {"type": "buy_company", "company": private, "price": price}
            case act.StartWithPrivate(company):
                shares = state.shares_of(company)
                return {"type": "buy_shares", "shares": [f"{company}_0"], "percent": shares.percent(shares.certificate)}
            case act.Par(company, price):
                return {"type": "par", "corporation": company, "share_price": cell_id(state.title.market.pars[price])}
            case act.Lay(hex, tile):
                copy = self._numbering.tiles.spare(tile.name)[-1]
                return {"type": "lay_tile", "hex": hex, "tile": copy, "rotation": tile.rotation}
            case act.Station(place):
                return self._station(action) | (
                    {"cost": station_cost(state, place)} if state.asked == Asked.STATION else {}
                )
            case act.Run(routes):
                ran = zip(routes, valued(state, action), strict=True)
                written = [
                    {"train": train_id(state, t), "revenue": v.revenue} | write_route(route) for (t, route), v in ran
                ]
                return {"type": "run_routes", "routes": written, "extra_revenue": 0, "subsidy": 0}
            case act.Pay(payout):
                return {"type": "dividend", "kind": PAYOUT_KINDS[payout]}
            case act.BuyTrain(train, seller, price):
                side = {"variant": train.name} if seller in (BANK, POOL) else {}
                return {"type": "buy_train", "train": train_id(state, train), "price": price} | side
            case act.TradeIn(given, train, price):
                trains = {"train": train_id(state, train), "exchange": train_id(state, given)}
                return {"type": "buy_train", **trains, "price": price, "variant": train.name}
            case act.Bankrupt():
                return {"type": "bankrupt"}
            case act.Scrap(train):
                return {"type": "scrap_train", "train": train_id(state, train)}
            case act.Discard(train):
                return {"type": "discard_train", "train": train_id(state, train)}

    def _shares(self, action: Action) -> Stored:
        transfer = shares_named(self.state, action)
        assert transfer
        company, count, source = transfer
        numbers = self._numbering.certificates(company).first(source, count)
        percent = self.state.shares_of(company).percent(count)
        return {"shares": [f"{company}_{number}" for number in numbers], "percent": percent}

    def _station(self, station: act.Station) -> Stored:
        taken = sum(station.place in company.stations for company in self.state.companies.values())
        offer = self.state.turn.offer
        city = self._numbering.tiles.city_id(station.place)
        return {
            "type": "place_token",
            "city": city,
            "slot": taken,
            "tokener": offer.company if offer else self.state.actor,
        }

    def file(self, result: dict[str, int] | None) -> Stored:
        state = self.state
        chosen = (*state.options, (OPENING, state.opening))
        rules = [name for name, setting in state.title.site.optional_rules.items() if setting in chosen]
        return {
            "id": state.seed,
            "title": state.title.site.title,
            "description": "Exported from Turnpost",
            "players": [{"id": known_by, "name": name} for known_by, name in zip(self._ids, self._names, strict=True)],
            "settings": {"seed": state.seed, "optional_rules": rules},
            "status": "finished" if result else "active",
            "result": result or {},
            "actions": self._actions,
        }
