"""The trains on sale, what buying each would do, and the trains that companies have."""

from collections import Counter

from games.interface import Names
from games.rail.depot import cards_left, new_cards
from games.rail.state import State
from games.rail.titles.g1858.data import Card, money
from renderer.compose import Scene
from renderer.rail.tables import sheet as look
from renderer.rail.tables.fleets import explain_wounds, train_tags, trains_of
from renderer.rail.tables.purchases import Effect, effects, train_limits
from renderer.rail.tables.sheet import LEFT, RIGHT, TAG_ROW, Sheet, Tag, label, lettered, marker, tag
from renderer.rail.tables.wording import by_price, described, moment
from renderer.shapes import Colour, Text
from renderer.typography import width

METRE_SIDE, LEFT_IN_BANK, INDENT = 230, 540, 40
CASH, LIMIT, TRAINS, DIRECTOR = 230, 285, 330, 610


def _in_bank(state: State) -> list[Card]:
    return [card for card in state.title.trains.values() if cards_left(state, card)]


def _in_pool(state: State) -> list[tuple[Card, int]]:
    counts = Counter(state.card(train).name for train in state.pool_trains)
    return [(card, counts[name]) for name, card in state.title.trains.items() if counts[name]]


def _victim(company: str, trains: int) -> Tag:
    piece, wide = marker(company)
    if trains == 1:
        return Tag(piece, wide)
    times = f"×{trains}"
    count = Text(wide + 3, 0, times, look.SMALL, look.INK, bold=True, align="l")
    return Tag((*piece, count), wide + 8 + width(times, look.SMALL, True))


def _draw_card(sheet: Sheet, card: Card, count: int, status: str, fill: Colour | None) -> None:
    sheet.row(52, fill)
    for x, (side, price) in zip((LEFT, METRE_SIDE), card.prices.items(), strict=False):
        sheet.words(side, x, 36, bold=True)
        sheet.words(money(price), x + 58, 32)
    sheet.words(str(count), LEFT_IN_BANK, 32, bold=True, align="r")
    if status:
        piece, wide = tag(status, look.GREEN, look.WHITE, None)
        sheet.put(piece, RIGHT - wide)


def _draw_effect(sheet: Sheet, effect: Effect, fill: Colour | None) -> None:
    if effect.victims:
        sheet.row(TAG_ROW + 2, fill)
        sheet.tags([label(f"{effect.words}:", look.ALARM), *(_victim(*one) for one in effect.victims)], INDENT, fill)
    else:
        sheet.note(effect.words, look.INK, INDENT, fill)


def _draw_sale(sheet: Sheet, state: State) -> None:
    sheet.heading("Broad gauge", [("Left", LEFT_IN_BANK, "r")])
    sheet.words("or metre", METRE_SIDE, bold=True)
    for card, count in _in_pool(state):
        _draw_card(sheet, card, count, "in the pool", look.MINT)
        sheet.rule()
    for card in _in_bank(state):
        fill = look.MINT if card in new_cards(state) else None
        _draw_card(sheet, card, cards_left(state, card) or 0, "on sale now" if fill else "", fill)
        if caused := effects(state, card):
            for effect in caused:
                _draw_effect(sheet, effect, fill)
            sheet.row(8, fill)
        sheet.rule()


def _draw_companies(sheet: Sheet, state: State, names: Names) -> None:
    columns = [("Cash", CASH, "r"), ("Limit", LIMIT, "m"), ("Trains", TRAINS, "l"), ("Director", DIRECTOR, "l")]
    sheet.heading("Companies", columns)
    for company in by_price(state):
        sheet.row(fill=look.LIT if company.symbol == state.actor else None)
        sheet.put(marker(company.symbol).piece, LEFT)
        sheet.words(money(company.cash), CASH, bold=True, align="r")
        sheet.words(str(state.train_limit(company)), LIMIT, align="m")
        trains = train_tags(state, company)
        sheet.tags(trains, TRAINS)
        # A company that has yet to discard can have trains enough to reach this column.
        x = max(DIRECTOR, TRAINS + sum(train.wide + 7 for train in trains))
        sheet.name(names[company.director], x, round(RIGHT - x))
        sheet.rule()


def _notes(state: State, names: Names) -> list[str]:
    notes = [f"Train limit: {train_limits(state.phase)}."]
    buyer = state.companies.get(state.turn.operator)
    if buyer and not buyer.trains:
        notes.append(
            f"{buyer.symbol} has no train, so {names[buyer.director]}, with {money(state.cash[buyer.director])}, "
            "may help it to buy from the bank or the pool."
        )
    return notes


def scene(state: State, names: Names) -> Scene:
    names = lettered(names)
    sheet = Sheet("Trains", moment(state))
    _draw_sale(sheet, state)
    if state.companies:
        _draw_companies(sheet, state, names)
    sheet.gap(6)
    for note in _notes(state, names):
        sheet.note(note)
    explain_wounds(sheet, state)
    return sheet.scene()


def _prices(card: Card) -> str:
    return " or ".join(f"{side} {money(price)}" for side, price in card.prices.items())


def _effect_text(effect: Effect) -> str:
    victims = ", ".join(company + (f" ×{trains}" if trains > 1 else "") for company, trains in effect.victims)
    return f"{effect.words}{victims and f' ({victims})'}."


def _bank_line(state: State, card: Card) -> str:
    when = "On sale" if card in new_cards(state) else "Later"
    stock = f"{when}: {_prices(card)}, {cards_left(state, card)} left."
    return " ".join((stock, *map(_effect_text, effects(state, card))))


def _pool_lines(state: State) -> list[str]:
    return [f"In the pool: {_prices(card)}, {count} left." for card, count in _in_pool(state)]


def alt_text(state: State, names: Names) -> str:
    return described(
        f"Trains. {moment(state)}.",
        *_pool_lines(state),
        *(_bank_line(state, card) for card in new_cards(state)),
        *(f"{company.symbol}: {trains_of(state, company)}." for company in by_price(state)),
    )


def text(state: State, names: Names) -> list[str]:
    companies = [
        f"{company.symbol} ({names[company.director]}): {trains_of(state, company)}; "
        f"limit {state.train_limit(company)}; cash {money(company.cash)}."
        for company in by_price(state)
    ]
    bank = (_bank_line(state, card) for card in _in_bank(state))
    return [f"Trains. {moment(state)}.", *_pool_lines(state), *bank, "", *companies, *_notes(state, names)]
