"""What every Pandemic board shows, in words."""

from games.interface import Names
from games.pandemic.board import FULL_CITY, LAST_OUTBREAK
from games.pandemic.position import View
from games.pandemic.state import S, State
from games.text import counted, listed


def turn_line(state: State, names: Names) -> str:
    if state.ending:
        return f"{'Won' if state.ending == 'won' else 'Lost'} on turn {state.turn}."
    if not state.turn:
        return "Set-up."
    return f"Turn {state.turn}: {names[state.active]}, {counted(state.actions, 'action')} left."


def counters(view: View[S]) -> str:
    state = view.state
    return (
        f"Outbreaks {state.outbreaks} of {LAST_OUTBREAK}. Epidemics {state.epidemics} of {state.epidemic_cards}. "
        f"Infection rate {state.infection_rate}. {counted(view.player_cards, 'Player card')} left."
    )


def at_a_glance(state: State, names: Names) -> str:
    name = state.box.card_name
    full = sorted({city for cubes in state.cubes.values() for city in cubes if cubes[city] == FULL_CITY})
    pawns = listed(f"{names[seat]} in {name(p.city)}" for seat, p in enumerate(state.players) if p.city)
    return f"On three cubes: {listed(map(name, full), most=12) or 'no city'}. Pawns: {pawns or 'none yet'}."


def player(state: State, seat: int, names: Names) -> str:
    box, who = state.box, state.players[seat]
    role = box.roles[who.role].name if who.role else "no role yet"
    where = f" in {box.card_name(who.city)}" if who.city else ""
    return f"{names[seat]}, {role}{where}: {box.hand_summary(who.hand)}."


def cubes(state: State, colour: str) -> str:
    worst_first = sorted(state.cubes[colour].items(), key=lambda pair: (-pair[1], pair[0]))
    return ", ".join(f"{state.box.card_name(city)} {count}" for city, count in worst_first) or "no cubes"


def discards(state: State) -> list[str]:
    return [
        f"Infection discards: {state.box.hand_summary(state.infection_discards)}.",
        f"Player discards: {state.box.hand_summary(state.player_discards)}.",
    ]
