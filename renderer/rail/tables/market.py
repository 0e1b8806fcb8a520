"""The stock market, cut into blocks that fit a phone, and the order in which companies operate."""

from collections.abc import Sequence

from games.interface import Names
from games.rail.market import CLOSED, Cell, MarketGrid, Zone
from games.rail.state import Stage, State
from games.text import listed
from renderer.compose import Scene
from renderer.rail.drawing import Drawing
from renderer.rail.tables import sheet as look
from renderer.rail.tables.sheet import LEFT, RIGHT, SMALL, Sheet, label, lettered, marker, tag
from renderer.rail.tables.wording import by_price, described, moment, not_started
from renderer.shapes import Box, Colour
from renderer.typography import wrapped

ROW_ACROSS, GRID_ACROSS = 5, 10
"""How many columns a block has, in a market of one row and in a grid."""
MARKER_HIGH = 41
ZONE_MEANINGS = {
    Zone.YELLOW: "shares do not count towards the certificate limit",
    Zone.ORANGE: "as yellow, and no holding limit",
    Zone.BROWN: "as orange, and several can be bought in a turn",
}


def _pile(state: State, cell: Cell) -> list[str]:
    return [company for company, at in state.market.places if at == cell]


def _zones(market: MarketGrid) -> list[Zone]:
    return sorted({cell.zone for cell in market.cells.values() if cell.zone})


def _fill(cell: Cell) -> Colour:
    return look.ROSE if cell.price == CLOSED else look.MINT if cell.par else look.ZONES.get(cell.zone, look.WHITE)


def _to_operate(state: State) -> list[str]:
    """List the companies still to operate.

    A round's order is fixed as it begins, so it can differ from the market's.
    """
    waiting = (state.turn.operator, *state.queue) if state.stage == Stage.OPERATING else ()
    return [symbol for symbol in waiting if symbol in state.companies]


def _draw_row(sheet: Sheet, state: State, cells: Sequence[Cell], across: int) -> None:
    """Draw one row of a block, as high as its highest pile of markers."""
    roomy, pitch = across == ROW_ACROSS, (RIGHT - LEFT + 6) // across
    price_high, gap, inset, size = (52, 6, 10, 36) if roomy else (42, 2, 3, look.BODY)
    piles = [_pile(state, cell) for cell in cells]
    below = MARKER_HIGH * max(int(roomy), *map(len, piles)) + gap - 2
    sheet.row(price_high)
    for cell, pile in zip(cells, piles, strict=True):
        x, wide = LEFT + cell.column % across * pitch, pitch - gap
        sheet.put((Box((0, 0, wide, price_high + below), _fill(cell), gap + 2, look.FAINT, 1.5),), x, -price_high / 2)
        if cell.price == CLOSED:
            sheet.words("Closes", x + inset, size - 2, look.ALARM, bold=True)
        elif roomy:
            sheet.words(str(cell.price), x + inset, size, bold=True)
        else:
            sheet.words(str(cell.price), x + wide / 2, size, bold=bool(pile) or cell.par, align="m")
        if cell.par and roomy:
            sheet.words("start", x + wide - inset, SMALL, look.GREEN, align="r")
        for depth, company in enumerate(pile):
            piece = marker(state.title, company, wide - 2 * inset).piece
            sheet.put(piece, x + inset, price_high / 2 + 18 + depth * MARKER_HIGH)
    sheet.gap(below + gap + (2 if roomy else 0))


def _draw_market(sheet: Sheet, state: State) -> None:
    market = state.title.market
    across = ROW_ACROSS if market.rows == 1 else GRID_ACROSS
    for first in range(0, market.columns, across):
        if first and market.rows > 1:
            sheet.gap(4)
            sheet.note("The top rows go on to the right:", look.INK)
            sheet.gap(4)
        for row in range(market.rows):
            places = ((row, column) for column in range(first, first + across))
            if cells := [market.cells[place] for place in places if place in market.cells]:
                _draw_row(sheet, state, cells, across)
    if market.rows == 1:
        sheet.note("One row, wrapped. Within a space, the top marker operates first and a newcomer goes to the bottom.")
        return
    sheet.gap(8)
    zones = [(zone.name.lower(), look.ZONES[zone], ZONE_MEANINGS[zone]) for zone in _zones(market)]
    for name, fill, meaning in [("green", look.MINT, "par prices"), *zones]:
        sheet.row(look.TAG_ROW)
        sheet.put(tag(name, fill).piece, LEFT)
        sheet.words(meaning, 120, SMALL)
    sheet.note("At one price, the marker further right operates first, then the higher, then the top of the pile.")


def _order(sheet: Sheet, state: State, names: Names) -> None:
    sheet.heading("Operating order", [("Price", 550, "r"), (state.title.words.director.capitalize(), 574, "l")])
    for place, company in enumerate(by_price(state), 1):
        symbol = company.symbol
        sheet.row(fill=look.LIT if symbol == state.turn.operator else None)
        sheet.words(str(place), LEFT, colour=look.FAINT)
        sheet.put(marker(state.title, symbol).piece, 42)
        name = state.title.companies[symbol].name if company.floated else "has not floated"
        sheet.words(wrapped(name, 370, SMALL)[0], 120, SMALL, look.INK if company.floated else look.ALARM)
        sheet.words(str(state.price(symbol)), 550, bold=True, align="r")
        sheet.name(names[company.director], 574, RIGHT - 574)
        sheet.rule()
    if to_come := _to_operate(state):
        sheet.gap()
        sheet.note(f"Still to operate in {state.round_name}, in the order fixed as it began:", look.INK)
        sheet.row(look.TAG_ROW)
        sheet.tags([marker(state.title, symbol) for symbol in to_come])


def _place(state: State, symbol: str) -> str:
    """Say where a marker is, if its price does not."""
    cell = state.market.cells[symbol]
    zone = f", {cell.zone.name.lower()} zone" if cell.zone else ""
    return f" (row {cell.row + 1}, column {cell.column + 1}{zone})" if state.title.market.rows > 1 else ""


def _market_lines(market: MarketGrid) -> list[str]:
    pars = list(market.pars)
    if market.rows == 1:
        prices = [cell.price for cell in market.cells.values() if cell.price != CLOSED]
        closing = f", and close on moving left from {prices[0]}" if len(prices) < market.columns else ""
        return [f"Prices: {' '.join(map(str, prices))}.", f"Companies start at {pars[0]} to {pars[-1]}{closing}."]

    def word(cell: Cell | None) -> str:
        return f"{cell.price}{cell.zone.name[0].lower() if cell.zone else ''}" if cell else "-"

    rows = ([word(market.cells.get((row, column))) for column in range(market.columns)] for row in range(market.rows))
    return [
        *(f"Row {number}: {' '.join(words).rstrip(' -')}" for number, words in enumerate(rows, 1)),
        f"Par prices: {listed(map(str, pars))}.",
        *(f"{zone.name[0].lower()} is {zone.name.lower()}: {ZONE_MEANINGS[zone]}." for zone in _zones(market)),
    ]


class MarketSheet(Drawing):
    """The picture of the stock market, with the operating order below it."""

    def scene(self) -> Scene:
        state, names = self.state, self.names
        sheet = Sheet(state.title, "Stock market", moment(state))
        sheet.gap(6)
        _draw_market(sheet, state)
        if state.companies:
            _order(sheet, state, lettered(names))
        if unstarted := not_started(state):
            sheet.gap()
            sheet.row()
            sheet.tags([label("Not started:"), *map(tag, unstarted)])
        return sheet.scene()

    def alt_text(self) -> str:
        state = self.state
        prices = ", ".join(f"{company} {state.title.money(price)}" for company, price in state.market.markers)
        order = f"In operating order: {prices}." if prices else "No company is on it."
        return described(f"The stock market. {moment(state)}.", order)

    def text(self) -> list[str]:
        state, names = self.state, self.names
        title, lines = state.title, [f"Stock market. {moment(state)}."]
        if state.companies:
            lines.append("Operating order (in one space, the top of the pile comes first):")
        for place, company in enumerate(by_price(state), 1):
            symbol, director = company.symbol, f"{title.words.director} {names[company.director]}"
            price = f"{title.money(state.price(symbol))}{_place(state, symbol)}"
            unfloated = "" if company.floated else ", has not floated"
            lines.append(f"{place}. {symbol} ({title.companies[symbol].name}) {price}, {director}{unfloated}.")
        if to_come := _to_operate(state):
            lines.append(f"Still to operate in {state.round_name}: {', '.join(to_come)}.")
        if unstarted := not_started(state):
            lines.append(f"Not started: {', '.join(unstarted)}.")
        return [*lines, *_market_lines(title.market)]
