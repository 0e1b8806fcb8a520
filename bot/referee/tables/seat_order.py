"""The order in which a lobby's players sit, as its host types it."""

import re
from dataclasses import replace

from bot.referee.core.match import Match
from games.interface import seat_word
from games.options import Option
from games.refusals import Refusal
from games.text import listed
from games.vocabulary import Vocabulary, plain_words
from storage.games import GameRow

SEAT_ORDER = Option(
    "order",
    "Seat order",
    {"random": "shuffled at the start", "listed": "as the lobby lists the players"},
    {"listed": ("joined", "chosen", "fixed", "as listed"), "random": ("shuffled",)},
)


def arranged(match: Match, order: str) -> GameRow:
    """Return the row seated by `order`: a kind of order, or names. Players left out follow those named."""
    row = match.row
    seats = {seat_word(number): seat for number, seat in enumerate(row.seats)}
    kinds = {kind: (kind, *SEAT_ORDER.aliases[kind]) for kind in SEAT_ORDER.values}
    known = Vocabulary("player or order", {word: (seat.name,) for word, seat in seats.items()} | kinds)
    named: list[str] = []
    for part in re.split(r"[,;]", order[:500]):
        typed = plain_words(part)
        while typed:
            found, length = known.match(typed)
            if len(found) != 1:
                raise known.ambiguous(typed[:length], found) if found else known.unknown(typed, list(known))
            named.append(found[0])
            del typed[:length]
    if len(named) == 1 and named[0] in kinds:
        return replace(row, options={**row.options, SEAT_ORDER.key: named[0]})
    if not named or len(set(named) & set(seats)) < len(named):
        raise Refusal(f'Give the order as "random", or name each player once: {listed(match.names)}.')
    first = [seats.pop(word) for word in named]
    return replace(row, seats=(*first, *seats.values()), options={**row.options, SEAT_ORDER.key: "listed"})
