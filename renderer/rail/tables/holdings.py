"""The sheet of players and companies: enough to take a stock turn from."""

from collections.abc import Iterable
from math import ceil

from games.interface import Names
from games.rail.dangers import looming_dumps
from games.rail.depot import cards_left, new_cards
from games.rail.figures import last_earned, liquidity, prospect, yield_percent
from games.rail.finance import private_income
from games.rail.state import Company, Stage, State
from games.rail.steps.auctions import on_offer
from games.rail.train_names import train_label
from games.text import counted, listed
from renderer.compose import Scene
from renderer.rail.drawing import Drawing
from renderer.rail.style import Style
from renderer.rail.tables import sheet as look
from renderer.rail.tables.earnings import draw_earned, earned_text, payout_key
from renderer.rail.tables.fleets import explain_wounds, train_tags, trains_of
from renderer.rail.tables.sheet import LEFT, RIGHT, TAG_ROW, Sheet, Tag, label, lettered, marker, tag
from renderer.rail.tables.wording import bank, by_price, described, moment, not_started, stations_left, waiting
from renderer.rail.text import capitalised
from renderer.shapes import Box, Colour, Polygon, Text
from renderer.typography import width

CASH, LIQUIDITY, CERTIFICATES, WEALTH = 420, 550, 655, RIGHT
NAME_ROOM = 280
COLUMN, WIDEST_COLUMN, WHOLE_NAME = 74, 110, 330
COMPANY_CASH, STATIONS_LEFT, TRAINS = 230, 310, 390
DUMP = Box((-24, -17, 24, 17), look.ALARM, 17)
SOLD = (Polygon(((26, -7), (42, -7), (34, 9)), look.ALARM),)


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


def _liquidity_key(state: State) -> list[str]:
    return ["Liquidity: cash, plus all that can be sold in one stock turn."] if state.companies else []


def _dumps(state: State) -> list[tuple[str, int]]:
    """List each company that could be dumped, and on whom. A table without warnings finds them for itself."""
    seats = range(state.players if state.warns else 0)
    return [(symbol, seat) for seat in seats for symbol, _ in looming_dumps(state, seat)]


def _best_run(state: State, company: Company) -> str:
    best = prospect(state, company)
    return f"{best.revenue}{'' if best.proven else '+'}"


def _next_trains(state: State) -> list[str]:
    offers = []
    for card in new_cards(state):
        prices = " or ".join(f"{train_label(side)} {state.title.money(price)}" for side, price in card.prices.items())
        offers.append(prices if (left := cards_left(state, card)) is None else f"{prices}, {left} left")
    return [f"Next train: {'; '.join(offers)}."] if offers else []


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
    columns = {"Cash": CASH, "Liquidity": LIQUIDITY, "Certs": CERTIFICATES, "Wealth": WEALTH}
    sheet.heading("Players", [(caption, x, "r") for caption, x in columns.items()])
    priority, limit = tag("priority", look.INK, look.WHITE, None), state.limits.certificates
    for seat, name in enumerate(names):
        fill, held = look.LIT if _is_awaited(state, seat) else None, state.certificates(seat)
        sheet.row(fill=fill)
        sheet.name(name, LEFT, NAME_ROOM, bold=True)
        tags, after_name = _owned_tags(state, style, seat), width(name, look.BODY, True) + 10
        if seat == state.priority and after_name + priority.wide <= NAME_ROOM:
            sheet.put(priority.piece, LEFT + after_name)
        elif seat == state.priority:
            tags = [priority, *tags]
        sheet.words(state.title.money(state.cash[seat]), CASH, bold=True, align="r")
        sheet.words(state.title.money(liquidity(state, seat)), LIQUIDITY, align="r")
        full = held >= limit
        sheet.words(f"{held}/{limit}", CERTIFICATES, colour=look.ALARM if full else look.INK, bold=full, align="r")
        sheet.words(state.title.money(state.wealth(seat)), WEALTH, align="r")
        if tags:
            sheet.row(TAG_ROW, fill)
            sheet.tags(tags, fill=fill)
            sheet.row(6, fill)
        sheet.rule()
    sheet.gap(6)
    for note in (*_liquidity_key(state), *_owned_key(state, style), *_round_notes(state, names)):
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
    dumps, sold = _dumps(state), state.sold_this_round if state.stage == Stage.STOCK else ()
    for seat, name in enumerate(names):
        sheet.row(42, look.LIT if _is_awaited(state, seat) else None)
        sheet.name(name, LEFT, room)
        for x, symbol, shares in zip(middles, symbols, holdings, strict=True):
            held = shares.held[seat]
            if (seat, symbol) in sold:
                sheet.put(SOLD, x)
            if seat == shares.director:
                sheet.put((Box((-24, -17, 24, 17), look.INK, 7), Text(0, 0, str(held), look.BODY, look.WHITE, True)), x)
            elif (symbol, seat) in dumps:
                sheet.put((DUMP, Text(0, 0, f"{held}!", look.BODY, look.WHITE, True)), x)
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
    running = [company if company and company.trains else None for company in companies]
    earnings = [last_earned(state, company) if company else None for company in companies]
    if any(earnings):
        sheet.row(42)
        sheet.words("Last run", LEFT)
        for x, earned in zip(middles, earnings, strict=True):
            draw_earned(sheet, earned, x)
        sheet.rule()
    if any(running):
        line("Best run now", (one and _best_run(state, one) for one in running))
        line("Yield", (one and f"{yield_percent(state, one)}%" for one in running), bold=True)
    sheet.gap(6)
    zones = " A price's colour is its zone of the market." if any(map(state.zone, symbols)) else ""
    sheet.note(f"Black: the {title.words.director}.{zones} {style.share_rules(state)}")
    if dumps:
        sheet.note("Red with a !: the company could be dumped on that player.", look.ALARM)
    if sold:
        sheet.note("A red arrow: sold in this round.")
    if any(earnings):
        sheet.note(payout_key(state))
    if any(running):
        at_least = "" if all(prospect(state, one).proven for one in running if one) else " A + means at least."
        sheet.note(f"Yield: a share's part of the best run, over its price.{at_least}")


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
    for note in _next_trains(state):
        sheet.note(note, look.INK)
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
        f"liquidity {money(liquidity(state, seat))}, wealth {money(state.wealth(seat))}, "
        f"certificates {state.certificates(seat)}/{state.limits.certificates}."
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
        f"{_owned_text(state, style, symbol)}{_runs_text(state, company)}"
    )


def _runs_text(state: State, company: Company) -> str:
    last = f" Ran {earned_text(earned)}." if (earned := last_earned(state, company)) else ""
    return (
        f"{last} Best {_best_run(state, company)}, yield {yield_percent(state, company)}%." if company.trains else last
    )


def _dumps_text(state: State, names: Names) -> list[str]:
    dumps = ", ".join(f"{symbol} on {names[seat]}" for symbol, seat in _dumps(state))
    return [f"Could be dumped: {dumps}."] if dumps else []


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
            lines += ["", *companies, *_dumps_text(state, names), *_next_trains(state), self.style.share_rules(state)]
        lines += _to_start(state)
        if offer := self.style.offer_text(state, names):
            lines += ["", *offer]
        return lines
