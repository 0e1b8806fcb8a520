"""Iberia's tracks and supplies, in the corner of its map."""

from games.pandemic.board import COLOURS
from games.pandemic.iberia.board import DISEASES
from games.pandemic.iberia.state import State
from games.pandemic.position import View
from games.text import counted
from renderer.pandemic.iberia.backdrop import TRACKS
from renderer.pandemic.panels import TRACK_WIDTH, disease, outbreaks_and_rate, stamp, words
from renderer.pandemic.pieces import FAINT, tag
from renderer.shapes import Placed


def tracks(view: View[State]) -> list[Placed]:
    state = view.state
    left, top = TRACKS[0] + 16, TRACKS[1]
    placed = outbreaks_and_rate(state, left, top)
    for row, colour in enumerate(COLOURS):
        y = top + 192 + 36 * row
        placed += disease(state, colour, DISEASES[colour], left, y, brief=colour in state.researched)
        if colour in state.researched:
            placed.append((stamp("researched"), left + 158, y))

    supply = f"{counted(state.railroads_left, 'railroad')} and {counted(state.tokens_left, 'token')} left"
    placed.append(words(supply, left, top + 348, 23, FAINT))
    placed.append(words(f"{counted(view.player_cards, 'Player card')} left", left, top + 386, 26))
    if state.good_season:
        placed.append((tag("Good Season"), left + TRACK_WIDTH - 56, top + 386))
    return placed
