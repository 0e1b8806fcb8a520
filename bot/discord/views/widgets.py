"""Buttons and menus. Each says all that it means in its id, so it still works after a restart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import discord
from discord import ButtonStyle, SelectOption, ui

from bot.discord.markdown import truncate

PREFIX = "t1"  # messages outlive releases, so a new form of id needs a new prefix
LONGEST_ID = 100
ROWS = 5
BUTTONS_IN_A_ROW = 5
MENU_SIZE = 25

Control = ui.Button[ui.View] | ui.Select[ui.View] | ui.RoleSelect[ui.View] | ui.ChannelSelect[ui.View]


@dataclass(frozen=True)
class CustomId:
    """A button's or menu's id. `routing.on_button` declares what each action does."""

    action: str
    game: int = 0
    details: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return "|".join((PREFIX, self.action, str(self.game), *self.details))

    @staticmethod
    def read(custom_id: str) -> "CustomId | None":
        match custom_id.split("|"):
            case [prefix, action, game, *details] if prefix == PREFIX and game.isdecimal():
                return CustomId(action, int(game), tuple(details))
        return None


def custom_id(action: str, game: int = 0, *details: object) -> CustomId:
    return CustomId(action, game, tuple("" if detail is None else str(detail) for detail in details))


def button(label: str, action: CustomId, style: ButtonStyle = ButtonStyle.secondary) -> Control:
    return ui.Button(label=truncate(label, 80), custom_id=action.id, style=style)


def option(label: str, value: str, description: str = "", chosen: bool = False) -> SelectOption:
    return SelectOption(
        label=truncate(label, 100), value=value, description=truncate(description, 100) or None, default=chosen
    )


def menu(placeholder: str, action: CustomId, options: Sequence[SelectOption]) -> Control:
    return ui.Select(custom_id=action.id, placeholder=truncate(placeholder, 150), options=list(options))


def in_rows(buttons: Sequence[Control]) -> list[list[Control]]:
    return [list(buttons[at : at + BUTTONS_IN_A_ROW]) for at in range(0, len(buttons), BUTTONS_IN_A_ROW)]


def layout(rows: Iterable[Sequence[Control]]) -> discord.ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(row for row in rows if row):
        for control in row:
            control.row = number
            view.add_item(control)
    # Taps come through on_interaction. Stopping the view keeps discord.py from holding it in memory for ever.
    view.stop()
    return view
