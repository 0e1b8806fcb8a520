"""Playing on regardless of the game's warnings."""


def insisted(sitting, seat, move):
    """The move, or the words that play it anyway if it would be held back."""
    warning = sitting.warning(seat, move)
    return warning.menu.choices[0].move if warning else move
