"""What seats are called."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace

from games.text import one_line
from games.vocabulary import squashed
from storage.games import Seat

LONGEST_NAME = 32


def seat_name(wanted: str, taken: Sequence[str]) -> str:
    """Return a name that is one line, not too long, and unlike the others even when typed carelessly."""
    name = one_line(unicodedata.normalize("NFC", wanted[:200]))[:LONGEST_NAME].strip() or "Player"
    used = {squashed(other) or other for other in taken}
    candidates = [name, *(f"{name[: LONGEST_NAME - 2]} {number}" for number in range(2, len(taken) + 2))]
    return next(candidate for candidate in candidates if (squashed(candidate) or candidate) not in used)


def named_after_players(seats: Sequence[Seat], names: Mapping[int, str]) -> tuple[Seat, ...]:
    """Give an imported game's seats the names of the people in them.

    Somebody with several seats gets the file's name after their own, as in "Ana (Player 3)".
    """
    renamed: list[Seat] = []
    for seat in seats:
        name = names.get(seat.person or 0, seat.name)
        if sum(other.person == seat.person for other in seats) > 1 and squashed(name) != squashed(seat.name):
            from_file = f" ({seat.name[: LONGEST_NAME // 2].strip()})"
            name = name[: LONGEST_NAME - len(from_file)].strip() + from_file
        renamed.append(replace(seat, name=seat_name(name, [one.name for one in renamed])))
    return tuple(renamed)
