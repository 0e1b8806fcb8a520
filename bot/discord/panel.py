"""The private panel that is enough to play from."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil

from discord import ButtonStyle

from bot.discord import controls
from bot.discord.controls import (
    BUTTONS_IN_A_ROW,
    LONGEST_ID,
    MENU_SIZE,
    ROWS,
    Control,
    Tap,
    button,
    in_rows,
    option,
    tap,
)
from bot.discord.message import NO_PICTURE, Message, board_picture, picture_name
from bot.discord.notices import choice_label
from bot.discord.text import safe, with_account
from bot.referee import history
from bot.referee.referee import Referee
from bot.referee.sitting import NOTHING_PLAYED, Caller, Outdated, Sitting
from games.extras import Advice, HasComputerPlayer
from games.interface import Choice, Line, Menu
from games.refusals import Refusal
from renderer.registry import RENDERERS
from storage import notes

DRAFT = "#"
MOST_LATER_BUTTONS = 10
LONGEST_DETAIL_ON_A_BUTTON = 24
PAGE = MENU_SIZE * (ROWS - 1)


@dataclass(frozen=True)
class Panel:
    referee: Referee
    sitting: Sitting
    caller: Caller
    seat: int | None = None
    """By default, the caller's seat that is awaited."""
    so_far: str = ""
    page: int = 0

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
        menu = None if seat is None else await asyncio.to_thread(self._menu, seat)
        subject = (menu and menu.picture) or sitting.picture
        picture = None if has_file(picture_name(sitting, subject)) else await board_picture(sitting, subject)
        if picture == []:
            below.append(NO_PICTURE)
        below += ["", self._standing(seat)]
        if seat is None or not menu:
            return Message(with_account(above, account, below), [await self._navigation(seat, seats)], picture)
        if menu.so_far:
            below.append(f"So far: {safe(menu.so_far)}")
        below.append(
            f"**{safe(menu.question)}**" if seat in sitting.decisions or self.so_far else self._meanwhile(seat)
        )
        if menu.numbered:
            below[-1] += " Tap a number, or type it with /move."
            menu = _with_numbers(menu)
        await self.referee.showing(sitting, seat, menu)
        return Message(with_account(above, account, below), await self._controls(seat, seats, menu), picture)

    async def hint(self, seat: int, advice: Advice, has_file: Callable[[str], bool]) -> Message:
        """The panel with the hint at its head, and just a button to take it."""
        message = await self.message(f'Hint: "{advice.move}". {advice.reason}', [], has_file)
        move = await self._short(advice.move, LONGEST_ID - len(self._tap("take", seat, "").id))
        take = button("Play that", self._tap("take", seat, move), ButtonStyle.success)
        return replace(message, rows=[[take, button("Back", tap("panel", self.sitting.id, seat))]])

    def _menu(self, seat: int) -> Menu | None:
        menu = self.sitting.first_menu(seat)
        return self.sitting.menu(seat, self.so_far) if menu and self.so_far else menu

    def _meanwhile(self, seat: int) -> str:
        return f"For {safe(self.sitting.names[seat])}:" if seat in self.sitting.lent else "Meanwhile:"

    def _standing(self, seat: int | None) -> str:
        if seat is None or not (decision := self.sitting.decisions.get(seat)):
            return safe(self.sitting.waiting_for)
        return f"**{safe(self.sitting.names[seat])}, {safe(decision.headline)}.** {safe(decision.detail)}"

    def _tap(self, deed: str, seat: int, *details: object) -> Tap:
        return tap(deed, self.sitting.id, seat, self.sitting.decision_id(seat), *details)

    async def _short(self, words: str, room: int) -> str:
        """The words or, if they will not fit in an id, a reference to them."""
        if len(words) <= room:
            return words
        async with self.referee.database.transaction() as session:
            return f"{DRAFT}{await notes.keep_draft(session, self.sitting.id, words)}"

    async def _controls(self, seat: int, seats: list[int], menu: Menu) -> list[list[Control]]:
        room = LONGEST_ID - len(self._tap("play", seat, "").id)
        ends = {choice: choice.move.removeprefix(menu.so_far) for choice in menu.choices}
        start = await self._short(menu.so_far, room - max(map(len, ends.values())))
        moves = {choice: start + end for choice, end in ends.items()}
        navigation = await (self._way_back(seat, menu) if self.so_far else self._navigation(seat, seats))

        def buttons(choices: Iterable[Choice]) -> list[Control]:
            return [self._button(seat, choice, moves[choice]) for choice in choices]

        listed = [choice for choice in moves if not choice.declines]
        navigation[:0] = buttons(choice for choice in moves if choice.declines)
        del navigation[BUTTONS_IN_A_ROW:]
        # What cannot be undone goes last, so that it never turns up under a thumb that is tapping something else.
        harmless = in_rows(buttons(choice for choice in listed if not choice.closes_undo))
        rash = in_rows(buttons(choice for choice in listed if choice.closes_undo))
        few = len(harmless) + len(rash) < ROWS and (
            len(listed) <= MOST_LATER_BUTTONS or not menu.so_far or menu.numbered
        )
        if few and all(len(choice.detail) <= LONGEST_DETAIL_ON_A_BUTTON for choice in listed):
            return [*harmless, navigation, *rash]

        shown = listed[self.page * PAGE : (self.page + 1) * PAGE] or listed[:PAGE]
        rows = []
        for at in range(0, len(shown), MENU_SIZE):
            part = shown[at : at + MENU_SIZE]
            hint = menu.question if len(listed) <= MENU_SIZE else f"{part[0].label} … {part[-1].label}"
            options = [option(choice_label(choice), moves[choice], choice.detail) for choice in part]
            rows.append([controls.menu(hint, self._tap("pick", seat, at), options)])
        if len(listed) > PAGE:
            page = (self.page + 1) % ceil(len(listed) / PAGE)
            navigation.append(await self._showing("More choices", seat, self.so_far, page))
        return [*rows, navigation]

    def _button(self, seat: int, choice: Choice, move: str) -> Control:
        style = ButtonStyle.success if choice.declines else ButtonStyle.primary
        label = choice_label(choice, with_detail=True)
        return button(label, self._tap("play", seat, move), ButtonStyle.danger if choice.closes_undo else style)

    async def _showing(self, label: str, seat: int, so_far: str, page: int = 0) -> Control:
        words = await self._short(so_far, LONGEST_ID - len(self._tap("show", seat, page, "").id))
        return button(label, self._tap("show", seat, page, words))

    async def _way_back(self, seat: int, menu: Menu) -> list[Control]:
        """To the last question that had more than one answer."""
        words = menu.so_far.split()
        for length in range(len(words) - 1, 0, -1):
            try:
                earlier = await asyncio.to_thread(self.sitting.menu, seat, " ".join(words[:length]))
            except Refusal:
                continue
            if earlier and len(earlier.choices) > 1 and earlier.so_far != menu.so_far:
                back = await self._showing("Back", seat, earlier.so_far)
                return [back, button("Start over", tap("panel", self.sitting.id, seat))]
        return [button("Back", tap("panel", self.sitting.id, seat))]

    async def _navigation(self, seat: int | None, seats: list[int]) -> list[Control]:
        sitting = self.sitting
        row = [button("Refresh", tap("panel", sitting.id, None))]
        if await self.referee.can_undo(sitting, seats):
            row.append(button("Undo", tap("undo", sitting.id, sitting.row.entries)))
        # One button goes round the caller's seats, however many they have.
        playable = seats + sitting.lent if seats else []
        others = await asyncio.to_thread(lambda: [own for own in playable if own != seat and sitting.first_menu(own)])
        others.sort(key=lambda own: (own - (seat or 0)) % len(sitting.names))
        if others:
            row.append(button(f"Play as {sitting.names[others[0]]}", tap("panel", sitting.id, others[0])))
        if RENDERERS[sitting.game.name].main_subjects:
            row.append(button("Board", tap("board", sitting.id)))
        if isinstance(sitting.game, HasComputerPlayer) and seat in sitting.decisions:
            row.append(button("Hint", tap("hint", sitting.id, seat)))
        return [*row, button("Rules", tap("rules", sitting.id))]


def _with_numbers(menu: Menu) -> Menu:
    """On buttons, the picture gives the details."""
    brief = len(menu.choices) <= BUTTONS_IN_A_ROW * (ROWS - 1)
    choices = (
        replace(choice, label=f"{number} · {choice.label}", detail="" if brief else choice.detail)
        for number, choice in enumerate(menu.choices, 1)
    )
    return replace(menu, choices=tuple(choices))


async def expanded(referee: Referee, game: int, words: str) -> str:
    """A button's move, with any stored draft put back."""
    if not words.startswith(DRAFT):
        return words
    number, _, rest = words.removeprefix(DRAFT).partition(" ")
    async with referee.database.reading() as session:
        start = await notes.draft(session, game, int(number))
    if start is None:
        raise Outdated(NOTHING_PLAYED)
    return f"{start} {rest}".strip()
