"""Writing autocomplete labels, and reading them back.

After a paste or a change of channel, Discord sends a suggestion's label in place of its value. So every label must be
accepted as input, with the same meaning.
"""

from contextlib import suppress

from bot.discord.markdown import length, truncate
from bot.discord.mentions import mentions_as_seats
from bot.referee.core.match import Match
from bot.referee.play.typed_moves import without_notes
from games.interface import seat_word
from games.refusals import Refusal

LONGEST = 100
SHORTEST_NOTE = 10


def fitted(label: str, value: str) -> str:
    """Return the label within Discord's limit. Only a note after the value is ever cut, and it stays closed."""
    if length(label) <= LONGEST:
        return label
    if label.startswith(f"{value} ‹") and length(value) + SHORTEST_NOTE < LONGEST:
        return f"{truncate(label, LONGEST - 1)}›"
    return value


def typed_line(match: Match, text: str) -> str:
    """Return typed moves or orders without any suggestion's note, and with seats in place of mentions."""
    return mentions_as_seats(match, without_notes(text))


def seat_label(match: Match, seat: int, awaited: bool) -> str:
    """Return the player's name, with the seat's word if the name alone would not find that seat."""
    name = match.names[seat]
    label = f"{name} ({seat_word(seat)})"
    with suppress(Refusal):
        if match.seat_called(name) == seat:
            label = name
    return f"{label} (awaited)" if awaited else label


def seat_named(match: Match, text: str) -> int:
    """Return the seat that a label, name, mention or seat word stands for. A label works even if it is out of date."""
    for awaited in (False, True):
        for seat in range(len(match.names)):
            if text.strip() == seat_label(match, seat, awaited):
                return seat
    return match.seat_called(mentions_as_seats(match, text))
