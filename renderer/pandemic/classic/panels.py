"""Pandemic's tracks, cures and decks, in a band under its map."""

from games.pandemic.board import COLOURS
from games.pandemic.classic.board import STATIONS
from games.pandemic.classic.state import State, W
from games.pandemic.position import View
from games.text import counted
from renderer.pandemic.classic import pieces
from renderer.pandemic.classic.backdrop import HEIGHT, WIDTH
from renderer.pandemic.classic.text import out_of_the_game
from renderer.pandemic.panels import RowLayout, disease, outbreaks_and_rate, rule, stamp, words
from renderer.pandemic.pieces import ABROAD, ALARM, FAINT, INK, WATER, WHITE
from renderer.shapes import Box, Piece, Placed, Stroke, Text

BAND = 176
CURES, DECKS, KEY = 430, 850, 1230
FEW_CARDS = 6
DIVIDER: Piece = (Stroke(((0, 12), (0, BAND - 10)), ABROAD, 2),)
QUIET_NIGHT = (Box((0, -19, 340, 19), WATER, 9), Text(170, 0, "One Quiet Night is waiting", 26, WHITE, True))


def _cures(state: State) -> list[Placed]:
    placed = []
    for row, colour in enumerate(COLOURS):
        y = HEIGHT + 30 + 39 * row
        placed += disease(state, colour, colour.title(), CURES, y)
        if colour in state.cured:
            placed.append((stamp("eradicated", INK) if colour in state.eradicated else stamp("cured"), CURES + 116, y))
    return placed


def decks(view: View[W]) -> list[Placed]:
    state, cards = view.state, view.player_cards
    return [
        words(f"Cures: {len(state.cured)} of {len(COLOURS)}", DECKS, HEIGHT + 30, 30),
        words(f"{counted(cards, 'Player card')} left", DECKS, HEIGHT + 86, 30, ALARM if cards <= FEW_CARDS else INK),
        words(f"{counted(state.infection_cards, 'card')} in the Infection deck", DECKS, HEIGHT + 140, 25, FAINT),
    ]


def _key(state: State) -> list[Placed]:
    placed: list[Placed] = []
    if state.player_with("quarantine"):
        placed.append((pieces.quarantine(19), KEY + 20, HEIGHT + 86))
        placed.append(words("Quarantined: no new cubes", KEY + 52, HEIGHT + 86, 25, FAINT))
    return placed


def common_tracks(state: State) -> list[Placed]:
    """Lay out the parts of the band that Legacy has too."""
    return [
        (rule(WIDTH), 0, HEIGHT + BAND - 1),
        *((DIVIDER, x - 30, HEIGHT) for x in (CURES, DECKS, KEY)),
        *outbreaks_and_rate(state, 16, HEIGHT),
        (pieces.STATION, KEY + 20, HEIGHT + 32),
        words(f"Research stations: {len(state.stations)} of {STATIONS}", KEY + 52, HEIGHT + 32, 25, FAINT),
        *([(QUIET_NIGHT, KEY, HEIGHT + 140)] if state.quiet_night else []),
    ]


def tracks(view: View[State]) -> list[Placed]:
    return [*common_tracks(view.state), *_cures(view.state), *decks(view), *_key(view.state)]


def piles(sheet: RowLayout, state: State) -> None:
    """Add rows for the discards and for the cards that are out of the game."""
    sheet.discards(state)
    for name, cards in out_of_the_game(state).items():
        sheet.row(name, sheet.faces(cards))
