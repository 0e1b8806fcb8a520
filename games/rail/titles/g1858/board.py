"""The map of 1858 and its box of tiles."""

from pathlib import Path

from games.rail.board import load_board
from games.rail.hexes import FLAT

BOARD = load_board(Path(__file__).parent, FLAT)
