"""The sheet of players and companies: enough to take a stock turn from."""

from collections.abc import Iterable
from math import ceil

from games.interface import Names
from games.rail.finance import private_income
from games.rail.state import Company, Stage, State
from games.rail.steps.auctions import on_offer
from games.text import counted, listed
from renderer.compose import Scene
from renderer.rail.drawing import Drawing
from renderer.rail.style import Style
from renderer.rail.tables import sheet as look
from renderer.rail.tables.fleets import explain_wounds, train_tags, trains_of
from renderer.rail.tables.sheet import LEFT, RIGHT, TAG_ROW, Sheet, Tag, label, lettered, marker, tag
from renderer.rail.tables.wording import bank, by_price, described, moment, not_started, stations_left, waiting
from renderer.rail.text import capitalised
from renderer.shapes import Box, Colour, Text
from renderer.typography import shortened, width

CASH, CERTIFICATES, WEALTH = 520, 660, RIGHT
COLUMN, WIDEST_COLUMN, WHOLE_NAME = 74, 110, 330
COMPANY_CASH, STATIONS_LEFT, TRAINS = 230, 310, 390


def _is_awaited(state: State, seat: int) -> bool:
    return state.stage != Stage.OVER and seat == state.awaited


def _owned_tags(state: State, style: Style, owner: int | str) -> list[Tag]:
    owned = (state.title.privates[symbol] for symbol in state.privates_of(owner))
    tags = [tag(private.symbol, detail=style.private_figures(state, private)) for private in owned]
    return tags and [*tags, label(f"income {private_income(state, owner)}")]


def _owned_text(state: State, style: Style, owner: int | str) -> str:
    privates = (state.title.privates[symbol] for symbol in state.privates_of(owner))
    owned = ", ".join(f"{private.symbol} {style.private_figures(state, private)}" for private in privates)
    return owned and f" {owned}: income {private_income(state, owner)}."


def _owned_key(state: State, style: Style) -> list[str]:
    return [style.private_figures_key(state)] if state.owners else []


def _held_companies(state: State) -> list[str]:
    """List the companies that have been started, by price, and then any whose shares came with a private."""
    return list(dict.fromkeys((*state.market.order, *(symbol for symbol, _ in state.early_shares))))


def _to_float(state: State, symbol: str) -> int:
    """Return how many more shares must leave the IPO before a company floats."""
    shares, company = state.shares_of(symbol), state.companies.get(symbol)
    needed = ceil(shares.size * (state.title.shares.float_percent or 0) / 100)
    return 0 if company and company.floated else needed - (shares.size - shares.treasury)


def _round_notes(state: State, names: Names) -> list[str]:
    """What the stock round so far means for the next decision."""
    if state.stage != Stage.STOCK:
        return []
    notes = []
    if not state.turn.acted:  # an action is about to change both
        passes = f"Passes in a row: {state.passes} of {state.players}. " if state.passes else ""
        notes.append(f"{passes}If all pass, {names[state.next_priority]} has priority.")
    for seat, name in enumerate(names):
        if sold := dict.fromkeys(symbol for seller, symbol in state.sold_this_round if seller == seat):
            notes.append(f"{name} has sold, so cannot buy: {', '.join(sold)}.")
    return notes


def _draw_players(sheet: Sheet, state: State, style: Style, names: Names) -> None:
    sheet.heading("Players", [("Cash", CASH, "r"), ("Certificates", CERTIFICATES, "r"), ("Wealth", WEALTH, "r")])
    priority, limit = tag("priority", look.INK, look.WHITE, None), state.limits.certificates
    for seat, name in enumerate(names):
        fill, held = look.LIT if _is_awaited(state, seat) else None, state.certificates(seat)
        sheet.row(fill=fill)
        name = shortened(name, 290, look.BODY, True)
        sheet.words(name, LEFT, bold=True)
        if seat == state.priority:
            sheet.put(priority.piece, LEFT + width(name, look.BODY, True) + 10)
        sheet.words(state.title.money(state.cash[seat]), CASH, bold=True, align="r")
        full = held >= limit
        sheet.words(f"{held}/{limit}", CERTIFICATES, colour=look.ALARM if full else look.INK, bold=full, align="r")
        sheet.words(state.title.money(state.wealth(seat)), WEALTH, align="r")
        if owned := _owned_tags(state, style, seat):
            sheet.row(TAG_ROW, fill)
            sheet.tags(owned, fill=fill)
            sheet.row(6, fill)
        sheet.rule()
    sheet.gap(6)
    for note in (*_owned_key(state, style), *_round_notes(state, names)):
        sheet.note(note)


def _draw_shares(sheet: Sheet, state: State, style: Style, names: Names) -> None:
    """Draw who holds what. Companies go across, since their symbols are short and players' names are not."""
    title, symbols = state.title, _held_companies(state)
    holdings, companies = [state.shares_of(symbol) for symbol in symbols], [*map(state.companies.get, symbols)]
    column = min(WIDEST_COLUMN, max(COLUMN, (RIGHT - LEFT - WHOLE_NAME) // len(symbols)))
    middles = [RIGHT - column * (len(symbols) - at - 0.5) for at in range(len(symbols))]
    room = RIGHT - LEFT - column * len(symbols)

    def line(caption: str, cells: Iterable[object], bold: bool = False, fill: Colour | None = None) -> None:
        sheet.row(42, fill)
        sheet.name(caption, LEFT, room, bold)
        for x, cell in zip(middles, cells, strict=True):
            sheet.words(str(cell or "·"), x, colour=look.INK if cell else look.FAINT, bold=bold, align="m")
        sheet.rule()

    sheet.heading("Shares")
    for x, symbol in zip(middles, symbols, strict=True):
        piece, wide = marker(title, symbol)
        sheet.put(piece, x - wide / 2)
        if zone := state.zone(symbol):  # behind its price, on the next row
            sheet.put((Box((-32, -18, 32, 18), look.ZONES[zone], 7),), x, look.ROW / 2 + 21)
    line("Price", (company and state.price(company.symbol) for company in companies), bold=True)
    for seat, name in enumerate(names):
        sheet.row(42, look.LIT if _is_awaited(state, seat) else None)
        sheet.name(name, LEFT, room)
        for x, shares in zip(middles, holdings, strict=True):
            held = shares.held[seat]
            if seat == shares.director:
                sheet.put((Box((-24, -17, 24, 17), look.INK, 7), Text(0, 0, str(held), look.BODY, look.WHITE, True)), x)
            else:
                sheet.words(str(held or "·"), x, colour=look.INK if held else look.FAINT, align="m")
        sheet.rule()
    line(capitalised(title.words.unsold), (shares.treasury for shares in holdings), bold=True, fill=look.MINT)
    if title.shares.float_percent:
        line(f"{title.words.unsold} price", (company and company.par for company in companies), fill=look.MINT)
    line("Pool", (shares.pool for shares in holdings), bold=True, fill=look.MINT)
    if any(to_float := [_to_float(state, symbol) for symbol in symbols]):
        line("More to float", to_float)
    if not title.shares.float_percent:
        line("Shares in all", (shares.size for shares in holdings))
        line("Has operated", ("yes" if company and company.operated else "no" for company in companies))
    if any(removed := [shares.removed for shares in holdings]):
        line("Removed", removed)
    sheet.gap(6)
    zones = " A price's colour is its zone of the market." if any(map(state.zone, symbols)) else ""
    sheet.note(f"Black: the {title.words.director}.{zones} {style.share_rules(state)}")


def _to_start(state: State) -> list[str]:
    """Name the companies that a player could start by setting a par price."""
    symbols = not_started(state) if state.title.shares.float_percent and state.stage == Stage.STOCK else ()
    pars = listed(map(str, state.title.market.pars), "or")
    return [f"Not started: {', '.join(symbols)}. Par can be {pars}."] if symbols else []


def _draw_companies(sheet: Sheet, state: State, style: Style) -> None:
    sheet.heading(
        "Companies",
        [("Cash", COMPANY_CASH, "r"), ("Stations left", STATIONS_LEFT, "m"), ("Trains and privates", TRAINS, "l")],
    )
    for company in filter(lambda company: company.floated, by_price(state)):
        fill = look.LIT if company.symbol == state.actor else None
        sheet.row(fill=fill)
        sheet.put(marker(state.title, company.symbol).piece, LEFT)
        sheet.words(state.title.money(company.cash), COMPANY_CASH, bold=True, align="r")
        sheet.words(str(stations_left(state, company)), STATIONS_LEFT, align="m")
        sheet.tags([*train_tags(state, company), *_owned_tags(state, style, company.symbol)], TRAINS, fill)
        sheet.rule()
    sheet.gap(6)
    explain_wounds(sheet, state)


def _player_line(state: State, style: Style, seat: int, name: str) -> str:
    money, director = state.title.money, f" ({state.title.words.director})"
    holdings = ((symbol, state.shares_of(symbol)) for symbol in _held_companies(state))
    shares = ", ".join(
        f"{shares.held[seat]} {symbol}{director if seat == shares.director else ''}"
        for symbol, shares in holdings
        if shares.held[seat]
    )
    return (
        f"{name}{' (priority)' if seat == state.priority else ''}: cash {money(state.cash[seat])}, "
        f"wealth {money(state.wealth(seat))}, certificates {state.certificates(seat)}/{state.limits.certificates}."
        f"{shares and f' Shares: {shares}.'}{_owned_text(state, style, seat)}"
    )


def _company_line(state: State, style: Style, company: Company) -> str:
    title, shares, symbol = state.title, company.shares, company.symbol
    zone = f" ({state.zone(symbol).name.lower()} zone)" if state.zone(symbol) else ""
    unsold = f"{shares.treasury} {title.words.unsold}"
    unsold = (
        f"{unsold} at {title.money(company.par)}" if title.shares.float_percent else f"{shares.size} shares, {unsold}"
    )
    removed = f", {shares.removed} removed" if shares.removed else ""
    market = f"{symbol} at {title.money(state.price(symbol))}{zone}: {unsold}, {shares.pool} pool{removed}"
    if not company.floated:
        return f"{market}; {_to_float(state, symbol)} more to float."
    return (
        f"{market}; cash {title.money(company.cash)}; {trains_of(state, company)}; "
        f"{counted(stations_left(state, company), 'station')} left{'' if company.operated else '; has not operated'}."
        f"{_owned_text(state, style, symbol)}"
    )


class HoldingsSheet(Drawing):
    """The picture of the players and the companies, with what each holds."""

    def scene(self) -> Scene:
        state, names = self.state, lettered(self.names)
        sheet = Sheet(state.title, moment(state), bank(state))
        sheet.banner((*waiting(state, names), *self.style.in_play(state, names)))
        _draw_players(sheet, state, self.style, names)
        if _held_companies(state):
            _draw_shares(sheet, state, self.style, names)
        for note in _to_start(state):
            sheet.note(note)
        if any(company.floated for company in state.companies.values()):
            _draw_companies(sheet, state, self.style)
        self.style.draw_offer(sheet, state, names)
        return sheet.scene()

    def alt_text(self) -> str:
        state, names = self.state, self.names
        money = state.title.money
        cash = ", ".join(f"{name} {money(amount)}" for name, amount in zip(names, state.cash, strict=True))
        prices = ", ".join(f"{company} {state.title.money(price)}" for company, price in state.market.markers)
        offer = ", ".join(on_offer(state))
        return described(
            f"Players and companies. {moment(state)}. {bank(state)}.",
            *waiting(state, names),
            f"Cash: {cash}.",
            *self.style.in_play(state, names)[:2],
            prices and f"Share prices: {prices}.",
            offer and f"Privates on offer: {offer}.",
        )

    def text(self) -> list[str]:
        state, names = self.state, self.names
        lines = [f"{moment(state)}. {bank(state)}.", *waiting(state, names), *self.style.in_play(state, names), ""]
        lines += [_player_line(state, self.style, seat, name) for seat, name in enumerate(names)]
        lines += [*_owned_key(state, self.style), *_round_notes(state, names)]
        if state.companies:
            companies = (_company_line(state, self.style, company) for company in by_price(state))
            lines += ["", *companies, self.style.share_rules(state)]
        lines += _to_start(state)
        if offer := self.style.offer_text(state, names):
            lines += ["", *offer]
        return lines
