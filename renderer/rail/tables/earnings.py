"""The sheet of every company's run and payout, round by round."""

from dataclasses import dataclass

from games.rail.earnings_history import EarningsByRound
from games.rail.figures import Earned, last_earned
from games.rail.state import State
from renderer.compose import Scene
from renderer.rail.drawing import Drawing
from renderer.rail.tables import sheet as look
from renderer.rail.tables.sheet import LEFT, RIGHT, Sheet, marker
from renderer.rail.tables.wording import bank, by_price, described, moment
from renderer.shapes import Box, Text

MOST_ROUNDS = 40
ROUND_NAME, WIDEST_COLUMN = 136, 110
FILLS = {"full": look.MINT, "half": look.LIT, "withhold": look.ROSE}
OUTCOMES = {"full": "paid", "half": "half paid", "withhold": "withheld"}
NOTHING_YET = "No company has operated yet."


def earned_text(earned: Earned) -> str:
    return f"{earned.amount} {OUTCOMES.get(earned.payout, '')}".strip()


def draw_earned(sheet: Sheet, earned: Earned | None, x: float) -> None:
    """Draw one turn's earnings. Each payout has a colour and, for those who cannot tell colours, a shape."""
    if not earned:
        sheet.words("·", x, colour=look.FAINT, align="m")
        return
    if fill := FILLS.get(earned.payout):
        sheet.put((Box((-34, -18, 34, 18), fill, 7),), x)
    sheet.put((Text(0, 0, str(earned.amount), look.BODY if earned.amount < 1000 else look.SMALL, look.INK),), x)
    if earned.payout in ("half", "withhold"):
        sheet.put((Box((-30, 14, 30 if earned.payout == "withhold" else 0, 18), look.ALARM),), x)


def payout_key(state: State) -> str:
    rules = state.title.dividends
    half = " Yellow: half paid." if "half" in rules.payouts else ""
    privates = " Runs include privates' income." if rules.include_privates else ""
    return f"Green: paid.{half} Red: withheld.{privates}"


@dataclass(frozen=True)
class EarningsSheet(Drawing):
    """The picture of the earnings in each round or, without a history, in each company's latest turn."""

    history: EarningsByRound | None = None

    @property
    def _rounds(self) -> list[tuple[str, dict[str, Earned]]]:
        if self.history is not None:
            return [(name, dict(earned)) for name, earned in self.history.rounds]
        latest = {one.symbol: earned for one in by_price(self.state) if (earned := last_earned(self.state, one))}
        return [("Latest", latest)] if latest else []

    def _totals(self) -> dict[str, int]:
        """Sum each company's earnings. Those that have closed come after the others, which are in order of price."""
        totals = dict.fromkeys(self.state.market.order, 0)
        for _, earnings in self._rounds:
            for symbol, earned in earnings.items():
                totals[symbol] = totals.get(symbol, 0) + earned.amount
        return totals

    def _left_out(self) -> list[str]:
        return [f"Only the last {MOST_ROUNDS} rounds are listed."] if len(self._rounds) > MOST_ROUNDS else []

    def scene(self) -> Scene:
        state, totals = self.state, self._totals()
        sheet = Sheet(state.title, moment(state), bank(state))
        sheet.heading("Earnings")
        if not self._rounds:
            sheet.note(NOTHING_YET)
            return sheet.scene()
        column = min(WIDEST_COLUMN, (RIGHT - LEFT - ROUND_NAME) // len(totals))
        middles = {symbol: RIGHT - column * (len(totals) - at - 0.5) for at, symbol in enumerate(totals)}
        for symbol, x in middles.items():
            piece, wide = marker(state.title, symbol)
            sheet.put(piece, x - wide / 2)
        for name, earnings in self._rounds[-MOST_ROUNDS:]:
            sheet.row()
            sheet.name(name, LEFT, ROUND_NAME)
            for symbol, x in middles.items():
                draw_earned(sheet, earnings.get(symbol), x)
            sheet.rule()
        sheet.row(fill=look.BAND)
        sheet.words("Total", LEFT, bold=True)
        for symbol, x in middles.items():
            sheet.words(str(totals[symbol]), x, look.SMALL, bold=True, align="m")
        sheet.gap(6)
        for note in (payout_key(state), *self._left_out()):
            sheet.note(note)
        return sheet.scene()

    def _lines(self) -> list[str]:
        return [
            f"{name}: {', '.join(f'{symbol} {earned_text(earned)}' for symbol, earned in earnings.items())}."
            for name, earnings in self._rounds[-MOST_ROUNDS:]
        ] or [NOTHING_YET]

    def alt_text(self) -> str:
        return described("Each company's earnings, from the latest round back.", *reversed(self._lines()))

    def text(self) -> list[str]:
        totals = ", ".join(f"{symbol} {total}" for symbol, total in self._totals().items())
        summary = [f"Total: {totals}."] if self._rounds else []
        return [f"{moment(self.state)}. Earnings by round:", *self._lines(), *summary, *self._left_out()]
