"""Iberia's board in words."""

from games.interface import Names
from games.pandemic.board import COLOURS
from games.pandemic.iberia.board import DISEASES, link_name, region_name
from games.pandemic.iberia.cards import card_name
from games.pandemic.iberia.state import State
from games.text import listed
from renderer.pandemic import text


def challenges(state: State) -> list[str]:
    historical = f"Historical Diseases ({', '.join(DISEASES[colour] for colour in state.historical)})"
    return [
        name for name, in_play in (("Influx of Patients", state.patients), (historical, state.historical)) if in_play
    ]


def details(state: State, names: Names) -> list[str]:
    lines = [f"Challenges: {listed(in_play)}."] if (in_play := challenges(state)) else []
    if state.good_season:
        lines.append("A Good Season applies to the next infection.")
    lines += ["", *(text.player(state, seat, names) for seat in state.seats), ""]
    for colour in COLOURS:
        cubes = text.cubes(state, colour)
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
    return [*lines, *text.discards(state)]
