"""Each player's wealth, round by round, and the standings."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, pairwise
from math import ceil, dist

from games.interface import Names
from games.rail.state import Stage, State
from renderer.compose import Scene
from renderer.rail.drawing import Drawing
from renderer.rail.tables import sheet as look
from renderer.rail.tables.sheet import LEFT, RIGHT, SEAT_COLOURS, SMALL, Sheet, lettered
from renderer.rail.tables.wording import described, moment
from renderer.shapes import Box, Piece, Placed, Point, Polygon, Text, corners, disc
from renderer.typography import shortened

PLOT_LEFT, PLOT_RIGHT, PLOT_HIGH = 96, 620, 600
LABEL_HIGH = 32
MOST_GRID_LINES, MOST_ROUND_NAMES, MOST_SIGNS, MOST_ROUNDS_LISTED = 8, 5, 8, 24
CASH, HOLDINGS = 540, 660
DAB_STEP = 2
DASHES = ("#", "########.....", "#....", "#########....#....", "####....", "################.....")
"""By seat: which of the dabs along a line are made."""
NOTHING_YET = "The chart begins when the first round ends."

Round = tuple[str, tuple[int, ...]]


@cache
def _sign(seat: int) -> Piece:
    colour = SEAT_COLOURS[seat]
    outlines = (corners(4, 13, turn=0.5), corners(3, 14), corners(4, 13), corners(10, 15, 7), corners(3, 14, turn=0.5))
    return (Polygon(outlines[seat - 1], colour, look.PAPER, 1.5) if seat else disc(11, colour, look.PAPER, 1.5),)


@cache
def _dab(seat: int, half_right: int, half_down: int) -> Piece:
    return (disc(2.5, SEAT_COLOURS[seat], at=(half_right / 2, half_down / 2)),)


def _line(seat: int, points: Sequence[Point]) -> Iterator[Placed]:
    """Draw a seat's line as small dots. As one piece it would be a large sprite, cached and never used again."""
    dashes, made, along = DASHES[seat], 0, 0.0
    for start, end in pairwise(points):
        length = dist(start, end)
        while along < length:
            if dashes[made % len(dashes)] == "#":
                x, y = (round(2 * (a + (b - a) * along / length)) for a, b in zip(start, end, strict=True))
                yield _dab(seat, x % 2, y % 2), x // 2, y // 2
            made, along = made + 1, along + DAB_STEP
        along -= length


def _standings(state: State) -> list[tuple[int, int]]:
    """Each place and its seat. Ties are not broken."""
    wealth = [state.wealth(seat) for seat in range(state.players)]
    return sorted((1 + sum(other > own for other in wealth), seat) for seat, own in enumerate(wealth))


def _spaced(total: int, most: int) -> range:
    """At most so many evenly spaced positions, the last among them."""
    step = ceil(total / most)
    return range((total - 1) % step, total, step)


def _grid_step(highest: int) -> int:
    steps: Iterator[int] = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    return next(step for step in steps if step * MOST_GRID_LINES >= highest)


def _apart(heights: Sequence[float], lowest: float) -> list[float]:
    """Heights, from the top down, moved so that labels at them do not touch."""
    spread = list(heights)
    for at in range(1, len(spread)):
        spread[at] = max(spread[at], spread[at - 1] + LABEL_HIGH)
    return [min(y, lowest - LABEL_HIGH * (len(spread) - 1 - at)) for at, y in enumerate(spread)]


def _draw_chart(sheet: Sheet, rounds: Sequence[Round], names: Names) -> None:
    highest = max(1, *(max(wealth) for _, wealth in rounds))
    step = _grid_step(highest)
    top = ceil(highest / step) * step
    sheet.gap(24 + PLOT_HIGH)
    floor = sheet.bottom
    xs = [PLOT_RIGHT - (PLOT_RIGHT - PLOT_LEFT) * back / max(1, len(rounds) - 1) for back in range(len(rounds))][::-1]

    def height(amount: int) -> float:
        return floor - PLOT_HIGH * amount / top

    for amount in range(0, top + 1, step):
        grid_line = Box((0, -1, PLOT_RIGHT - PLOT_LEFT, 0.5), look.RULE if amount else look.FAINT)
        sheet.pieces.append(((grid_line,), PLOT_LEFT, height(amount)))
        sheet.pieces.append(((Text(0, 0, str(amount), SMALL, look.FAINT, align="r"),), PLOT_LEFT - 16, height(amount)))
    sheet.gap(12)
    sheet.row(look.LINE)
    for at in _spaced(len(rounds), MOST_ROUND_NAMES):
        sheet.pieces.append(((Box((-1, -PLOT_HIGH, 0.5, 8), look.RULE),), xs[at], floor))
        sheet.words(rounds[at][0], xs[at], SMALL, look.FAINT, align="m")

    lines = [
        [(x, height(wealth[seat])) for x, (_, wealth) in zip(xs, rounds, strict=True)] for seat in range(len(names))
    ]
    for seat, points in enumerate(lines):
        sheet.pieces += _line(seat, points)
    for seat, points in enumerate(lines):
        # Staggered, so that lines which run together do not hide each other's signs.
        every = _spaced(len(rounds), MOST_SIGNS).step
        first = seat * every // len(lines)
        sheet.pieces += [(_sign(seat), *point) for point in (*points[first:-1:every], points[-1])]
    from_top = sorted(range(len(names)), key=lambda seat: lines[seat][-1][1])
    for seat, y in zip(from_top, _apart([lines[seat][-1][1] for seat in from_top], floor - 8), strict=True):
        name = shortened(names[seat], RIGHT - PLOT_RIGHT - 44, SMALL, True)
        sheet.pieces.append((_sign(seat), PLOT_RIGHT + 34, y))
        sheet.pieces.append(((Text(0, 0, name, SMALL, SEAT_COLOURS[seat], True, "l"),), PLOT_RIGHT + 52, y))


def _title(state: State) -> str:
    return "Final standings" if state.stage == Stage.OVER else "Standings now"


def _draw_standings(sheet: Sheet, state: State, names: Names) -> None:
    sheet.heading(_title(state), [("Cash", CASH, "r"), ("Holdings", HOLDINGS, "r"), ("Wealth", RIGHT, "r")])
    for place, seat in _standings(state):
        cash, wealth = state.cash[seat], state.wealth(seat)
        sheet.row(fill=look.LIT if place == 1 and state.stage == Stage.OVER else None)
        sheet.words(str(place), LEFT, bold=True)
        sheet.pieces += _line(seat, [(46, sheet.y), (146, sheet.y)])
        sheet.put(_sign(seat), 96)
        sheet.name(names[seat], 160, 280, bold=True)
        sheet.words(state.title.money(cash), CASH, align="r")
        sheet.words(state.title.money(wealth - cash), HOLDINGS, align="r")
        sheet.words(state.title.money(wealth), RIGHT, bold=True, align="r")
        sheet.rule()


class WealthSheet(Drawing):
    """The picture of each player's wealth by round, and of the standings."""

    def scene(self) -> Scene:
        state, names = self.state, lettered(self.names)
        sheet = Sheet(state.title, "Wealth by round", moment(state))
        if state.wealth_by_round:
            _draw_chart(sheet, state.wealth_by_round, names)
        else:
            sheet.note(NOTHING_YET)
        _draw_standings(sheet, state, names)
        return sheet.scene()

    def alt_text(self) -> str:
        state, names = self.state, self.names
        money = state.title.money
        places = (f"{place}. {names[seat]} {money(state.wealth(seat))}" for place, seat in _standings(state))
        return described(f"A chart of wealth by round. {moment(state)}.", f"{_title(state)}: {', '.join(places)}.")

    def text(self) -> list[str]:
        state, names = self.state, self.names
        lines, money = [f"{_title(state)}. {moment(state)}."], state.title.money
        for place, seat in _standings(state):
            cash, wealth = state.cash[seat], state.wealth(seat)
            lines.append(
                f"{place}. {names[seat]} {money(wealth)}: cash {money(cash)}, holdings {money(wealth - cash)}."
            )
        rounds = state.wealth_by_round
        if not rounds:
            return [*lines, NOTHING_YET]
        shown = _spaced(len(rounds), MOST_ROUNDS_LISTED)
        which = "each round" if shown.step == 1 else f"every {shown.step} rounds"
        lines += ["", f"Wealth after {which}, for {', '.join(names)}:"]
        return lines + [f"{rounds[at][0]}: {', '.join(map(str, rounds[at][1]))}" for at in shown]
