"""What the pictures say about 1858's own rules: its privates, which are railways, and its gauges."""

from games.interface import Names
from games.rail.map_state import city_name, reserved_cities
from games.rail.specs import Private
from games.rail.state import Stage, State
from games.rail.steps.auctions import lowest_bid, on_offer
from games.rail.titles.g1858.data import METRE_PHASE, PUBLIC_PHASE
from games.text import listed
from renderer.rail.style import Style
from renderer.rail.tables.sheet import FAINT, INK, LEFT, LINE, LIT, RIGHT, SMALL, Sheet
from renderer.typography import wrapped

BID, FACE, INCOME, START, HOMES = 156, 224, 320, 390, 412
NO_HOME = "none: never exchanged"
ALSO_IN_PHASE = {
    METRE_PHASE: ("metre gauge", "more privates"),
    PUBLIC_PHASE: ("all companies 10-share", "privates close after this OR"),
}


def _homes(state: State, private: Private) -> str:
    """List a private's home hexes, naming the cities that it reserves, or else its first hex."""
    named = private.cities or list(private.homes)[:1]
    return (
        ", ".join(f"{state.title.board.names[hex]} {hex}" if hex in named else hex for hex in private.homes) or NO_HOME
    )


def _incomes(state: State, private: Private) -> list[int]:
    """Return a private's income now and, if that will change, later."""
    now = private.income(max(state.phase, private.from_phase))
    return list(dict.fromkeys((now, private.income(state.title.last_phase))))


def _income(state: State, private: Private) -> str:
    return "/".join(map(str, _incomes(state, private)))


def _can_start(state: State, symbol: str) -> bool:
    return (
        bool(state.title.privates[symbol].start_price)
        and isinstance(state.owners[symbol], int)
        and state.phase < PUBLIC_PHASE
    )


def _in_play(state: State, names: Names) -> list[str]:
    """Describe the private that is being auctioned or closed."""
    if auction := state.turn.auction:
        next_bid, money = lowest_bid(state, auction.private), state.title.money
        return [
            f"Auction for {auction.private} ({state.title.privates[auction.private].name}).",
            f"{names[auction.leader]} leads with {money(auction.bid)}: bid {money(next_bid)} or more.",
            f"Still in: {', '.join(names[seat] for seat in auction.rivals)}.",
        ]
    if state.stage != Stage.CLOSURE:
        return []
    lines = []
    if private := state.title.privates.get(state.turn.operator):
        value = state.title.money(private.face_value)
        lines.append(f"Closing {private.symbol}: face value {value}, home {_homes(state, private)}.")
    return [*lines, f"Then: {', '.join(state.queue)}."] if state.queue else lines


def _offer_notes(state: State) -> list[str]:
    notes = []
    later = [
        symbol
        for symbol, one in state.title.privates.items()
        if one.from_phase > state.phase and symbol not in state.withheld
    ]
    if later:
        notes.append(f"On offer from phase {state.title.privates[later[0]].from_phase}: {listed(later)}.")
    if state.withheld and not state.privates_gone:
        notes.append(f"Left out of this game: {listed(state.withheld)}.")
    return notes


def _draw_offer(sheet: Sheet, state: State) -> None:
    if offer := on_offer(state):
        captions = {"Bid": BID, "Face": FACE, "Income": INCOME, "Start": START}
        sheet.heading("Privates on offer")
        sheet.row(LINE + 4)
        for caption, x in captions.items():
            sheet.words(caption, x, SMALL, FAINT, align="r")
        sheet.words("Home hexes", HOMES, SMALL, FAINT)
        sheet.rule()
        for symbol in offer:
            _draw_private(sheet, state, state.title.privates[symbol])
        sheet.gap(6)
        sheet.note(f"Bid: the minimum. {_income_key(state)}Start: the share price of a company started with it.")
    for note in _offer_notes(state):
        sheet.note(note)


def _income_key(state: State) -> str:
    rises = any(len(_incomes(state, state.title.privates[symbol])) > 1 for symbol in on_offer(state))
    return "Income: now / from phase 3. " if rises else ""


def _draw_private(sheet: Sheet, state: State, private: Private) -> None:
    fill = LIT if state.turn.auction and state.turn.auction.private == private.symbol else None
    first, *rest = wrapped(_homes(state, private), RIGHT - HOMES, SMALL)
    sheet.row(42, fill)
    sheet.words(private.symbol, LEFT, bold=True)
    sheet.words(str(private.minimum_bid), BID, bold=True, align="r")
    sheet.words(str(private.face_value), FACE, align="r")
    sheet.words(_income(state, private), INCOME, align="r")
    sheet.words(str(private.start_price or "–"), START, align="r")
    sheet.words(first, HOMES, SMALL)
    if rest:
        sheet.note(" ".join(rest), INK, HOMES, fill)
    sheet.rule()


def _offer_text(state: State) -> list[str]:
    lines = [
        f"{one.symbol}: {one.minimum_bid}, {one.face_value}, {_income(state, one)}, "
        f"{one.start_price or 'no start'}; {_homes(state, one)}."
        for one in map(state.title.privates.__getitem__, on_offer(state))
    ]
    key = f"On offer, with minimum bid, face value, income, starting price and homes. {_income_key(state)}".strip()
    return ([key, *lines] if lines else []) + _offer_notes(state)


def _ownership(state: State, names: Names, private: Private) -> str:
    if (owner := state.owners.get(private.symbol)) is not None:
        return f"Owned by {names[owner] if isinstance(owner, int) else owner}."
    if private.symbol in state.withheld:
        return "Never on sale in this game, though it keeps its hexes."
    when = f" from phase {private.from_phase}" if private.from_phase > state.phase else ""
    return f"For auction{when}, at {state.title.money(private.minimum_bid)} or more."


class Style1858(Style):
    """The `Style` of 1858."""

    has_privates_sheet = False

    def private_figures(self, state: State, private: Private) -> str:
        starts = _can_start(state, private.symbol)
        return f"{private.face_value}/{private.start_price}" if starts else str(private.face_value)

    def private_figures_key(self, state: State) -> str:
        starts = any(_can_start(state, symbol) for symbol in state.owners)
        return f"After each private: its face value{' / the price at which it starts a company' if starts else ''}."

    def private_facts(self, state: State, names: Names, private: Private) -> list[str]:
        money, (now, *later) = state.title.money, _incomes(state, private)
        reserved = listed(city_name(state, place) for place in reserved_cities(state, private.symbol))
        rise = f", then {money(later[0])} from phase 3" if later else ""
        start, homes = private.start_price, listed(map(state.title.board.hex_name, private.homes))
        starts = f"It can start a company at {money(start)}." if start else "It cannot start a company."
        facts = (
            _ownership(state, names, private),
            f"Value {money(private.face_value)}. Income {money(now)}{rise}.",
            starts if state.phase < PUBLIC_PHASE else "",
            f"Home: {homes}." if homes else "It has no home on the map, and lays no track.",
            f"It reserves a space in {reserved}." if reserved else "",
        )
        return list(filter(None, facts))

    def in_play(self, state: State, names: Names) -> list[str]:
        return _in_play(state, names)

    def draw_offer(self, sheet: Sheet, state: State, names: Names) -> None:
        _draw_offer(sheet, state)

    def offer_text(self, state: State, names: Names) -> list[str]:
        return _offer_text(state)

    def share_rules(self, state: State) -> str:
        if state.stage == Stage.CLOSURE:
            return "No holding limit applies in the closure round."
        return f"Holding limit {state.limits.holding_percent}%. No sales until a company has operated."

    def how_to_start(self, state: State) -> str:
        return f"It starts {'for cash' if state.phase >= PUBLIC_PHASE else 'with a private'}."

    def also_in_phase(self, phase: int) -> tuple[str, ...]:
        return ALSO_IN_PHASE.get(phase, ())

    def without_a_train(self, company: str, director: str) -> str:
        return f"{company} has no train, so {director}, may help it to buy from the bank or the pool."

    def tile_note(self, state: State) -> str:
        return f" (metre gauge from phase {METRE_PHASE})" if state.phase < METRE_PHASE else ""

    def terrain_note(self) -> str:
        return "for the first tile, or half for metre gauge"
