"""The world map in words."""

from games.interface import Names
from games.pandemic.board import COLOURS
from games.pandemic.classic.board import STATIONS
from games.pandemic.classic.cards import card_name
from games.pandemic.classic.state import State
from games.text import counted, listed
from renderer.pandemic import text
from renderer.pandemic.classic.map import quarantined


def out_of_the_game(state: State) -> dict[str, list[str]]:
    piles = {"Infection cards removed": state.resilient, "Events out of the game": state.spent_events}
    return {name: cards for name, cards in piles.items() if cards}


def details(state: State, names: Names) -> list[str]:
    lines = ["One Quiet Night will skip the next infection.", ""] if state.quiet_night else [""]
    for seat, player in enumerate(state.players):
        stored = f" Stored: {card_name(state.stored)}." if state.stored and player.role == "planner" else ""
        lines.append(text.player(state, seat, names) + stored)
    lines.append("")
    for colour in COLOURS:
        cure = "eradicated, " if colour in state.eradicated else "cured, " if colour in state.cured else ""
        name = f"{state.box.disease(colour)}, {colour}" if colour in state.box.disease_names else colour.title()
        lines.append(f"{name} ({cure}{state.cubes_left(colour)} in supply): {text.cubes(state, colour)}.")
    stations = ", ".join(map(card_name, sorted(state.stations)))
    lines += ["", f"Research stations ({len(state.stations)} of {STATIONS}): {stations}."]
    if cities := quarantined(state):
        lines.append(f"The Quarantine Specialist protects {listed(map(card_name, cities))}.")
    lines += [f"Infection deck: {counted(state.infection_cards, 'card')}.", *text.discards(state)]
    return lines + [f"{name}: {state.box.hand_summary(cards)}." for name, cards in out_of_the_game(state).items()]
