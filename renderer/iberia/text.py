"""The board in words."""

from games.interface import Names
from games.pandemic.board import COLOURS, FULL_CITY, LAST_OUTBREAK
from games.pandemic.iberia.board import DISEASES, link_name, region_name
from games.pandemic.iberia.cards import BOX, ROLES, card_name
from games.pandemic.iberia.state import State
from games.pandemic.position import View
from games.prose import counted, listed


def _moment(state: State, names: Names) -> str:
    if state.ending:
        return f"{'Won' if state.ending == 'won' else 'Lost'} on turn {state.turn}."
    if not state.turn:
        return "Set-up."
    return f"Turn {state.turn}: {names[state.active]}, {counted(state.actions, 'action')} left."


def _standing(view: View[State]) -> str:
    state = view.state
    return (
        f"Outbreaks {state.outbreaks} of {LAST_OUTBREAK}. Epidemics {state.epidemics} of {state.epidemic_cards}. "
        f"Infection rate {state.infection_rate}. {counted(view.player_cards, 'Player card')} left. "
        f"Researched: {listed(state.researched) or 'none'}."
    )


def alt_text(view: View[State], names: Names) -> str:
    state = view.state
    full = sorted({city for cubes in state.cubes.values() for city in cubes if cubes[city] == FULL_CITY})
    pawns = listed(f"{names[seat]} in {card_name(p.city)}" for seat, p in enumerate(state.players) if p.city)
    return (
        f"Map of Iberia. {_moment(state, names)} {_standing(view)} "
        f"On three cubes: {listed(map(card_name, full), most=12) or 'no city'}. Pawns: {pawns or 'none yet'}."
    )


def board_text(view: View[State], names: Names) -> list[str]:
    state = view.state
    lines = [_moment(state, names), _standing(view)]
    if state.good_season:
        lines.append("A Good Season is waiting for the next infection.")
    lines.append("")
    for seat, player in enumerate(state.players):
        role = ROLES[player.role].name if player.role else "no role yet"
        where = f" in {card_name(player.city)}" if player.city else ""
        lines.append(f"{names[seat]}, {role}{where}: {BOX.hand_summary(player.hand)}.")
    lines.append("")
    for colour in COLOURS:
        worst_first = sorted(state.cubes[colour].items(), key=lambda pair: (-pair[1], pair[0]))
        cubes = ", ".join(f"{card_name(city)} {count}" for city, count in worst_first) or "no cubes"
        hospital = f" Hospital in {card_name(state.hospitals[colour])}." if colour in state.hospitals else ""
        lines.append(f"{DISEASES[colour]} ({colour}, {state.cubes_left(colour)} in supply): {cubes}.{hospital}")
    tokens = (f"{state.tokens[region]} in region {region_name(region)}" for region in sorted(state.tokens, key=int))
    railroads = (link_name(*ends) for ends in sorted(state.railroads))
    lines += [
        "",
        f"Railroads ({state.railroads_left} in supply): {', '.join(railroads) or 'none'}.",
        f"Purification tokens ({state.tokens_left} in supply): {', '.join(tokens) or 'none'}.",
    ]
    if state.prevention:
        lines.append(f"The Nurse protects region {region_name(state.prevention)}.")
    return [
        *lines,
        f"Infection discards: {BOX.hand_summary(state.infection_discards)}.",
        f"Player discards: {BOX.hand_summary(state.player_discards)}.",
    ]
