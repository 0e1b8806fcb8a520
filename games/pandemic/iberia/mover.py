"""A player of Iberia in the middle of saying a move."""

from games.pandemic import mover
from games.pandemic.iberia.state import State

Mover = mover.Mover[State]
