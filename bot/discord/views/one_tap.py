"""The turn message's rows of moves, for a game that works out its own."""

from bot.discord.views.menus import choice_label
from bot.discord.views.widgets import ROWS, Control, button, custom_id, in_rows
from bot.referee.core.jobs import compute_briefly
from bot.referee.core.match import Match
from games.capabilities import NEXT_MOVE, HasOneTapMoves

MOST_ROWS = ROWS - 2
"""The table's own buttons take one row, and a reminder's another."""


async def move_rows(match: Match, game: HasOneTapMoves) -> list[list[Control]]:
    """Return the awaited seats' moves as buttons. They are grey, so that none looks like advice."""
    buttons = []
    for seat in match.decisions:
        for choice in await compute_briefly(game.turn_buttons, match.view(seat), match.names):
            action = "line" if NEXT_MOVE in choice.move else "play"
            tap = custom_id(action, match.id, None, match.decision_id(seat), choice.move)
            buttons.append(button(choice_label(choice, with_detail=True), tap))
    return in_rows(buttons)[:MOST_ROWS]
