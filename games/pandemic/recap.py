"""Summing up a finished Pandemic game: how near the team came to winning, and to each way of losing."""

from collections.abc import Collection
from typing import Any

from games.interface import Names
from games.pandemic.board import COLOURS, LAST_OUTBREAK
from games.pandemic.position import Position
from games.pandemic.state import State
from games.text import counted, listed


def cures(state: State, verb: str, done: Collection[str], names: Names) -> list[str]:
    """Say which diseases were dealt with, as in "Cured", and who held the most cards for each of the others."""
    which = f": {listed(map(state.box.disease, done))}" if done else ""
    hands = [state.box.by_colour(player.hand) for player in state.players]
    nearest = []
    for colour in (colour for colour in COLOURS if colour not in done):
        held = [len(hand.get(colour, ())) for hand in hands]
        if most := max(held):
            nearest.append((most, f"{most} {colour} ({names[held.index(most)]})"))
    lines = [f"{verb} {len(done)} of {len(COLOURS)}{which}."]
    if nearest:
        lines.append(
            f"Most cards in one hand for the rest: {listed(text for _, text in sorted(nearest, reverse=True))}."
        )
    return lines


def margins(position: Position[Any]) -> str:
    """Say how long the game lasted, and what was left of the outbreaks, cubes and cards."""
    state: State = position.state
    scarcest = min(COLOURS, key=state.cubes_left)
    cubes = counted(max(0, state.cubes_left(scarcest)), f"{state.box.disease(scarcest)} cube")
    return (
        f"It ended on turn {state.turn}, after {counted(state.epidemics, 'epidemic')} and {state.outbreaks} of "
        f"{LAST_OUTBREAK} outbreaks, with {counted(len(position.decks.player), 'Player card')} and {cubes} left."
    )
