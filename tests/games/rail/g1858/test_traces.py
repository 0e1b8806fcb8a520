"""Every reference game, compared with the 18xx.games engine after every action."""

from itertools import chain

import pytest

from games.rail import actions as act
from games.rail.building import lay_cost
from games.rail.depot import new_cards
from games.rail.eighteenxx.exporting import train_id
from games.rail.eighteenxx.importing import Import
from games.rail.eighteenxx.numbering import PAYOUT_KINDS
from games.rail.eighteenxx.routes import node
from games.rail.legal import legal_actions
from games.rail.rules import needs_consent, objection
from games.rail.state import Asked
from games.rail.steps.stations import station_cost
from games.rail.titles.g1858.companies import PRIVATES
from games.rail.titles.g1858.title import TITLE
from tests.support.reference import RECORDS, record_file, trace

STEPS = {
    Asked.SHARES: "issue_redeem",
    Asked.CLOSE_PRIVATE: "close_private",
    Asked.HOME_STATION: "home_station",
    Asked.FREE_STATION: "home_station",
    Asked.NOTHING: "over",
}


def position_as_traced(state, ids):
    over = state.asked == Asked.NOTHING
    card = new_cards(state)[0].name
    position = {
        "round": state.round_name,
        "phase": state.phase,
        "step": STEPS.get(state.asked, state.asked),
        "player": None if over else ids[state.awaited],
        "entity": state.actor or None,
        "bank": state.bank,
        "bank_broken": state.bank_broken,
        "players": [
            {
                "id": ids[seat],
                "cash": state.cash[seat],
                "shares": {s: c.shares.held[seat] for s, c in state.companies.items() if c.shares.held[seat]},
                "privates": state.privates_of(seat),
            }
            for seat in state.seats_from(state.priority)
        ],
        "companies": {
            symbol: {
                "director": ids[company.director],
                "size": company.shares.size,
                "cash": company.cash,
                "price": state.price(symbol),
                "treasury_shares": company.shares.treasury,
                "pool_shares": company.shares.pool,
                "trains": [
                    {"id": train_id(state, train), "name": train.name, "wounded": state.is_wounded(train)}
                    for train in company.trains
                ],
                "stations": sorted(map(node, company.stations)),
                "privates": state.privates_of(symbol),
            }
            for symbol, company in state.companies.items()
        },
        "market_order": state.market.order,
        "next_train": f"{card}-{state.trains_sold.get(card, 0)}",
        "pool_trains": [train_id(state, train) for train in state.pool_trains],
    }
    if auction := state.turn.auction:
        still_in = [ids[seat] for seat in sorted((auction.leader, *auction.rivals))]
        position["auction"] = {"private": auction.private, "bid": auction.bid, "bidder": ids[auction.leader]}
        position["auction"]["still_in"] = still_in
    if state.asked == Asked.DIVIDEND:
        position["revenue"] = state.turn.earnings
    if over:
        position["result"] = {str(player): state.wealth(seat) for seat, player in enumerate(ids)}
    return position


def position_in_trace(line, ids):
    position = {key: value for key, value in line.items() if key not in ("id", "type", "legal", "withheld_privates")}
    if "auction" in position:
        position["auction"]["still_in"].sort(key=ids.index)
    return position


def highest(state, action_at, lowest, step):
    price = lowest
    while not objection(state, action_at(price + step)):
        price += step
    return price


def as_traced(state, action):
    match action:
        case act.Pass():
            return ("pass",)
        case act.Answer(agreed):
            return "consent", "approve" if agreed else "deny"
        case act.Bid(private, price):
            return "bid", private, price, highest(state, lambda price: act.Bid(private, price), price, 5)
        case act.Buy(company, source):
            return "buy", company, source, state.price(company)
        case act.Sell(company, shares):
            return "sell", company, shares, shares * state.price(company)
        case act.Convert(company):
            return "convert", company
        case act.Exchange(private, company, source):
            return "exchange", private, company, source, needs_consent(state, action)
        case act.StartWithPrivate(company, private):
            return "start", private, PRIVATES[private].start_price, company
        case act.Par(company, price):
            return "start", None, price, company
        case act.Lay(hex, tile):
            return "tiles", hex, tile.name, tile.rotation, lay_cost(state, action)
        case act.Station(place):
            return "stations", node(place), station_cost(state, place)
        case act.Pay(payout):
            return "dividend", PAYOUT_KINDS[payout]
        case act.BuyTrain(train, "bank" | "pool" as seller, price):
            return "trains", seller, train.name, price
        case act.BuyTrain(train, seller, price):
            most = highest(state, lambda price: act.BuyTrain(train, seller, price), state.operating.cash - 1, 1)
            return "trains_from_companies", seller, train_id(state, train), price, most
        case act.Scrap(train) | act.Discard(train):
            return type(action).__name__.lower(), train_id(state, train)
        case act.Issue(shares) | act.Redeem(shares):
            return type(action).__name__.lower(), shares, shares * state.price(state.actor)


def legal_in_trace(legal):
    found = {("pass",)} if legal["pass"] else set()
    for kind, entries in legal.items():
        for entry in entries if kind != "pass" else ():
            if kind == "tiles":
                found |= {(kind, entry["hex"], entry["tile"], turn, entry["cost"]) for turn in entry["rotations"]}
            elif kind == "start":
                found |= {(kind, entry["private"], entry["price"], company) for company in entry["companies"]}
            else:
                found.add((kind, *entry.values()) if isinstance(entry, dict) else (kind, entry))
    return found


def is_emergency_issue_that_buys_nothing(state, entry):
    """The traces list these, but a purchase must follow an issue (rulings.md 9.8), so we refuse them."""
    return entry[0] == "issue" and "must end in buying a train" in objection(state, act.Issue(entry[1]))


@pytest.mark.parametrize("name", RECORDS)
def test_the_position_and_the_legal_moves_match_after_every_action(shared, name):
    stored, lines = record_file(shared, name), trace(shared, name)
    game = Import(TITLE, stored)
    state, ids = game.state, game.file.ids
    assert sorted(state.withheld) == sorted(lines[0]["withheld_privates"])
    for action, line in zip(chain([0], game.play()), lines, strict=True):
        assert action == line["id"]
        assert position_as_traced(state, ids) == position_in_trace(line, ids), f"after action {action}"
        ours = {as_traced(state, legal) for legal in legal_actions(state)}
        theirs = legal_in_trace(line["legal"]) if "legal" in line else set()
        assert ours - theirs == set(), f"allowed after action {action}"
        refused = {entry for entry in theirs - ours if not is_emergency_issue_that_buys_nothing(state, entry)}
        assert refused == set(), f"refused after action {action}"
    assert position_as_traced(state, ids)["result"] == stored["result"]
