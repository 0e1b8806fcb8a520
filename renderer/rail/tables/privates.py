"""The privates' part of the holdings sheet: those on offer, an auction, and the closure round."""

from games.interface import Names
from games.rail.board import SITES
from games.rail.companies import PRIVATES, Private
from games.rail.finance import private_income
from games.rail.state import Stage, State
from games.rail.steps.auctions import lowest_bid, on_offer
from games.rail.titles.g1858.data import PUBLIC_PHASE, money
from games.text import listed
from renderer.rail.tables.sheet import FAINT, INK, LEFT, LINE, LIT, RIGHT, SMALL, Sheet, Tag, label, tag
from renderer.typography import wrapped

BID, FACE, INCOME, START, HOMES = 156, 224, 320, 390, 412
NO_HOME = "none: never exchanged"


def homes(private: Private) -> str:
    """List a private's home hexes, naming the cities that it reserves, or else its first hex."""
    named = private.cities or list(private.homes)[:1]
    return ", ".join(f"{SITES[hex].name} {hex}" if hex in named else hex for hex in private.homes) or NO_HOME


def _income(state: State, private: Private) -> str:
    """Return a private's income now and, if that will change, later: "20/30"."""
    return "/".join(map(str, dict.fromkeys((private.income(state.phase), private.incomes[-1]))))


def _can_start(state: State, symbol: str) -> bool:
    return bool(PRIVATES[symbol].start_price) and isinstance(state.owners[symbol], int) and state.phase < PUBLIC_PHASE


def _figures(state: State, symbol: str) -> str:
    private = PRIVATES[symbol]
    return f"{private.face_value}/{private.start_price}" if _can_start(state, symbol) else str(private.face_value)


def owned_tags(state: State, owner: int | str) -> list[Tag]:
    tags = [tag(symbol, detail=_figures(state, symbol)) for symbol in state.privates_of(owner)]
    return tags and [*tags, label(f"income {private_income(state, owner)}")]


def owned_text(state: State, owner: int | str) -> str:
    owned = ", ".join(f"{symbol} {_figures(state, symbol)}" for symbol in state.privates_of(owner))
    return owned and f" {owned}: income {private_income(state, owner)}."


def owned_key(state: State) -> list[str]:
    if not state.owners:
        return []
    starts = any(_can_start(state, symbol) for symbol in state.owners)
    return [f"After each private: its face value{' / the price at which it starts a company' if starts else ''}."]


def in_play(state: State, names: Names) -> list[str]:
    """Describe the private that is being auctioned or closed."""
    if auction := state.turn.auction:
        next_bid = lowest_bid(state, auction.private)
        return [
            f"Auction for {auction.private} ({PRIVATES[auction.private].name}).",
            f"{names[auction.leader]} leads with {money(auction.bid)}: bid {money(next_bid)} or more.",
            f"Still in: {', '.join(names[seat] for seat in auction.rivals)}.",
        ]
    if state.stage != Stage.CLOSURE:
        return []
    lines = []
    if private := PRIVATES.get(state.turn.operator):
        lines.append(f"Closing {private.symbol}: face value {money(private.face_value)}, home {homes(private)}.")
    return [*lines, f"Then: {', '.join(state.queue)}."] if state.queue else lines


def _offer_notes(state: State) -> list[str]:
    notes = []
    later = [
        symbol for symbol, one in PRIVATES.items() if one.from_phase > state.phase and symbol not in state.withheld
    ]
    if later:
        notes.append(f"On offer from phase {PRIVATES[later[0]].from_phase}: {listed(later)}.")
    if state.withheld and not state.privates_gone:
        notes.append(f"Left out of this game: {listed(state.withheld)}.")
    return notes


def draw_offer(sheet: Sheet, state: State) -> None:
    if offer := on_offer(state):
        captions = {"Bid": BID, "Face": FACE, "Income": INCOME, "Start": START}
        sheet.heading("Privates on offer")
        sheet.row(LINE + 4)
        for caption, x in captions.items():
            sheet.words(caption, x, SMALL, FAINT, align="r")
        sheet.words("Home hexes", HOMES, SMALL, FAINT)
        sheet.rule()
        for symbol in offer:
            _draw_private(sheet, state, PRIVATES[symbol])
        sheet.gap(6)
        sheet.note(f"Bid: the minimum. {_income_key(state)}Start: the share price of a company started with it.")
    for note in _offer_notes(state):
        sheet.note(note)


def _income_key(state: State) -> str:
    rises = any(PRIVATES[symbol].income(state.phase) != PRIVATES[symbol].incomes[-1] for symbol in on_offer(state))
    return "Income: now / from phase 3. " if rises else ""


def _draw_private(sheet: Sheet, state: State, private: Private) -> None:
    fill = LIT if state.turn.auction and state.turn.auction.private == private.symbol else None
    first, *rest = wrapped(homes(private), RIGHT - HOMES, SMALL)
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


def offer_text(state: State) -> list[str]:
    lines = [
        f"{one.symbol}: {one.minimum_bid}, {one.face_value}, {_income(state, one)}, "
        f"{one.start_price or 'no start'}; {homes(one)}."
        for one in map(PRIVATES.__getitem__, on_offer(state))
    ]
    key = f"On offer, with minimum bid, face value, income, starting price and homes. {_income_key(state)}".strip()
    return ([key, *lines] if lines else []) + _offer_notes(state)
