"""Every reference game of 1830, 1889 and 18Chesapeake, compared with the 18xx.games engine after every action."""

from dataclasses import replace
from itertools import chain

import pytest

from games.rail import actions as act
from games.rail.building import lay_cost
from games.rail.depot import new_cards
from games.rail.eighteenxx.exporting import train_id
from games.rail.eighteenxx.importing import Import
from games.rail.eighteenxx.numbering import PAYOUT_KINDS, awaited_entity
from games.rail.eighteenxx.routes import node
from games.rail.legal import side_actions, step_actions
from games.rail.round_order import carry_on
from games.rail.rules import objection
from games.rail.state import Asked, Stage
from games.rail.steps import waterfall
from games.rail.steps.auctions import on_offer
from games.rail.steps.forced_purchase import shortfall
from games.rail.steps.share_trading import share_price
from games.rail.steps.stations import station_cost
from tests.support.family_records import RECORDS, SAMPLE, UNCHECKABLE, record_file, title_of, trace

STEPS = {
    Asked.WATERFALL: "auction",
    Asked.CONTEST: "auction",
    Asked.HOME_STATION: "home_station",
    Asked.PRIVATE_TRACK: "private_track",
    Asked.FREE_STATION: "private_station",
    Asked.NOTHING: "over",
}
SOURCES = {"treasury": "ipo", "pool": "pool"}
ENDINGS = {"bank": "bank", "bankruptcy": "bankrupt", "stopped": "manually_ended"}


class ImportTrustingRevenues(Import):
    """An import that pays each run as the file states it, for the one record whose routes cannot be read."""

    def _play(self, stored):
        if stored["type"] != "run_routes":
            super()._play(stored)
            return
        assert (self.state.asked, self.state.actor) == (Asked.RUN, stored["entity"])
        self.state.turn.earnings = sum(route["revenue"] for route in stored["routes"])
        self.state.turn.step_finished = self.state.turn.acted = True
        carry_on(self.state)


def player_as_traced(state, seat, ids):
    held = {symbol: state.shares_of(symbol).held[seat] for symbol in state.title.companies}
    return {
        "id": ids[seat],
        "cash": state.cash[seat],
        "shares": {symbol: count for symbol, count in held.items() if count},
        "privates": state.privates_of(seat),
        "certificates": state.certificates(seat),
    } | ({"bankrupt": True} if state.bankrupt == seat else {})


def company_as_traced(state, company, ids):
    cell, shares = state.market.cells[company.symbol], company.shares
    removed = shares.removed + shares.certificate - 2  # the site counts the share that a 30% certificate stands in for
    return {
        "director": ids[company.director],
        "floated": company.floated,
        "cash": company.cash,
        "par": company.par,
        "price": cell.price,
        "cell": [cell.row, cell.column],
        "ipo_shares": shares.treasury,
        "pool_shares": shares.pool,
        "trains": sorted(train_id(state, train) for train in company.trains),
        "stations": sorted(map(node, company.stations)),
        "privates": state.privates_of(company.symbol),
    } | ({"removed_shares": removed} if removed else {})


def auction_as_traced(state, ids):
    unsold = [
        {
            "private": private,
            "price": waterfall.list_price(state, private),
            "bids": [{"player": ids[bid.seat], "price": bid.price} for bid in waterfall.bids_on(state, private)],
        }
        for private in on_offer(state)
    ]
    return {"contested": waterfall.front(state) if waterfall.is_contested(state) else None, "unsold": unsold}


def position_as_traced(state, ids):
    over, card = state.stage == Stage.OVER, new_cards(state)[0].name
    position = {
        "round": state.round_name,
        "phase": state.this_phase.name,
        "step": STEPS.get(state.asked, state.asked),
        "player": None if over else ids[state.awaited],
        "entity": awaited_entity(state).symbol or None,
        "bank": state.bank,
        "bank_broken": state.bank_broken,
        "players": [player_as_traced(state, seat, ids) for seat in state.seats_from(state.priority)],
        "companies": {symbol: company_as_traced(state, company, ids) for symbol, company in state.companies.items()},
        "market_order": state.market.order,
        "next_train": f"{card}-{state.trains_sold.get(card, 0)}",
        "pool_trains": [train_id(state, train) for train in state.pool_trains],
    }
    if state.stage == Stage.AUCTION:
        position["auction"] = auction_as_traced(state, ids)
    if state.stage == Stage.OPERATING:
        position["still_to_operate"] = [state.turn.operator, *state.queue]
    if state.asked == Asked.HOME_STATION:
        position["station_of"] = state.turn.offer.company
    if state.asked == Asked.DIVIDEND:
        position["revenue"] = state.turn.earnings
    if over:
        position["result"] = {str(player): state.wealth(seat) for seat, player in enumerate(ids)}
    return position


def position_in_trace(line, privates):
    position = {key: value for key, value in line.items() if key not in ("id", "type", "legal", "cv_company")}
    for holder in (*position["players"], *position["companies"].values()):
        holder["privates"].sort(key=list(privates).index)
    for company in position["companies"].values():
        company["trains"].sort()
        if not company.get("removed_shares", True):
            del company["removed_shares"]
    for unsold in position.get("auction", {}).get("unsold", ()):
        unsold["bids"].sort(key=lambda bid: bid["price"])
    return position


def highest(state, action, step=1):
    """The highest price at which an action that is legal at its own price is legal, found by bisection."""
    legal, illegal = 0, 2**14
    while illegal - legal > 1:
        middle = (legal + illegal) // 2
        refused = objection(state, replace(action, price=action.price + middle * step))
        legal, illegal = (legal, middle) if refused else (middle, illegal)
    return action.price + legal * step


def as_traced(state, action, ids):
    match action:
        case act.Pass():
            return ("pass",)
        case act.Bankrupt():
            return ("bankrupt",)
        case act.Bid(private, price):
            return "bid", private, price, highest(state, action, 5 if state.title.bids.multiples_only else 1)
        case act.Par(company, price):
            return "par", company, price
        case act.Buy(company, source):
            return "buy", company, SOURCES[source], share_price(state, company, source)
        case act.Sell(company, shares):
            return "sell", company, shares, shares * state.price(company)
        case act.BuyPrivate(private, price):
            return "buy_private", private, ids[state.owners[private]], price, highest(state, action)
        case act.Exchange(private, company, source):
            return "exchange", private, company, SOURCES[source]
        case act.PrivateLay(hex, tile, private):
            return "private_tiles", private, hex, tile.name, tile.rotation, lay_cost(state, action)
        case act.Lay(hex, tile):
            return "tiles", None, hex, tile.name, tile.rotation, lay_cost(state, action)
        case act.Station(place):
            return "stations", node(place), station_cost(state, place)
        case act.Pay(payout):
            return "dividend", PAYOUT_KINDS[payout]
        case act.BuyTrain(train, "bank" | "pool" as seller, price):
            return "trains", seller, train.name, train_id(state, train), price
        case act.BuyTrain(train, seller, price):
            return "trains_from_companies", seller, train_id(state, train), price, highest(state, action)
        case act.TradeIn(given, train, price):
            return "trade_in", train_id(state, given), train.name, train_id(state, train), price
        case act.Discard(train):
            return "discard", train_id(state, train)


def sells_ca(state, entry):
    """[R] The site mishandles the sale of CA between players, so the traces are no guide to it."""
    return state.stage == Stage.STOCK and entry[:2] == ("buy_private", "CA")


def is_a_twin_in_the_pool(state, entry):
    """Of several like trains in the pool, the site shows only the first. Any of them may be bought."""
    alike = [train_id(state, train) for train in state.pool_trains if entry[:3] == ("trains", "pool", train.name)]
    return bool(alike) and entry[3] != alike[0]


def is_a_sale_with_no_shortfall(state, entry):
    """The site can offer half of a lone president's certificate once the train is affordable. Rule 13.4 does not."""
    return entry[0] == "sell" and state.asked == Asked.TRAINS and shortfall(state) <= 0


def our_legal_set(state, ids):
    found = {as_traced(state, action, ids) for action in chain(step_actions(state), side_actions(state))}
    if not objection(state, act.Run(())):
        found.add(("run",))
    return {entry for entry in found if not is_a_twin_in_the_pool(state, entry) and not sells_ca(state, entry)}


def legal_in_trace(legal):
    found = set()
    for kind, entries in legal.items():
        if entries is True:
            found.add((kind,))
        for entry in () if isinstance(entries, bool) else entries:
            if kind in ("tiles", "private_tiles"):
                # [R] The site takes a first tile that leaves no second one, and is then stuck.
                turns = set(entry["rotations"]) - set(entry.get("dead_ends", ()))
                found |= {(kind, entry.get("private"), entry["hex"], entry["tile"], to, entry["cost"]) for to in turns}
            elif kind == "par":
                found |= {(kind, entry["company"], price) for price in entry["prices"]}
            elif isinstance(entry, dict):
                found.add((kind, *(value for key, value in entry.items() if key != "removed_instead")))
            else:
                found.add((kind, entry))
    return found


def without_beaten_bids_counted_twice(state, entries):
    """The site adds a player's own bid to what they may spend on that private, even where it was never set aside.

    So in 18Chesapeake it offers an outbid player more than their cash, which rule 3.4 of the family forbids.
    """
    for entry in entries:
        bids = waterfall.bids_on(state, entry[1]) if entry[0] == "bid" else []
        beaten = sum(bid.price for bid in bids[:-1] if bid.seat == state.awaited)
        if not beaten or state.title.bids.beaten_bids_tie_up_cash:
            yield entry
        elif entry[3] - beaten >= entry[2]:
            yield *entry[:3], entry[3] - beaten


def their_legal_set(state, line):
    found = without_beaten_bids_counted_twice(state, legal_in_trace(line["legal"]))
    return {entry for entry in found if not is_a_sale_with_no_shortfall(state, entry) and not sells_ca(state, entry)}


def ending(state, news):
    return {"ended_by": ENDINGS[news[-1]["why"]]} if state.stage == Stage.OVER else {}


def check_against_trace(shared, name, legal_sets):
    stored, lines = record_file(shared, name), trace(shared, name)
    game = (ImportTrustingRevenues if name == UNCHECKABLE else Import)(title_of(name), stored)
    state, ids = game.state, game.file.ids
    for action, line in zip(chain([0], game.play()), lines, strict=True):
        assert action == line["id"]
        position = position_as_traced(state, ids) | ending(state, state.news)
        assert position == position_in_trace(line, state.title.privates), f"after action {action}"
        if legal_sets:
            ours, theirs = our_legal_set(state, ids), their_legal_set(state, line)
            assert (ours - theirs, theirs - ours) == (set(), set()), f"allowed and refused after action {action}"
    assert position["result"] == stored["result"]


@pytest.mark.parametrize("name", SAMPLE)
def test_the_position_and_the_legal_moves_match_after_every_action(shared, name):
    check_against_trace(shared, name, legal_sets=True)


@pytest.mark.parametrize("legal_sets", [False, pytest.param(True, marks=pytest.mark.full_only)])
@pytest.mark.parametrize("name", [name for name in RECORDS if name not in SAMPLE])
def test_the_other_records_match_too(shared, name, legal_sets):
    check_against_trace(shared, name, legal_sets)
