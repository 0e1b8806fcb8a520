"""A game's menu as buttons or select menus, for a move, an order or a try."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil

from discord import ButtonStyle

from bot.discord.views import widgets
from bot.discord.views.widgets import (
    BUTTONS_IN_A_ROW,
    LONGEST_ID,
    MENU_SIZE,
    ROWS,
    Control,
    CustomId,
    button,
    in_rows,
    option,
)
from bot.referee.core.match import NOTHING_PLAYED, Outdated
from bot.referee.core.referee import Referee
from games.interface import Choice, Menu
from storage import menus

DRAFT = "#"
WHOLE = "whole"
"""In place of a page: do not ask about any optional words."""
MOST_LATER_BUTTONS = 10
LONGEST_DETAIL_ON_A_BUTTON = 24
PAGE = MENU_SIZE * (ROWS - 1)


def choice_label(choice: Choice, with_detail: bool = False) -> str:
    detail = f" · {choice.detail}" if with_detail and choice.detail else ""
    return f"{choice.label}{detail} (no undo)" if choice.closes_undo else choice.label + detail


@dataclass(frozen=True)
class Chooser:
    """Lays out a game's menu. Its callables make the ids, which differ for a move, an order and a try."""

    referee: Referee
    game: int
    choosing: Callable[[str], CustomId]
    """For a button with these words."""
    picking: Callable[[int], CustomId]
    """For the select menu that starts at this choice."""
    paging: Callable[[int, str], CustomId]

    async def short(self, words: str, beside: CustomId, spare: int = 0) -> str:
        return await shortened(self.referee, self.game, words, beside, spare)

    async def showing(self, label: str, so_far: str, page: int = 0) -> Control:
        """Return a button that shows a page of a menu, and never plays a move."""
        return button(label, self.paging(page, await self.short(so_far, self.paging(page, ""))))

    async def whole_moves(self, choices: Iterable[Choice]) -> list[Control]:
        """Return a button for each of some complete moves, such as a shortlist."""
        return [self._button(one, await self.short(one.move, self.choosing(""))) for one in choices]

    async def rows(
        self,
        menu: Menu,
        navigation: list[Control],
        page: int = 0,
        extras: Iterable[Control] = (),
        top: Sequence[Control] = (),
    ) -> list[list[Control]]:
        """Return the choices as buttons if they fit, or else as select menus.

        `top` goes above them and `extras` below, each if there is room.
        """
        if menu.numbered:
            menu = _with_numbers(menu)
        ends = {choice: choice.move.removeprefix(menu.so_far) for choice in menu.choices}
        start = await self.short(menu.so_far, self.choosing(""), max(map(len, ends.values())))
        moves = {choice: start + end for choice, end in ends.items()}

        def buttons(choices: Iterable[Choice]) -> list[Control]:
            return [self._button(choice, moves[choice]) for choice in choices]

        listed = [choice for choice in moves if not choice.declines]
        navigation = [*buttons(choice for choice in moves if choice.declines), *navigation][:BUTTONS_IN_A_ROW]
        # What cannot be undone goes last, so that it never turns up under a thumb that is tapping something else.
        above = in_rows(buttons(choice for choice in listed if not choice.closes_undo))
        final = in_rows(buttons(choice for choice in listed if choice.closes_undo))
        few = len(above) + len(final) < ROWS and (len(listed) <= MOST_LATER_BUTTONS or not menu.so_far or menu.numbered)
        if top and menu.numbered:  # the numbers lose nothing in a select menu, so they make room
            few = len(above) + len(final) + 1 < ROWS
        fit = all(len(self.choosing(moves[choice]).id) <= LONGEST_ID for choice in listed)
        if not (few and fit and all(len(choice.detail) <= LONGEST_DETAIL_ON_A_BUTTON for choice in listed)):
            shown, above, final = listed[page * PAGE : (page + 1) * PAGE] or listed[:PAGE], [], []
            for at in range(0, len(shown), MENU_SIZE):
                part = shown[at : at + MENU_SIZE]
                span = f"{part[0].label} … {part[-1].label}"
                if menu.ranked:
                    span = f"{'More' if at or page else 'Likeliest'}: {', '.join(one.label for one in part[:3])} …"
                hint = menu.question if len(listed) <= MENU_SIZE else span
                options = [option(choice_label(choice), moves[choice], choice.detail) for choice in part]
                above.append([widgets.menu(hint, self.picking(at), options)])
            if len(listed) > PAGE:
                more = await self.showing("More choices", menu.so_far, (page + 1) % ceil(len(listed) / PAGE))
                navigation = [*navigation[: BUTTONS_IN_A_ROW - 1], more]
        if top and len(above) + len(final) + 1 < ROWS:
            above.insert(0, list(top))
        if len(above) + len(final) + 1 < ROWS:
            return [*above, navigation, list(extras), *final]
        if top and final:
            final[0] = [*list(extras)[: BUTTONS_IN_A_ROW - len(final[0])], *final[0]]
        return [*above, navigation, *final]

    def _button(self, choice: Choice, move: str) -> Control:
        """Return a choice's button. All look alike, so that none seems recommended, unless one cannot be undone."""
        style = ButtonStyle.danger if choice.closes_undo else ButtonStyle.primary
        return button(choice_label(choice, with_detail=True), self.choosing(move), style)


def _with_numbers(menu: Menu) -> Menu:
    """Number the choices. If they will be buttons, drop the details, which the picture gives."""
    brief = len(menu.choices) <= BUTTONS_IN_A_ROW * (ROWS - 1)
    choices = (
        replace(choice, label=f"{number} · {choice.label}", detail="" if brief else choice.detail)
        for number, choice in enumerate(menu.choices, 1)
    )
    return replace(menu, choices=tuple(choices))


async def shortened(referee: Referee, game: int, words: str, beside: CustomId, spare: int = 0) -> str:
    """Return the words or, if they will not fit in that id with room to `spare`, a reference to a stored draft."""
    if len(words) <= LONGEST_ID - len(beside.id) - spare and not words.startswith(DRAFT):
        return words
    async with referee.database.transaction() as session:
        return f"{DRAFT}{await menus.save_draft(session, game, words)}"


async def expanded(referee: Referee, game: int, words: str) -> str:
    """Return a button's words, with any stored draft put back."""
    if not words.startswith(DRAFT):
        return words
    number, _, rest = words.removeprefix(DRAFT).partition(" ")
    async with referee.database.reading() as session:
        start = await menus.draft(session, game, int(number))
    if start is None:
        raise Outdated(NOTHING_PLAYED)
    return f"{start} {rest}".strip()
