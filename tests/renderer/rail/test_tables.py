from functools import partial
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from games.rail.actions import Bid
from games.rail.rules import perform
from games.rail.setup import set_up
from games.rail.shares import Shares
from games.rail.specs import Train
from games.rail.state import Asked, Company, Stage, Turn
from games.rail.titles.g1858.title import TITLE
from renderer.compose import paint
from renderer.rail.colours import company_colour
from renderer.rail.tables.sheet import SMALL, WIDTH
from renderer.registry import RENDERERS
from renderer.shapes import Text
from tests.support.reference import position_after

NAMES = ["Ana", "Ben", "Cho", "Dev", "Eve", "Flo"]
ODD_NAMES = ["W" * 32, "🎲" * 32, "\u200b", "山田太郎" * 8, "W " * 15 + "WW", "x"]
COMPANIES, PRIVATES = TITLE.companies, TITLE.privates


class Table:
    def __init__(self, subject):
        self.subject = subject
        renderer = RENDERERS["1858"]
        self.scene, self.alt_text, self.text = (
            partial(method, subject=subject) for method in (renderer.scene, renderer.alt_text, renderer.text)
        )


market, holdings, trains, wealth = map(Table, ("market", "companies", "trains", "wealth"))
every_table = pytest.mark.parametrize("table", [market, holdings, trains, wealth], ids=lambda one: one.subject)


def opening(players):
    return set_up(TITLE, players, {"opening": "auction", "runs": "free"}, 1)


def auction(players=6):
    state = opening(players)
    perform(state, Bid("H&G", 35))
    return state


def start(state, symbol, price, shares, *fleet, **rest):
    owned = tuple(Train(name, number) for number, name in enumerate(fleet))
    state.companies[symbol] = Company(symbol, shares, trains=owned, **rest)
    state.market = state.market.with_marker(symbol, state.title.market.cell_priced(price))


def middle_game():
    """N is to buy trains, and the next is the first 5E."""
    state = opening(3)
    state.phase, state.stage, state.cycle, state.operating_round = 4, Stage.OPERATING, 3, 1
    state.trains_sold, state.pool_trains = {"2H": 6, "4H": 5, "6H": 4}, (Train("2M", 4),)
    start(state, "RP", 100, Shares((1, 0, 4), 2, 3, 2), "2H", "4H", "2M", cash=45, operated=True)
    start(state, "A", 100, Shares((2, 1, 0), 0, 2), "3M", cash=7, stations=(("H11", 2),), operated=True)
    start(state, "N", 135, Shares((0, 2, 0), 1, 3), cash=410)
    state.owners = {"M&A": 0, "R&T": 0, "B&M": "N"}
    state.turn, state.queue = Turn(9, 1, "N", Asked.TRAINS), ("A", "RP")
    return state


def crowded(players=6):
    """More of everything than a game would have at once."""
    state = middle_game()
    state.cash, state.bank, state.bank_broken = [12345] * players, -1234, True
    for symbol in COMPANIES:
        shares = Shares((2,) + (0,) * (players - 1), 0, 8)
        start(state, symbol, 300, shares, "2H", "2H", "2H", "2H", cash=12345)
    state.owners = {private: "N" if at % 4 == 0 else 0 for at, private in enumerate(PRIVATES)}
    state.wealth_by_round = tuple((f"PCR {100 + at}.2", (at * 150,) * players) for at in range(120))
    return state


def penniless():
    state = opening(6)
    state.wealth_by_round = (("SR 1", (0,) * 6),)
    return state


def lettering(scene):
    """Each text, and the box that its letters fill."""
    for piece, x, y in scene.pieces:
        for shape in piece:
            if isinstance(shape, Text):
                left, _, right, _ = shape.bounds
                half = shape.size * 0.45
                yield shape, (x + left + 6, y + shape.y - half, x + right - 6, y + shape.y + half)


def assert_legible(scene):
    texts = list(lettering(scene))
    assert min(text.size for text, _ in texts) >= SMALL
    assert not [text for text, box in texts if min(box) < 0 or box[2] > WIDTH or box[3] > scene.height]
    assert not [
        (one.text, other.text)
        for (one, a), (other, b) in combinations(texts, 2)
        if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
    ]


def row_of(scene, first):
    """What is written across the last row that begins with this text."""
    texts = sorted((box[0], round((box[1] + box[3]) / 2), text.text) for text, box in lettering(scene))
    row = max(y for x, y, text in texts if text == first and x < 60)
    return [text for _, y, text in texts if y == row]


@every_table
@pytest.mark.parametrize("make", [auction, lambda: opening(2), middle_game, crowded, lambda: crowded(2), penniless])
def test_nothing_overlaps_or_leaves_the_picture_whatever_the_names(table, make):
    state = make()
    names = ODD_NAMES[: state.players]
    assert_legible(table.scene(state, names))
    assert 0 < len(table.alt_text(state, names)) < 1024


@every_table
@pytest.mark.parametrize("at", [(1, 176), (1, 432), (2, 365), (2, 689), (2, 817)])
def test_real_positions_are_legible_and_fit_a_message(shared, table, at):
    state = position_after(shared, *at)
    assert_legible(table.scene(state, NAMES[:4]))
    assert len("\n".join(table.text(state, NAMES[:4]))) < 2000


@every_table
def test_drawing_leaves_the_position_as_it_was(table):
    state = middle_game()
    table.scene(state, NAMES[:3])
    table.text(state, NAMES[:3])
    assert state == middle_game()
    assert state.news == middle_game().news


def test_every_marker_keeps_its_colour_in_the_palette():
    picture = Image.open(BytesIO(paint(market.scene(crowded(), NAMES)))).convert("RGB")
    common = [colour for count, colour in picture.getcolors() if count > 1000]
    for fill in (company_colour(TITLE, symbol) for symbol in COMPANIES):
        assert any(max(abs(a - b) for a, b in zip(fill, colour, strict=True)) <= 8 for colour in common)


def test_the_market_piles_markers_in_the_order_they_came():
    state = middle_game()
    boxes = {}
    for text, box in lettering(market.scene(state, NAMES[:3])):
        boxes.setdefault(text.text, box)
    assert boxes["100"][1] < boxes["RP"][1] < boxes["A"][1] < boxes["135"][1]
    assert boxes["100"][0] < boxes["A"][0] < boxes["110"][0]
    lines = market.text(state, NAMES[:3])
    assert lines[3] == "2. RP (Royal Portuguese) P100, director Cho."
    assert "Still to operate in OR 3.1: N, A, RP." in lines


def test_holdings_put_each_figure_under_its_company():
    scene = holdings.scene(middle_game(), NAMES[:3])
    assert row_of(scene, "Shares") == ["Shares", "N", "RP", "A"]
    assert row_of(scene, "Ana") == ["Ana", "·", "1", "2"]
    assert row_of(scene, "Treasury") == ["Treasury", "3", "3", "2"]
    assert row_of(scene, "Pool") == ["Pool", "·", "2", "·"]
    assert row_of(scene, "Has operated") == ["Has operated", "no", "yes", "yes"]
    assert row_of(scene, "RP") == ["RP", "P45", "3", "2H", "½", "4H", "2M"]


def test_holdings_in_words():
    lines = holdings.text(middle_game(), NAMES[:3])
    assert (
        "Ana (priority): cash P500, liquidity P600, wealth P985, certificates 4/21. Shares: 1 RP, 2 A (director). "
        "M&A 125/120, R&T 60: income 56."
    ) in lines
    assert (
        "RP at P100: 10 shares, 3 treasury, 2 pool; cash P45; 2H (wounded), 4H, 2M; 3 stations left. Best 0, yield 0%."
    ) in lines
    assert any(line.startswith("N at") and "has not operated. B&M 115: income 35." in line for line in lines)


def test_the_first_stock_round_shows_the_auction_and_every_private_on_offer():
    state = auction(3)
    assert row_of(holdings.scene(state, NAMES[:3]), "B&M") == ["B&M", "90", "115", "23/35", "110", "Barcelona O8"]
    lines = holdings.text(state, NAMES[:3])
    assert {"Ana leads with P35: bid P40 or more.", "Still in: Ben, Cho."} <= set(lines)
    listed = {line.split(":")[0] for line in lines} & set(PRIVATES)
    assert listed == {symbol for symbol, private in PRIVATES.items() if private.from_phase == 2}


def test_a_stock_round_says_who_cannot_buy_back():
    state = middle_game()
    state.stage, state.turn, state.sold_this_round = Stage.STOCK, Turn(step=Asked.STOCK), ((1, "RP"), (1, "RP"))
    assert "Ben has sold, so cannot buy: RP." in holdings.text(state, NAMES[:3])


def test_each_purchase_names_the_trains_that_it_hits():
    _, pool, next_up, after, last, *_ = trains.text(middle_game(), NAMES[:3])
    assert pool == "In the pool: 4H P200 or 2M P100, 1 left."
    assert next_up.startswith("On sale: 5E P500 or 4M P400, 3 left. The first starts phase 5: brown tiles")
    assert next_up.endswith("train limit 2. Forces discards (RP).")
    assert after.endswith("The first starts phase 6. Wounds 4H/2M (RP ×2). Rusts 2H (RP).")
    assert last.endswith("Wounds 6H/3M (A). Rusts 4H/2M (RP ×2). Buying 5 more of 7E, 6M or 5D rusts 6H/3M (A).")


@pytest.mark.parametrize(("sold", "warning"), [(1, "Buying 3 more of"), (3, "The next 7E, 6M or 5D rusts"), (4, None)])
def test_the_last_rusting_counts_both_kinds_of_train(sold, warning):
    state = middle_game()
    state.phase, state.companies, state.market = 7, {}, opening(3).market
    state.trains_sold |= {"5E": 3, "6E": 2, "7E": sold, "5D": 1}
    words = " ".join(trains.text(state, NAMES[:3]))
    assert warning in words if warning else "rusts" not in words


def test_players_who_tie_share_a_place():
    state = opening(3)
    state.cash = [100, 300, 300]
    assert [line[:6] for line in wealth.text(state, NAMES[:3])[1:4]] == ["1. Ben", "1. Cho", "3. Ana"]


def test_a_long_history_fits_a_message_and_ends_with_the_last_round():
    lines = wealth.text(crowded(), ["W" * 32] * 6)
    assert len("\n".join(lines)) < 2000
    assert lines[-1].startswith("PCR 219.2: 17850")


def test_a_chart_is_made_of_a_few_small_pieces():
    scene = wealth.scene(crowded(), NAMES)
    assert len({piece for piece, _, _ in scene.pieces}) < 100
