"""Writing a game as an 18xx.games file."""

from collections.abc import Sequence
from typing import Any

from games.rail import actions as act
from games.rail.actions import Action
from games.rail.companies import COMPANIES
from games.rail.eighteenxx.ledger import PAYOUT_KINDS, QUICK_STARTS, SOURCE_NAMES, TITLE, Ledger, entity_type
from games.rail.eighteenxx.routes import write_route
from games.rail.state import Asked, Stage, State
from games.rail.steps.earnings import valued
from games.rail.steps.stations import station_cost
from games.rail.titles.g1858.data import PRICES, Train

Stored = dict[str, Any]


def train_id(train: Train) -> str:
    return f"{train.card.name}-{train.number}"


class Export:
    """Builds an 18xx.games file by playing a game's actions one at a time."""

    def __init__(self, start: State, ids: Sequence[int | str], names: Sequence[str]) -> None:
        self.state = start
        self._ledger = Ledger(start)
        self._ids, self._names = ids, names
        self._actions: list[Stored] = []
        self._offered: Stored = {}

    def add(self, action: Action) -> None:
        """Play an action and write it down.

        A sale between companies is written once it is agreed, and its consent is not.
        """
        turn = self.state.turn
        answers_an_offer = isinstance(turn.request, act.BuyTrain)
        stored = self._offered if answers_an_offer else self._by(self.state.actor) | self._details(action)
        self._ledger.perform(action, tile_copy=stored.get("tile", ""))
        self.state.news.clear()
        if isinstance(turn.request, act.BuyTrain):
            self._offered = stored
        elif not (answers_an_offer and action == act.Answer(False)):
            self._write(stored)

    def stop(self) -> None:
        self._write(self._by(self.state.actor) | {"type": "end_game"})

    def _write(self, stored: Stored) -> None:
        self._actions.append({"type": stored["type"], "id": len(self._actions) + 1} | stored)

    def _by(self, entity: str) -> Stored:
        return {"entity": entity or self._ids[self.state.awaited], "entity_type": entity_type(entity)}

    def _details(self, action: Action) -> Stored:
        state = self.state
        match action:
            case act.Pass():
                return {"type": "pass"}
            case act.Answer(agreed):
                return {"type": "choose", "choice": "approve" if agreed else "deny"}
            case act.Bid(private, price):
                return {"type": "bid", "company": private, "price": price}
            case act.Exchange(_, company, source) if state.stage == Stage.CLOSURE:
                return {"type": "choose", "choice": {"corporation": company, "from": SOURCE_NAMES[source]}}
            case act.Exchange(private):
                return {"type": "buy_shares"} | self._by(private) | self._shares(action)
            case act.Buy() | act.Redeem():
                return {"type": "buy_shares"} | self._shares(action)
            case act.Sell() | act.Issue():
                return {"type": "sell_shares"} | self._shares(action)
            case act.Convert(company):
                return {"type": "convert"} | self._by(company)
            case act.StartWithPrivate(company, private):
                by = {"entity": private, "entity_type": "company"}
                return {"type": "buy_shares", **by, "shares": [f"{company}_0"], "percent": 40}
            case act.StartForCash(company, price):
                return {"type": "par", "corporation": company, "share_price": f"{price},0,{PRICES.index(price)}"}
            case act.Lay(hex, tile):
                copy = self._ledger.tiles.spare(tile.name)[-1]
                return {"type": "lay_tile", "hex": hex, "tile": copy, "rotation": tile.rotation}
            case act.Station(place):
                return self._station(action) | (
                    {"cost": station_cost(state, place)} if state.asked == Asked.STATION else {}
                )
            case act.Run(routes):
                ran = zip(routes, valued(state, action), strict=True)
                written = [{"train": train_id(t), "revenue": v.revenue} | write_route(route) for (t, route), v in ran]
                return {"type": "run_routes", "routes": written, "extra_revenue": 0, "subsidy": 0}
            case act.Pay(payout):
                return {"type": "dividend", "kind": PAYOUT_KINDS[payout]}
            case act.BuyTrain(train, seller, price):
                side = {} if seller in COMPANIES else {"variant": train.name}
                return {"type": "buy_train", "train": train_id(train), "price": price} | side
            case act.Scrap(train):
                return {"type": "scrap_train", "train": train_id(train)}
            case act.Discard(train):
                return {"type": "discard_train", "train": train_id(train)}

    def _shares(self, action: Action) -> Stored:
        transfer = self._ledger.transfer(action)
        assert transfer
        company, count, source, _ = transfer
        numbers = self._ledger.certificates(company).first(source, count)
        percent = self.state.companies[company].shares.percent(count)
        return {"shares": [f"{company}_{number}" for number in numbers], "percent": percent}

    def _station(self, station: act.Station) -> Stored:
        taken = sum(station.place in company.stations for company in self.state.companies.values())
        city = self._ledger.tiles.city_id(station.place)
        return {"type": "place_token", "city": city, "slot": taken, "tokener": self.state.actor}

    def file(self, result: dict[str, int] | None) -> Stored:
        state = self.state
        rules = [QUICK_STARTS[state.opening]] if state.opening in QUICK_STARTS else []
        return {
            "id": state.seed,
            "title": TITLE,
            "description": "Exported from Turnpost",
            "players": [{"id": known_by, "name": name} for known_by, name in zip(self._ids, self._names, strict=True)],
            "settings": {"seed": state.seed, "optional_rules": rules},
            "status": "finished" if result else "active",
            "result": result or {},
            "actions": self._actions,
        }
