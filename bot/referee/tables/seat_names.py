"""What seats are called."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.tables.look_alikes import BLANKS, look_alike, require_no_posing, unnumbered
from games.text import one_line
from games.vocabulary import squashed
from storage.games import Seat
from storage.mailboxes import MAIL

LONGEST_NAME = 32


def seat_name(wanted: str, taken: Sequence[str]) -> str:
    """Return a name that is one line, not too long, and unlike the others even when typed carelessly."""
    name = one_line(unicodedata.normalize("NFC", wanted[:200].translate(BLANKS)))[:LONGEST_NAME].strip() or "Player"
    used = {squashed(other) or other for other in taken}
    candidates = [name, *(f"{name[: LONGEST_NAME - 2]} {number}" for number in range(2, len(taken) + 2))]
    return next(candidate for candidate in candidates if (squashed(candidate) or candidate) not in used)


def name_at_table(match: Match, caller: Caller, chosen: str = "", replacing: int | None = None) -> str:
    """Return the name of a seat that the caller takes. A `chosen` one is refused if it poses as somebody else.

    People can really share a name, so the caller's own is numbered instead. By mail, even that is their choice.
    """
    seats = [seat for at, seat in enumerate(match.seats) if at != replacing]
    name, taken = seat_name(chosen or caller.name, []), [seat.name for seat in seats]
    if not match.table.server:  # at the terminal, one person names every seat
        return seat_name(name, taken)
    others = [seat.name for seat in seats if caller.account not in seat.accounts]
    if chosen and not look_alike(unnumbered(name), [caller.name]):
        require_no_posing(name, others)
    elif caller.account.startswith(MAIL):
        require_no_posing(name, [])
    while look_alike(numbered := seat_name(name, taken), others):
        taken.append(numbered)
    return numbered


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
