"""The map of 1858 and its box of tiles."""

from games.rail.board import BOARD_1858

BOARD = BOARD_1858
