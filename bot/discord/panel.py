"""The private panel that is enough to play from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from discord import ButtonStyle

from bot.discord.choices import WHOLE, Chooser
from bot.discord.controls import BUTTONS_IN_A_ROW, Control, Tap, button, tap
from bot.discord.message import NO_PICTURE, Message, board_picture, picture_name
from bot.discord.text import clipped, safe, with_account
from bot.referee import history
from bot.referee.jobs import compute
from bot.referee.orders import Orders, timely_orders
from bot.referee.planning import Planning
from bot.referee.referee import Referee
from bot.referee.sitting import Caller, Sitting
from games.extras import Advice, HasComputerPlayer
from games.interface import Line, Menu, seat_word
from games.orders import TakesOrders
from games.refusals import Refusal
from renderer.registry import RENDERERS
from storage.games import Status

NOTE_SHOWN = 120
ORDERS_OFFERED = 2


@dataclass(frozen=True)
class Panel:
    referee: Referee
    sitting: Sitting
    caller: Caller
    seat: int | None = None
    """By default, the caller's seat that is awaited."""
    so_far: str = ""
    page: int = 0
    may_ask_for_undo: bool = False
    after_refusal: bool = False
    """The player will probably try again, so their last question stays open."""

    async def message(
        self, remark: str = "", account: Sequence[Line] | None = None, has_file: Callable[[str], bool] = lambda _: False
    ) -> Message:
        """By default the account is of all since the caller last moved. A picture that is there already is kept."""
        sitting = self.sitting
        seats = sitting.seats_of(self.caller)
        own = self.seat if self.seat in seats else next(iter(seats), None)
        seat = self.seat if seats and self.seat in sitting.lent else own
        if account is None:
            account = [] if self.so_far else await history.since_last_move(self.referee.database, sitting, seats)
        account = [line for line in account if not (sitting.result and line.text == sitting.result.summary)]
        above = [f"**{safe(remark)}**"] if remark else []
        below = [safe(line) for line in sitting.game.briefing(sitting.view(own), sitting.names)]
        if seats and not self.so_far:
            desk = Planning(self.referee)
            above += [f"**{safe(tiding)}**" for tiding in await desk.take_tidings(sitting, seats)]
            if note := await desk.latest_note(sitting, seats):
                below.append(f"Your note: {safe(clipped(note, NOTE_SHOWN))}")
        menu = None if seat is None else await compute(self._menu, seat)
        subject = (menu and menu.picture) or sitting.picture
        picture = None if has_file(picture_name(sitting, subject)) else await board_picture(sitting, subject)
        if picture == []:
            below.append(NO_PICTURE)
        below += ["", self._standing(seat)]
        if seat is None or not menu:
            rows = [(await self._navigation(seat, seats))[:BUTTONS_IN_A_ROW], await self._ways_to_plan(seat, seats)]
            return Message(with_account(above, account, below), rows, picture)
        if menu.so_far:
            below.append(f"So far: {safe(menu.so_far)}")
        below.append(
            f"**{safe(menu.question)}**" if seat in sitting.decisions or self.so_far else self._meanwhile(seat)
        )
        if menu.numbered:
            below[-1] += " Tap a number, or type it with /move."
        if menu.so_far or not self.after_refusal:
            await self.referee.questions.about_move(sitting, self.caller, seat, menu)
        return Message(with_account(above, account, below), await self._controls(seat, seats, menu), picture)

    async def hint(self, seat: int, advice: Advice, has_file: Callable[[str], bool]) -> Message:
        """The panel with the hint at its head, and just a button to take it."""
        message = await self.message(f'Hint: "{advice.move}". {advice.reason}', [], has_file)
        move = await self._chooser(seat).short(advice.move, self._tap("take", seat, ""))
        take = button("Play that", self._tap("take", seat, move), ButtonStyle.success)
        return replace(message, rows=[[take, button("Back", tap("panel", self.sitting.id, seat))]])

    def _menu(self, seat: int) -> Menu | None:
        menu = self.sitting.first_menu(seat)
        return self.sitting.menu(seat, self.so_far) if menu and self.so_far else menu

    def _meanwhile(self, seat: int) -> str:
        return f"For {safe(self.sitting.names[seat])}:" if seat in self.sitting.lent else "Meanwhile:"

    def _standing(self, seat: int | None) -> str:
        if seat is None or self.sitting.row.paused or not (decision := self.sitting.decisions.get(seat)):
            return safe(self.sitting.waiting_for)
        detail = f"{decision.detail} {decision.amendment}".strip()
        return f"**{safe(self.sitting.names[seat])}, {safe(decision.headline)}.** {safe(detail)}"

    def _tap(self, deed: str, seat: int, *details: object) -> Tap:
        return tap(deed, self.sitting.id, seat, self.sitting.decision_id(seat), *details)

    def _chooser(self, seat: int) -> Chooser:
        choosing, picking, paging = (partial(self._tap, deed, seat) for deed in ("play", "pick", "show"))
        return Chooser(self.referee, self.sitting.id, choosing, picking, paging)

    async def _controls(self, seat: int, seats: list[int], menu: Menu) -> list[list[Control]]:
        if self.so_far:
            return await self._chooser(seat).rows(menu, await self._way_back(seat, menu), self.page)
        navigation, extras = await self._navigation(seat, seats), await self._ways_to_plan(seat, seats)
        return await self._chooser(seat).rows(menu, navigation, self.page, extras)

    async def _ways_to_plan(self, seat: int | None, seats: list[int]) -> list[Control]:
        sitting, game = self.sitting, self.sitting.id
        if sitting.status != Status.PLAYING or seat is None or seat not in seats:
            return []
        if seat not in sitting.people:
            return [button("Take my seat back", tap("myseat", game, "keep", seat_word(seat), ""), ButtonStyle.success)]
        if self.may_ask_for_undo:
            return [button("Ask the table to undo it", tap("motion", game, "undo", None), ButtonStyle.success)]
        standing = await Orders(self.referee).of_seats(game, seats)
        timely = (await compute(timely_orders, sitting, seat, standing))[:ORDERS_OFFERED]
        row = [
            button(f"Order: {one.label}", tap("order", game, seat, sitting.stage, WHOLE, one.move)) for one in timely
        ]
        row.append(button("Try moves" if seat in sitting.decisions else "Plan ahead", tap("tryas", game, seat)))
        if standing or isinstance(sitting.game, TakesOrders):
            row.append(button("Orders" + f" ({len(standing)})" * bool(standing), tap("orders", game, seat)))
        return row

    async def _way_back(self, seat: int, menu: Menu) -> list[Control]:
        """To the last question that had more than one answer."""
        words = menu.so_far.split()
        for length in range(len(words) - 1, 0, -1):
            try:
                earlier = await compute(self.sitting.menu, seat, " ".join(words[:length]))
            except Refusal:
                continue
            if earlier and len(earlier.choices) > 1 and earlier.so_far != menu.so_far:
                back = await self._chooser(seat).showing("Back", earlier.so_far)
                return [back, button("Start over", tap("panel", self.sitting.id, seat))]
        return [button("Back", tap("panel", self.sitting.id, seat))]

    async def _navigation(self, seat: int | None, seats: list[int]) -> list[Control]:
        sitting = self.sitting
        row = [button("Refresh", tap("panel", sitting.id, None))]
        if await self.referee.can_undo(sitting, seats):
            row.append(button("Undo", tap("undo", sitting.id, sitting.row.entries)))
        # One button goes round the caller's seats, however many they have.
        playable = seats + sitting.lent if seats else []
        others = await compute(lambda: [own for own in playable if own != seat and sitting.first_menu(own)])
        others.sort(key=lambda own: (own - (seat or 0)) % len(sitting.names))
        if others:
            row.append(button(f"Play as {sitting.names[others[0]]}", tap("panel", sitting.id, others[0])))
        if RENDERERS[sitting.game.name].main_subjects:
            row.append(button("Board", tap("board", sitting.id)))
        if isinstance(sitting.game, HasComputerPlayer) and seat in sitting.decisions:
            row.append(button("Hint", tap("hint", sitting.id, seat)))
        return [*row, button("Rules", tap("rules", sitting.id))]
