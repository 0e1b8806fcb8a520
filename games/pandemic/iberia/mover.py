"""The `Mover` type for Iberia's state."""

from games.pandemic import mover
from games.pandemic.iberia.state import State

Mover = mover.Mover[State]
