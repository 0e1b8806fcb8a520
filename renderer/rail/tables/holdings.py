"""The sheet of players and companies: enough to take a stock turn from."""

from collections.abc import Iterable

from games.interface import Names
from games.rail.companies import STATIONS
from games.rail.state import Company, Stage, State
from games.rail.steps.auctions import on_offer
from games.rail.titles.g1858.data import money
from games.text import counted
from renderer.compose import Scene
from renderer.rail.tables import privates
from renderer.rail.tables import sheet as look
from renderer.rail.tables.fleets import explain_wounds, train_tags, trains_of
from renderer.rail.tables.sheet import LEFT, RIGHT, TAG_ROW, Sheet, lettered, marker, tag
from renderer.rail.tables.wording import bank, by_price, described, moment, waiting
from renderer.shapes import Box, Colour, Text
from renderer.typography import shortened, width

CASH, CERTIFICATES, WEALTH = 520, 660, RIGHT
COLUMN, WIDEST_COLUMN, WHOLE_NAME = 74, 110, 330
COMPANY_CASH, STATIONS_LEFT, TRAINS = 230, 310, 390


def _is_awaited(state: State, seat: int) -> bool:
    return state.stage != Stage.OVER and seat == state.awaited


def _stations_left(company: Company) -> int:
    return STATIONS - len(company.stations)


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


def _draw_players(sheet: Sheet, state: State, names: Names) -> None:
    sheet.heading("Players", [("Cash", CASH, "r"), ("Certificates", CERTIFICATES, "r"), ("Wealth", WEALTH, "r")])
    priority, limit = tag("priority", look.INK, look.WHITE, None), state.limits.certificates
    for seat, name in enumerate(names):
        fill, held = look.LIT if _is_awaited(state, seat) else None, state.certificates(seat)
        sheet.row(fill=fill)
        name = shortened(name, 290, look.BODY, True)
        sheet.words(name, LEFT, bold=True)
        if seat == state.priority:
            sheet.put(priority.piece, LEFT + width(name, look.BODY, True) + 10)
        sheet.words(money(state.cash[seat]), CASH, bold=True, align="r")
        full = held >= limit
        sheet.words(f"{held}/{limit}", CERTIFICATES, colour=look.ALARM if full else look.INK, bold=full, align="r")
        sheet.words(money(state.wealth(seat)), WEALTH, align="r")
        if owned := privates.owned_tags(state, seat):
            sheet.row(TAG_ROW, fill)
            sheet.tags(owned, fill=fill)
            sheet.row(6, fill)
        sheet.rule()
    sheet.gap(6)
    for note in (*privates.owned_key(state), *_round_notes(state, names)):
        sheet.note(note)


def _draw_shares(sheet: Sheet, state: State, names: Names) -> None:
    """Draw who holds what. Companies go across, since their symbols are short and players' names are not."""
    companies = by_price(state)
    column = min(WIDEST_COLUMN, max(COLUMN, (RIGHT - LEFT - WHOLE_NAME) // len(companies)))
    middles = [RIGHT - column * (len(companies) - at - 0.5) for at in range(len(companies))]

    room = RIGHT - LEFT - column * len(companies)

    def line(title: str, cells: Iterable[object], bold: bool = False, fill: Colour | None = None) -> None:
        sheet.row(42, fill)
        sheet.name(title, LEFT, room, bold)
        for x, cell in zip(middles, cells, strict=True):
            sheet.words(str(cell or "·"), x, colour=look.INK if cell else look.FAINT, bold=bold, align="m")
        sheet.rule()

    sheet.heading("Shares")
    for x, company in zip(middles, companies, strict=True):
        piece, wide = marker(company.symbol)
        sheet.put(piece, x - wide / 2)
    line("Price", (state.price(company.symbol) for company in companies), bold=True)
    for seat, name in enumerate(names):
        fill = look.LIT if _is_awaited(state, seat) else None
        sheet.row(42, fill)
        sheet.name(name, LEFT, room)
        for x, company in zip(middles, companies, strict=True):
            held = company.shares.held[seat]
            if seat == company.director:
                sheet.put((Box((-24, -17, 24, 17), look.INK, 7), Text(0, 0, str(held), look.BODY, look.WHITE, True)), x)
            else:
                sheet.words(str(held or "·"), x, colour=look.INK if held else look.FAINT, align="m")
        sheet.rule()
    line("Treasury", (company.shares.treasury for company in companies), bold=True, fill=look.MINT)
    line("Pool", (company.shares.pool for company in companies), bold=True, fill=look.MINT)
    line("Shares in all", (company.shares.size for company in companies))
    line("Has operated", ("yes" if company.operated else "no" for company in companies))
    sheet.gap(6)
    sheet.note(f"Black: the director. {_share_rules(state)}")


def _share_rules(state: State) -> str:
    if state.stage == Stage.CLOSURE:
        return "No holding limit applies in the closure round."
    return f"Holding limit {state.limits.holding_percent}%. No sales until a company has operated."


def _draw_companies(sheet: Sheet, state: State) -> None:
    sheet.heading(
        "Companies",
        [("Cash", COMPANY_CASH, "r"), ("Stations left", STATIONS_LEFT, "m"), ("Trains and privates", TRAINS, "l")],
    )
    for company in by_price(state):
        fill = look.LIT if company.symbol == state.actor else None
        sheet.row(fill=fill)
        sheet.put(marker(company.symbol).piece, LEFT)
        sheet.words(money(company.cash), COMPANY_CASH, bold=True, align="r")
        sheet.words(str(_stations_left(company)), STATIONS_LEFT, align="m")
        sheet.tags([*train_tags(state, company), *privates.owned_tags(state, company.symbol)], TRAINS, fill)
        sheet.rule()
    sheet.gap(6)
    explain_wounds(sheet, state)


def scene(state: State, names: Names) -> Scene:
    names = lettered(names)
    sheet = Sheet(moment(state), bank(state))
    sheet.banner((*waiting(state, names), *privates.in_play(state, names)))
    _draw_players(sheet, state, names)
    if state.companies:
        _draw_shares(sheet, state, names)
        _draw_companies(sheet, state)
    privates.draw_offer(sheet, state)
    return sheet.scene()


def alt_text(state: State, names: Names) -> str:
    cash = ", ".join(f"{name} {money(amount)}" for name, amount in zip(names, state.cash, strict=True))
    prices = ", ".join(f"{company} {money(price)}" for company, price in state.market.markers)
    offer = ", ".join(on_offer(state))
    return described(
        f"Players and companies. {moment(state)}. {bank(state)}.",
        *waiting(state, names),
        f"Cash: {cash}.",
        *privates.in_play(state, names)[:2],
        prices and f"Share prices: {prices}.",
        offer and f"Privates on offer: {offer}.",
    )


def _player_line(state: State, seat: int, name: str) -> str:
    shares = ", ".join(
        f"{company.shares.held[seat]} {company.symbol}{' (director)' if seat == company.director else ''}"
        for company in by_price(state)
        if company.shares.held[seat]
    )
    return (
        f"{name}{' (priority)' if seat == state.priority else ''}: cash {money(state.cash[seat])}, "
        f"wealth {money(state.wealth(seat))}, certificates {state.certificates(seat)}/{state.limits.certificates}."
        f"{shares and f' Shares: {shares}.'}{privates.owned_text(state, seat)}"
    )


def _company_line(state: State, company: Company) -> str:
    shares = company.shares
    return (
        f"{company.symbol} at {money(state.price(company.symbol))}: {shares.size} shares, {shares.treasury} treasury, "
        f"{shares.pool} pool; cash {money(company.cash)}; {trains_of(state, company)}; "
        f"{counted(_stations_left(company), 'station')} left{'' if company.operated else '; has not operated'}."
        f"{privates.owned_text(state, company.symbol)}"
    )


def text(state: State, names: Names) -> list[str]:
    lines = [f"{moment(state)}. {bank(state)}.", *waiting(state, names), *privates.in_play(state, names), ""]
    lines += [_player_line(state, seat, name) for seat, name in enumerate(names)]
    lines += [*privates.owned_key(state), *_round_notes(state, names)]
    if state.companies:
        lines += ["", *(_company_line(state, company) for company in by_price(state)), _share_rules(state)]
    if offer := privates.offer_text(state):
        lines += ["", *offer]
    return lines
