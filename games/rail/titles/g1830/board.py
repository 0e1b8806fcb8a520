"""The map of 1830 and its box of tiles."""

from pathlib import Path

from games.rail.board import load_board
from games.rail.hexes import POINTY

BOARD = load_board(Path(__file__).parent, POINTY)
