"""The row of buttons for likely moves, at the top of the panel."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.discord.views.menus import choice_label
from bot.discord.views.widgets import Control, CustomId, button, custom_id
from bot.referee.core.match import Match
from games.capabilities import HasShortcuts
from games.interface import Subject


def shortcut_row(
    match: Match, seat: int, tap: Callable[[str, int, str], CustomId], whole_map: CustomId | None = None
) -> tuple[list[Control], Subject]:
    """Return the buttons and their close-up, or nothing. `tap` makes an id from an action, the seat and a move."""
    game = match.game
    if not isinstance(game, HasShortcuts) or not (shortcuts := game.shortcuts(match.view(seat), match.names)):
        return [], ""
    row = [
        button(
            choice_label(choice, with_detail=True),
            tap("take" if whole else "play", seat, choice.move),
            ButtonStyle.primary,
        )
        for choice, whole in shortcuts
    ]
    return [*row, button("Whole map", whole_map or custom_id("board", match.id))], game.close_up
