"""The steps of a turn that differ from Pandemic's."""

from games.pandemic import turn
from games.pandemic.classic import turn as classic
from games.pandemic.legacy.base_play import BasePlay


def _begin_turn(play: BasePlay) -> None:
    classic.STEPS["begin turn"](play)
    state = play.state
    traits = state.traits(state.active)
    state.actions = max(1, state.actions + traits.actions) + state.head_start[state.active]
    state.head_start[state.active], state.used = 0, []
    state.looked = min(traits.looks_ahead, len(play.decks.infection))
    play.revealed |= bool(state.looked)
    for word, structure in state.unlocked.structures.items():
        if "heals" in structure.powers:
            play.remove_cubes(state.cities_with(word), structure.name)
        if "infects" in structure.powers:
            play.infect(state.cities_with(word), structure.name)


def _intensify(play: BasePlay) -> None:
    state = play.state
    play.intensify()
    for colour in state.unlocked.festers:
        play.add_cubes(
            [(city, colour) for city, cubes in sorted(state.cubes[colour].items()) if cubes == 1], "Festering"
        )


STEPS: turn.Steps = {**classic.STEPS, "begin turn": _begin_turn, "intensify": _intensify}
