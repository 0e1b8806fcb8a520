"""Playing on regardless of the game's warnings."""


def insisted(match, seat, move):
    """The move, or the words that play it anyway if it would be held back."""
    warning = match.warning(seat, move)
    return warning.menu.choices[0].move if warning else move
