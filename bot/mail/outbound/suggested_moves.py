"""Moves to suggest in a mail. Each is legal now."""

from bot.referee.core.match import Match
from games.capabilities import HasShortcuts
from games.interface import Choice, seat_word

MOST = 10
DEEPEST = 8
FEW = 4


def suggested_moves(match: Match, seats: list[int]) -> list[str]:
    """Return any shortcuts, then a whole move of each kind or the word that brings its list. Call it in a thread."""
    seat = next((seat for seat in seats if seat in match.people and match.first_menu(seat)), None)
    menu = None if seat is None else match.first_menu(seat)
    if seat is None or not menu:
        return []
    each = max(1, FEW // len(menu.choices))
    found = [move for choice in menu.choices for move in _completed(match, seat, choice, each)]
    shortcuts = match.game.shortcuts(match.view(seat), match.names) if isinstance(match.game, HasShortcuts) else []
    # The last kind of move is often the one that ends a turn.
    chosen = list(dict.fromkeys([*(one.choice.move for one in shortcuts), *found[: MOST - 1], *found[-1:]]))
    return [f"{seat_word(seat)}: {move}" if len(seats) > 1 else move for move in chosen]


def _completed(match: Match, seat: int, choice: Choice, wanted: int, depth: int = 0) -> list[str]:
    """Follow a choice through its menus to at most `wanted` whole moves."""
    menu = match.menu(seat, choice.move)
    if not menu or menu.numbered or depth == DEEPEST:
        return [choice.move]
    if len(menu.choices) == 1 and menu.choices[0].move == f"{choice.move} done":  # only a tap is asked twice
        return [choice.move]
    return [move for one in menu.choices[:wanted] for move in _completed(match, seat, one, 1, depth + 1)]
