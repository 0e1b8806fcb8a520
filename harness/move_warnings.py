"""Playing on regardless of the game's warnings."""

from bot.referee.core.match import Match


def insisted(match: Match, seat: int, move: str) -> str:
    """Return the move, or the words that play it anyway if a warning would hold it back."""
    warning = match.warning(seat, move)
    return warning.menu.choices[0].move if warning else move
