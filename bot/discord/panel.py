"""The private panel that is enough to play from."""

from collections.abc import Sequence
from dataclasses import dataclass

from discord import ButtonStyle

from bot.discord import controls
from bot.discord.controls import LONGEST_ID, MENU_SIZE, ROWS, Control, Tap, button, in_rows, option, tap
from bot.discord.message import NO_PICTURE, Message, board_picture
from bot.discord.notices import choice_label
from bot.discord.text import safe, with_account
from bot.referee import history
from bot.referee.referee import Referee
from bot.referee.sitting import Caller, Outdated, Sitting
from games.interface import Choice, Line, Menu
from storage import notes

DRAFT = "#"
MOST_FIRST_BUTTONS = 20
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
        self, remark: str = "", account: Sequence[Line] | None = None, keep_picture: bool = False
    ) -> Message:
        """By default the account is of all since the caller last moved."""
        sitting = self.sitting
        seats = sitting.seats_of(self.caller)
        seat = self.seat if self.seat in seats else next(iter(seats), None)
        if account is None:
            account = [] if self.so_far else await history.since_last_move(self.referee.database, sitting, seats)
        above = [f"**{safe(remark)}**"] if remark else []
        below = [safe(line) for line in sitting.game.briefing(sitting.view(seat), sitting.names)]
        picture = None if keep_picture else await board_picture(sitting)
        if picture == []:
            below.append(NO_PICTURE)
        below += ["", self._standing(seat)]
        rows: list[list[Control]] = []
        menu = sitting.menu(seat, self.so_far) if seat is not None and sitting.may_act(seat) else None
        if seat is not None and menu:
            if menu.so_far:
                below.append(f"So far: {safe(menu.so_far)}")
            below.append(f"**{safe(menu.question)}**" if seat in sitting.decisions or self.so_far else "Meanwhile:")
            rows = await self._choices(seat, menu)
        rows.append(await self._navigation(seat, seats, menu))
        return Message(with_account(above, account, below), rows, picture)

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

    async def _choices(self, seat: int, menu: Menu) -> list[list[Control]]:
        choices = menu.choices
        room = LONGEST_ID - len(self._tap("play", seat, "").id)
        ends = {choice: choice.move.removeprefix(menu.so_far) for choice in choices}
        start = await self._short(menu.so_far, room - max(map(len, ends.values())))
        few = len(choices) <= (MOST_LATER_BUTTONS if menu.so_far else MOST_FIRST_BUTTONS)
        if few and all(len(choice.detail) <= LONGEST_DETAIL_ON_A_BUTTON for choice in choices):
            return in_rows([self._button(seat, choice, start + ends[choice]) for choice in choices])

        shown = choices[self.page * PAGE : (self.page + 1) * PAGE] or choices[:PAGE]
        rows = []
        for at in range(0, len(shown), MENU_SIZE):
            part = shown[at : at + MENU_SIZE]
            hint = menu.question if len(choices) <= MENU_SIZE else f"{part[0].label} … {part[-1].label}"
            options = [option(choice_label(choice), start + ends[choice], choice.detail) for choice in part]
            rows.append([controls.menu(hint, self._tap("pick", seat, at), options)])
        return rows

    def _button(self, seat: int, choice: Choice, move: str) -> Control:
        label = choice_label(choice) + (f" · {choice.detail}" if choice.detail else "")
        style = ButtonStyle.danger if choice.closes_undo else ButtonStyle.primary
        return button(label, self._tap("play", seat, move), style)

    async def _navigation(self, seat: int | None, seats: list[int], menu: Menu | None) -> list[Control]:
        sitting = self.sitting
        row = []
        if seat is not None and menu and len(menu.choices) > PAGE:
            page = (self.page + 1) % -(-len(menu.choices) // PAGE)
            words = await self._short(self.so_far, LONGEST_ID - len(self._tap("more", seat, page, "").id))
            row.append(button("More choices", self._tap("more", seat, page, words)))
        if self.so_far:
            return [*row, button("Back", tap("panel", sitting.id, seat))]
        if await self.referee.can_undo(sitting, seats):
            row.append(button("Undo", tap("undo", sitting.id, sitting.row.entries)))
        row.append(button("Refresh", tap("panel", sitting.id, None)))
        # One button goes round the caller's seats, however many they have.
        others = [own for own in seats if own != seat and sitting.may_act(own)]
        others.sort(key=lambda own: (own - (seat or 0)) % len(sitting.names))
        if others:
            row.append(button(f"Play as {sitting.names[others[0]]}", tap("panel", sitting.id, others[0])))
        return [*row, button("Rules", tap("rules", sitting.id))]


async def expanded(referee: Referee, game: int, words: str) -> str:
    """A button's move, with any stored draft put back."""
    if not words.startswith(DRAFT):
        return words
    number, _, rest = words.removeprefix(DRAFT).partition(" ")
    async with referee.database.reading() as session:
        start = await notes.draft(session, game, int(number))
    if start is None:
        raise Outdated("That button is from an earlier moment, so nothing was played.")
    return f"{start} {rest}".strip()
