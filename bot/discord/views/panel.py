"""The private panel that is enough to play from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from discord import ButtonStyle

from bot.discord.markdown import escape, truncate, with_narration
from bot.discord.message import NO_PICTURE, Message, board_picture, picture_name
from bot.discord.views.menus import WHOLE, Chooser
from bot.discord.views.shortcuts import shortcut_row
from bot.discord.views.widgets import BUTTONS_IN_A_ROW, Control, CustomId, button, custom_id
from bot.records import Status
from bot.referee.core import history
from bot.referee.core.caller import Caller
from bot.referee.core.jobs import compute_briefly
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee
from bot.referee.play.notes import Notes
from bot.referee.play.orders import Orders, timely_orders
from bot.referee.play.shortlists import shortlist_for
from games.capabilities import Advice, HasComputerPlayer, HasShortcuts, HidesNothing
from games.interface import Line, Menu, Subject, seat_word
from games.orders import Plan, TakesOrders
from games.refusals import Refusal
from renderer.registry import RENDERERS

NOTE_SHOWN = 120
ORDERS_OFFERED = 2


@dataclass(frozen=True)
class Panel:
    """One player's private view of a game, with buttons for whatever they can do now."""

    referee: Referee
    match: Match
    caller: Caller
    seat: int | None = None
    """By default, the caller's seat that is awaited."""
    so_far: str = ""
    page: int = 0
    may_ask_for_undo: bool = False
    after_refusal: bool = False
    """The player will probably try again, so their last question stays open."""
    plan: Plan | None = None
    """What is most likely to save their next visit. It is offered in place of the usual orders."""

    async def message(
        self,
        remark: str = "",
        narration: Sequence[Line] | None = None,
        has_file: Callable[[str], bool] = lambda _: False,
    ) -> Message:
        """Return the panel. By default it narrates all since the caller last moved. A picture already shown is kept."""
        match = self.match
        seats = match.seats_of(self.caller)
        own = self.seat if self.seat in seats else next(iter(seats), None)
        seat = self.seat if seats and self.seat in match.lent else own
        if narration is None:
            narration = [] if self.so_far else await history.since_last_move(self.referee.database, match, seats)
        narration = [line for line in narration if not (match.result and line.text == match.result.summary)]
        above = [f"**{escape(remark)}**"] if remark else []
        below = [escape(line) for line in match.game.briefing(match.view(own), match.names)]
        if seats and not self.so_far:
            notes = Notes(self.referee)
            above += [f"**{escape(notice)}**" for notice in await notes.take_notices(match, seats)]
            if note := await notes.latest_note(match, seats):
                below.append(f"Your note: {escape(truncate(note, NOTE_SHOWN))}")
        menu = None if seat is None else await compute_briefly(self._menu, seat)
        shortcuts, close_up = await self._shortcuts(seat, menu)
        subject = (menu and menu.picture) or close_up or match.picture
        picture = None if has_file(picture_name(match, subject)) else await board_picture(match, subject)
        if picture == []:
            below.append(NO_PICTURE)
        below += ["", self._status_line(seat)]
        if seat is None or not menu:
            rows = [(await self._navigation(seat, seats))[:BUTTONS_IN_A_ROW], await self._planning_buttons(seat, seats)]
            return Message(with_narration(above, narration, below), rows, picture)
        best, note = await shortlist_for(match, seat, menu)
        shortcuts += (button(one.label, self._tap("take", seat, one.move), ButtonStyle.primary) for one in best)
        if note:
            below.append(escape(note))
        if menu.so_far:
            below.append(f"Your move, as you would type it: {escape(menu.so_far)} …")
        below.append(
            f"**{escape(menu.question)}**" if seat in match.decisions or self.so_far else self._meanwhile(seat)
        )
        if menu.numbered:
            below[-1] += " Tap a number, or type it with /move."
        if menu.so_far or not self.after_refusal:
            await self.referee.questions.about_move(match, self.caller, seat, menu)
        return Message(
            with_narration(above, narration, below), await self._controls(seat, seats, menu, shortcuts), picture
        )

    async def hint(self, seat: int, advice: Advice, has_file: Callable[[str], bool]) -> Message:
        """Return the panel with the hint at its head, and just a button to take it."""
        message = await self.message(f'Hint: {advice.reason} Tap Play that for "{advice.move}".', [], has_file)
        move = await self._chooser(seat).short(advice.move, self._tap("take", seat, ""))
        take = button("Play that", self._tap("take", seat, move), ButtonStyle.success)
        return replace(message, rows=[[take, button("Back", custom_id("panel", self.match.id, seat))]])

    def _menu(self, seat: int) -> Menu | None:
        if self.so_far and self.match.status == Status.PLAYING and not self.match.paused:
            return self.match.menu(seat, self.so_far)
        menu = self.match.first_menu(seat)
        if menu and len(menu.choices) == 1 and seat in self.match.decisions:  # go straight to the only picker
            picker = self.match.menu(seat, menu.choices[0].move)
            return picker if picker and picker.numbered else menu
        return menu

    async def _shortcuts(self, seat: int | None, menu: Menu | None) -> tuple[list[Control], Subject]:
        if seat is None or not menu or self.so_far or not isinstance(self.match.game, HasShortcuts):
            return [], ""
        return await compute_briefly(shortcut_row, self.match, seat, self._tap)

    def _meanwhile(self, seat: int) -> str:
        return f"For {escape(self.match.names[seat])}:" if seat in self.match.lent else "Meanwhile:"

    def _status_line(self, seat: int | None) -> str:
        if seat is None or self.match.row.paused or not (decision := self.match.decisions.get(seat)):
            return escape(self.match.waiting_for)
        detail = f"{decision.detail} {decision.amendment}".strip()
        return f"**{escape(self.match.names[seat])}, {escape(decision.headline)}.** {escape(detail)}"

    def _tap(self, action: str, seat: int, *details: object) -> CustomId:
        return custom_id(action, self.match.id, seat, self.match.decision_id(seat), *details)

    def _chooser(self, seat: int) -> Chooser:
        choosing, picking, paging = (partial(self._tap, action, seat) for action in ("play", "pick", "show"))
        return Chooser(self.referee, self.match.id, choosing, picking, paging)

    async def _controls(self, seat: int, seats: list[int], menu: Menu, shortcuts: list[Control]) -> list[list[Control]]:
        if self.so_far:
            return await self._chooser(seat).rows(menu, await self._back_buttons(seat, menu), self.page, top=shortcuts)
        navigation, extras = await self._navigation(seat, seats), await self._planning_buttons(seat, seats)
        return await self._chooser(seat).rows(menu, navigation, self.page, extras, shortcuts)

    async def _planning_buttons(self, seat: int | None, seats: list[int]) -> list[Control]:
        match, game = self.match, self.match.id
        has_sandbox = match.status == Status.PLAYING and isinstance(match.game, HidesNothing)
        sandbox = [button("Sandbox", custom_id("run", game, "sandbox", f"game {game}"))] if has_sandbox else []
        if match.status != Status.PLAYING or seat is None or seat not in seats:
            return sandbox
        if seat not in match.people:
            return [
                button("Take my seat back", custom_id("myseat", game, "keep", seat_word(seat), ""), ButtonStyle.success)
            ]
        if self.may_ask_for_undo:
            return [button("Ask the table to undo it", custom_id("motion", game, "undo", None), ButtonStyle.success)]
        standing = await Orders(self.referee).of_seats(game, seats)
        row = []
        if self.plan:
            row = [self._plan_button(seat, self.plan)]
        elif isinstance(match.game, TakesOrders):
            timely = (await compute_briefly(timely_orders, match, seat, standing))[:ORDERS_OFFERED]
            row = [button(f"Order: {one.label}", self._give_order(seat, one.move)) for one in timely]
        row.append(button("Try moves" if seat in match.decisions else "Plan ahead", custom_id("tryas", game, seat)))
        if standing or isinstance(match.game, TakesOrders):
            row.append(button(f"Orders ({len(standing)})" if standing else "Orders", custom_id("orders", game, seat)))
        if (
            match.computers
            and isinstance(match.game, HasComputerPlayer)
            and (plan := match.game.team_plan(match.view()))
        ):
            row.append(button(plan.label, custom_id("aside", game, plan.move)))
        return [*row, *sandbox][:BUTTONS_IN_A_ROW]

    def _give_order(self, seat: int, words: str) -> CustomId:
        return custom_id("order", self.match.id, seat, self.match.stage, WHOLE, words)

    def _plan_button(self, seat: int, plan: Plan) -> Control:
        label, tap = {
            "orders": (f"Order: {plan.label}", self._give_order(seat, plan.words)),
            "queue": (plan.label, custom_id("run", self.match.id, "queue", plan.words)),
            "try": (plan.label, custom_id("tryturn", self.match.id, seat, plan.words)),
        }[plan.command]
        return button(label, tap, ButtonStyle.success)

    async def _back_buttons(self, seat: int, menu: Menu) -> list[Control]:
        """Return buttons that go back to the last question that had more than one answer."""
        words = menu.so_far.split()
        for length in range(len(words) - 1, 0, -1):
            try:
                earlier = await compute_briefly(self.match.menu, seat, " ".join(words[:length]))
            except Refusal:
                continue
            if earlier and len(earlier.choices) > 1 and earlier.so_far != menu.so_far:
                back = await self._chooser(seat).showing("Back", earlier.so_far)
                return [back, button("Start over", custom_id("panel", self.match.id, seat))]
        return [button("Back", custom_id("panel", self.match.id, seat))]

    async def _navigation(self, seat: int | None, seats: list[int]) -> list[Control]:
        match = self.match
        row = [button("Refresh", custom_id("panel", match.id, None))]
        if await self.referee.can_undo(match, seats):
            row.append(button("Undo", custom_id("undo", match.id, match.row.entries)))
        # One button goes round the caller's seats, however many they have.
        playable = [own for own in seats + match.lent if own != seat] if seats else []
        others = [own for own in playable if await compute_briefly(match.first_menu, own)]
        others.sort(key=lambda own: (own - (seat or 0)) % len(match.names))
        if others:
            row.append(button(f"Play as {match.names[others[0]]}", custom_id("panel", match.id, others[0])))
        if RENDERERS[match.game.name].main_subjects and not isinstance(match.game, HasShortcuts):  # they have their own
            row.append(button("Board", custom_id("board", match.id)))
        if isinstance(match.game, HasComputerPlayer) and seat in match.decisions:
            row.append(button("Hint", custom_id("hint", match.id, seat)))
        return [*row, button("Rules", custom_id("rules", match.id))]
