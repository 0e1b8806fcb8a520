"""The stock market, wrapped like lines of text, and the order in which companies operate."""

from games.interface import Names
from games.rail.companies import COMPANIES
from games.rail.state import Stage, State
from games.rail.titles.g1858.data import CLOSED, PRICES, START_PRICES, money
from renderer.compose import Scene
from renderer.rail.tables import sheet as look
from renderer.rail.tables.sheet import LEFT, RIGHT, SMALL, Sheet, label, lettered, marker, tag
from renderer.rail.tables.wording import by_price, described, moment
from renderer.shapes import Box

ACROSS = 5
SPACE = (RIGHT - LEFT + 6) // ACROSS
PRICE_HIGH, MARKER_HIGH = 52, 41


def _pile(state: State, price: int) -> list[str]:
    return [company for company, at in state.market.markers if at == price]


def _to_operate(state: State) -> list[str]:
    """List the companies still to operate.

    A round's order is fixed as it begins, so it can differ from the market's.
    """
    waiting = (state.turn.operator, *state.queue) if state.stage == Stage.OPERATING else ()
    return [symbol for symbol in waiting if symbol in state.companies]


def _space(sheet: Sheet, price: int, pile: list[str], x: float, high: int) -> None:
    fill = look.ROSE if price == CLOSED else look.MINT if price in START_PRICES else look.WHITE
    sheet.put((Box((0, 0, SPACE - 6, high), fill, 8, look.FAINT, 1.5),), x, -PRICE_HIGH / 2)
    if price == CLOSED:
        sheet.words("Closes", x + 10, 34, look.ALARM, bold=True)
    else:
        sheet.words(str(price), x + 10, 36, bold=True)
    if price in START_PRICES:
        sheet.words("start", x + SPACE - 16, SMALL, look.GREEN, align="r")
    for depth, company in enumerate(pile):
        sheet.put(marker(company, SPACE - 26).piece, x + 10, 44 + depth * MARKER_HIGH)


def _ladder(sheet: Sheet, state: State) -> None:
    for first in range(0, len(PRICES), ACROSS):
        piles = {price: _pile(state, price) for price in PRICES[first : first + ACROSS]}
        below = MARKER_HIGH * max(1, *map(len, piles.values())) + 4
        sheet.row(PRICE_HIGH)
        for column, (price, pile) in enumerate(piles.items()):
            _space(sheet, price, pile, LEFT + column * SPACE, PRICE_HIGH + below)
        sheet.gap(below + 8)
    sheet.note("One row, wrapped. Within a space, the top marker operates first and a newcomer goes to the bottom.")


def _order(sheet: Sheet, state: State, names: Names) -> None:
    sheet.heading("Operating order", [("Price", 550, "r"), ("Director", 574, "l")])
    for place, company in enumerate(by_price(state), 1):
        symbol = company.symbol
        sheet.row(fill=look.LIT if symbol == state.turn.operator else None)
        sheet.words(str(place), LEFT, colour=look.FAINT)
        sheet.put(marker(symbol).piece, 42)
        sheet.words(COMPANIES[symbol], 120, SMALL)
        sheet.words(str(state.price(symbol)), 550, bold=True, align="r")
        sheet.name(names[company.director], 574, RIGHT - 574)
        sheet.rule()
    if to_come := _to_operate(state):
        sheet.gap()
        sheet.note(f"Still to operate in {state.round_name}, in the order fixed as it began:", look.INK)
        sheet.row(look.TAG_ROW)
        sheet.tags([marker(symbol) for symbol in to_come])


def _unstarted(state: State) -> list[str]:
    return [symbol for symbol in COMPANIES if symbol not in state.companies]


def scene(state: State, names: Names) -> Scene:
    sheet = Sheet("Stock market", moment(state))
    sheet.gap(6)
    _ladder(sheet, state)
    if state.companies:
        _order(sheet, state, lettered(names))
    if unstarted := _unstarted(state):
        sheet.gap()
        sheet.row()
        sheet.tags([label("Not started:"), *map(tag, unstarted)])
    return sheet.scene()


def alt_text(state: State, names: Names) -> str:
    prices = ", ".join(f"{company} {money(price)}" for company, price in state.market.markers)
    order = f"In operating order: {prices}." if prices else "No company is on it."
    return described(f"The stock market. {moment(state)}.", order)


def text(state: State, names: Names) -> list[str]:
    lines = [f"Stock market. {moment(state)}."]
    if state.companies:
        lines.append("Operating order (at one price, the top of the pile comes first):")
    for place, company in enumerate(by_price(state), 1):
        symbol, director = company.symbol, names[company.director]
        lines.append(f"{place}. {symbol} ({COMPANIES[symbol]}) {money(state.price(symbol))}, director {director}.")
    if to_come := _to_operate(state):
        lines.append(f"Still to operate in {state.round_name}: {', '.join(to_come)}.")
    if unstarted := _unstarted(state):
        lines.append(f"Not started: {', '.join(unstarted)}.")
    return [
        *lines,
        f"Prices: {' '.join(map(str, PRICES[1:]))}.",
        f"Companies start at {START_PRICES[0]} to {START_PRICES[-1]}, and close on moving left from {PRICES[1]}.",
    ]
