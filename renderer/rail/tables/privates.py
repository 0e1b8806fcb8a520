"""The privates, with their owners, powers and the bids that wait on them in the waterfall."""

from collections.abc import Sequence

from games.interface import Names
from games.rail.abilities import CannotBeSold
from games.rail.specs import Private
from games.rail.state import Stage, State
from games.rail.steps.waterfall import bids_on, committed, front, is_contested, list_price, lowest_bid
from renderer.compose import Scene
from renderer.rail.drawing import Drawing
from renderer.rail.powers import power_sentences
from renderer.rail.tables import sheet as look
from renderer.rail.tables.sheet import LEFT, RIGHT, Sheet, label, lettered, marker, tag
from renderer.rail.tables.wording import described, moment, waiting
from renderer.typography import shortened

NAME, VALUE, INCOME = 104, 670, RIGHT
CASH, SET_ASIDE, FREE = 500, 650, RIGHT


def unsold(state: State) -> list[Private]:
    auctioned = state.title.privates.values() if state.stage == Stage.AUCTION else ()
    return [private for private in auctioned if private.symbol not in state.owners]


def _owned(state: State) -> list[Private]:
    return [private for private in state.title.privates.values() if private.symbol in state.owners]


def contest(state: State, names: Names) -> list[str]:
    if not is_contested(state):
        return []
    private, money = front(state), state.title.money
    leading = bids_on(state, private)[-1]
    return [
        f"Contest for {private}: {names[leading.seat]} leads with {money(leading.price)}.",
        f"Bid {money(lowest_bid(state, private))} or more.",
    ]


def _asking(state: State, private: str) -> str:
    """Say what it takes to buy or bid on an unsold private."""
    if private == front(state) and not bids_on(state, private):
        return f"Buy for {state.title.money(list_price(state, private))}"
    return f"Bid {state.title.money(lowest_bid(state, private))} or more"


def _price_to_a_company(state: State, private: Private) -> str:
    """Say what a company could pay for a player's private, now or in a later phase."""
    title, face = state.title, private.face_value
    phases = [number for number, one in title.phases.items() if one.companies_buy_privates and number >= state.phase]
    if not phases or private.ability(CannotBeSold) or isinstance(state.owners.get(private.symbol), str):
        return ""
    when = "" if phases[0] == state.phase else f" from phase {title.phases[phases[0]].name}"
    return f"A company can pay {title.money((face + 1) // 2)} to {title.money(2 * face)}{when}."


def _standing(state: State, names: Names, private: Private) -> str:
    owner = state.owners.get(private.symbol)
    if owner is not None:
        return f"Owned by {names[owner] if isinstance(owner, int) else owner}."
    bids = ", ".join(
        f"{names[bid.seat]} {state.title.money(bid.price)}" for bid in bids_on(state, private.symbol)[::-1]
    )
    return f"{_asking(state, private.symbol)}.{bids and f' Bids: {bids}.'}"


def facts(state: State, names: Names, private: Private) -> list[str]:
    money = state.title.money
    figures = f"Value {money(private.face_value)}. Income {money(private.income(state.phase))}."
    sentences = (_standing(state, names, private), figures, *power_sentences(state, private))
    return list(filter(None, (*sentences, _price_to_a_company(state, private))))


def _draw_standing(sheet: Sheet, state: State, names: Names, private: Private) -> None:
    owner, symbol = state.owners.get(private.symbol), private.symbol
    if owner is None:
        bids = bids_on(state, symbol)[::-1]
        tags = [tag(_asking(state, symbol), look.GREEN, look.WHITE, None)]
        for bid in bids:
            fill = look.LIT if bid == bids[0] else look.WHITE
            tags.append(tag(state.title.money(bid.price), fill, detail=names[bid.seat]))
    else:
        tags = [tag(names[owner]) if isinstance(owner, int) else marker(state.title, owner)]
        tags += [label(price)] if (price := _price_to_a_company(state, private)) else []
    sheet.row(look.ROW)
    sheet.tags(tags, NAME)


def draw_list(sheet: Sheet, state: State, names: Names, heading: str, privates: Sequence[Private]) -> None:
    if privates:
        sheet.heading(heading, [("Value", VALUE, "r"), ("Income", INCOME, "r")])
    for private in privates:
        sheet.row()
        sheet.words(private.symbol, LEFT, bold=True)
        sheet.words(shortened(private.name, VALUE - NAME - 70, look.BODY), NAME)
        sheet.words(state.title.money(private.face_value), VALUE, bold=True, align="r")
        sheet.words(state.title.money(private.income(state.phase)), INCOME, align="r")
        _draw_standing(sheet, state, names, private)
        if powers := power_sentences(state, private):
            sheet.note(" ".join(powers), look.INK, NAME)
        sheet.gap(8)
        sheet.rule()


def list_text(state: State, names: Names, privates: Sequence[Private]) -> list[str]:
    return [f"{private.symbol} ({private.name}): {' '.join(facts(state, names, private))}" for private in privates]


def _draw_funds(sheet: Sheet, state: State, names: Names) -> None:
    sheet.heading("Players", [("Cash", CASH, "r"), ("In bids", SET_ASIDE, "r"), ("Free", FREE, "r")])
    for seat, name in enumerate(names):
        cash, set_aside = state.cash[seat], committed(state, seat)
        sheet.row(fill=look.LIT if seat == state.awaited else None)
        sheet.words(name, LEFT, bold=True)
        sheet.words(state.title.money(cash), CASH, align="r")
        sheet.words(state.title.money(set_aside), SET_ASIDE, align="r")
        sheet.words(state.title.money(cash - set_aside), FREE, bold=True, align="r")
        sheet.rule()


def _funds_text(state: State, names: Names) -> list[str]:
    money = state.title.money
    return [
        f"{name} has {money(cash)}, of which {money(cash - committed(state, seat))} is free."
        for seat, (name, cash) in enumerate(zip(names, state.cash, strict=True))
    ]


def _closed(state: State) -> list[str]:
    return [f"Closed: {', '.join(state.closed)}."] if state.closed else []


class PrivatesSheet(Drawing):
    """The picture of every open private and, during the auction, of what each player has left to bid."""

    def scene(self) -> Scene:
        state, names = self.state, lettered(self.names)
        sheet = Sheet(self.title, "Privates", moment(state))
        if unsold(state):
            sheet.banner((*waiting(state, names), *contest(state, names)))
            _draw_funds(sheet, state, names)
        draw_list(sheet, state, names, "On offer", unsold(state))
        draw_list(sheet, state, names, "Owned", _owned(state))
        sheet.gap(6)
        for note in _closed(state):
            sheet.note(note)
        return sheet.scene()

    def alt_text(self) -> str:
        state = self.state
        standings = (f"{one.symbol}: {_standing(state, self.names, one)}" for one in (*unsold(state), *_owned(state)))
        return described(f"The privates. {moment(state)}.", *standings, *_closed(state))

    def text(self) -> list[str]:
        state, names = self.state, self.names
        auction = (*waiting(state, names), *contest(state, names), *_funds_text(state, names)) if unsold(state) else ()
        listing = list_text(state, names, [*unsold(state), *_owned(state)])
        return [f"Privates. {moment(state)}.", *auction, *listing, *_closed(state)]
