"""The trains on sale, what buying each would do, and the trains that companies have."""

from collections import Counter

from games.interface import Names
from games.rail.depot import cards_left, new_cards
from games.rail.specs import TrainCard
from games.rail.state import Company, State
from games.rail.train_names import train_label
from games.text import listed
from renderer.compose import Scene
from renderer.rail.drawing import Drawing
from renderer.rail.style import Style
from renderer.rail.tables import sheet as look
from renderer.rail.tables.fleets import explain_wounds, train_tags, trains_of
from renderer.rail.tables.purchases import Effect, effects, train_limits
from renderer.rail.tables.sheet import LEFT, RIGHT, TAG_ROW, Sheet, Tag, label, lettered, marker, tag
from renderer.rail.tables.wording import by_price, described, moment
from renderer.shapes import Colour, Text
from renderer.typography import width

METRE_SIDE, LEFT_IN_BANK, INDENT = 230, 540, 40
CASH, LIMIT, TRAINS, DIRECTOR = 230, 285, 330, 610


def _in_bank(state: State) -> list[TrainCard]:
    return [card for card in state.title.trains.values() if cards_left(state, card) != 0]


def _in_pool(state: State) -> list[tuple[TrainCard, int]]:
    counts = Counter(state.card(train).name for train in state.pool_trains)
    return [(card, counts[name]) for name, card in state.title.trains.items() if counts[name]]


def _floated(state: State) -> list[Company]:
    return [company for company in by_price(state) if company.floated]


def _victim(state: State, company: str, trains: int) -> Tag:
    piece, wide = marker(state.title, company)
    if trains == 1:
        return Tag(piece, wide)
    times = f"×{trains}"
    count = Text(wide + 3, 0, times, look.SMALL, look.INK, bold=True, align="l")
    return Tag((*piece, count), wide + 8 + width(times, look.SMALL, True))


def _draw_card(
    sheet: Sheet, state: State, card: TrainCard, count: int | None, status: str, fill: Colour | None
) -> None:
    sheet.row(52, fill)
    for x, (side, price) in zip((LEFT, METRE_SIDE), card.prices.items(), strict=False):
        sheet.words(side, x, 36, bold=True)
        sheet.words(state.title.money(price), x + 58, 32)
    sheet.words("∞" if count is None else str(count), LEFT_IN_BANK, 32, bold=True, align="r")
    if status:
        piece, wide = tag(status, look.GREEN, look.WHITE, None)
        sheet.put(piece, RIGHT - wide)


def _draw_effect(sheet: Sheet, state: State, effect: Effect, fill: Colour | None) -> None:
    if effect.victims:
        sheet.row(TAG_ROW + 2, fill)
        victims = (_victim(state, *one) for one in effect.victims)
        sheet.tags([label(f"{effect.words}:", look.ALARM), *victims], INDENT, fill)
    else:
        sheet.note(effect.words, look.INK, INDENT, fill)


def _draw_sale(sheet: Sheet, state: State, style: Style) -> None:
    has_gauges = state.title.board.has_gauges
    sheet.heading("Broad gauge" if has_gauges else "From the bank", [("Left", LEFT_IN_BANK, "r")])
    if has_gauges:
        sheet.words("or metre", METRE_SIDE, bold=True)
    for card, count in _in_pool(state):
        _draw_card(sheet, state, card, count, "in the pool", look.MINT)
        sheet.rule()
    for card in _in_bank(state):
        fill = look.MINT if card in new_cards(state) else None
        _draw_card(sheet, state, card, cards_left(state, card), "on sale now" if fill else "", fill)
        if caused := effects(state, style, card):
            for effect in caused:
                _draw_effect(sheet, state, effect, fill)
            sheet.row(8, fill)
        sheet.rule()


def _draw_companies(sheet: Sheet, state: State, names: Names) -> None:
    director = state.title.words.director.capitalize()
    columns = [("Cash", CASH, "r"), ("Limit", LIMIT, "m"), ("Trains", TRAINS, "l"), (director, DIRECTOR, "l")]
    sheet.heading("Companies", columns)
    for company in _floated(state):
        sheet.row(fill=look.LIT if company.symbol == state.actor else None)
        sheet.put(marker(state.title, company.symbol).piece, LEFT)
        sheet.words(state.title.money(company.cash), CASH, bold=True, align="r")
        sheet.words(str(state.train_limit(company)), LIMIT, align="m")
        trains = train_tags(state, company)
        sheet.tags(trains, TRAINS)
        # A company that has yet to discard can have trains enough to reach this column.
        x = max(DIRECTOR, TRAINS + sum(train.wide + 7 for train in trains))
        sheet.name(names[company.director], x, round(RIGHT - x))
        sheet.rule()


def _notes(state: State, style: Style, names: Names) -> list[str]:
    notes = [f"Train limit: {train_limits(state.this_phase)}."]
    if exported := listed((card.name for card in _in_bank(state) if card.exported), "or"):
        notes.append(f"After each set of ORs the bank exports its next train, if that is a {exported}.")
    buyer = state.companies.get(state.turn.operator)
    if buyer and not buyer.trains:
        director = f"{names[buyer.director]}, with {state.title.money(state.cash[buyer.director])}"
        notes.append(style.without_a_train(buyer.symbol, director))
    return notes


def _prices(state: State, card: TrainCard) -> str:
    return " or ".join(f"{train_label(side)} {state.title.money(price)}" for side, price in card.prices.items())


def _effect_text(effect: Effect) -> str:
    victims = ", ".join(company + (f" ×{trains}" if trains > 1 else "") for company, trains in effect.victims)
    return f"{effect.words}{victims and f' ({victims})'}."


def _bank_line(state: State, style: Style, card: TrainCard) -> str:
    when = "On sale" if card in new_cards(state) else "Later"
    left = cards_left(state, card)
    stock = f"{when}: {_prices(state, card)}, {'unlimited' if left is None else f'{left} left'}."
    return " ".join((stock, *map(_effect_text, effects(state, style, card))))


def _pool_lines(state: State) -> list[str]:
    return [f"In the pool: {_prices(state, card)}, {count} left." for card, count in _in_pool(state)]


class TrainsSheet(Drawing):
    """The picture of the trains on sale and of each company's trains."""

    def scene(self) -> Scene:
        state, names = self.state, lettered(self.names)
        sheet = Sheet(state.title, "Trains", moment(state))
        _draw_sale(sheet, state, self.style)
        if _floated(state):
            _draw_companies(sheet, state, names)
        sheet.gap(6)
        for note in _notes(state, self.style, names):
            sheet.note(note)
        explain_wounds(sheet, state)
        return sheet.scene()

    def alt_text(self) -> str:
        state = self.state
        return described(
            f"Trains. {moment(state)}.",
            *_pool_lines(state),
            *(_bank_line(state, self.style, card) for card in new_cards(state)),
            *(f"{company.symbol}: {trains_of(state, company)}." for company in _floated(state)),
        )

    def text(self) -> list[str]:
        state, names = self.state, self.names
        companies = [
            f"{company.symbol} ({names[company.director]}): {trains_of(state, company)}; "
            f"limit {state.train_limit(company)}; cash {state.title.money(company.cash)}."
            for company in _floated(state)
        ]
        bank = (_bank_line(state, self.style, card) for card in _in_bank(state))
        notes = _notes(state, self.style, names)
        return [f"Trains. {moment(state)}.", *_pool_lines(state), *bank, "", *companies, *notes]
