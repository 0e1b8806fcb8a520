"""Legacy's map in words."""

from games.interface import Names
from games.pandemic.classic.cards import card_name
from games.pandemic.legacy import chronicle, objectives
from games.pandemic.legacy.state import State
from games.text import listed
from renderer.pandemic.classic import text
from renderer.pandemic.legacy.map import markers, route_ahead


def details(state: State, names: Names) -> list[str]:
    unlocked, ledger = state.unlocked, state.ledger
    lines = [*objectives.summary(state), *text.details(state, names), "", f"Funding: {ledger.funding}."]
    for seat, player in enumerate(state.players):
        if player.role:
            carrying = f"; carries {unlocked.name(cargo)}" if (cargo := state.carried[seat]) else ""
            lines.append(f"{names[seat]} is the {chronicle.character(unlocked, ledger, player.role)}{carrying}.")
    lines += [*chronicle.diseases(ledger), *chronicle.permanent_marks(unlocked, ledger)]
    lines += [f"{marker.name}: {listed(map(card_name, marker.cities)) or 'none'}." for marker in markers(state)]
    for word, structure in unlocked.structures.items():
        if structure.route and not state.ending:
            lines.append(f"{structure.name}, in the coming turns: {route_ahead(state, word)}.")
    if state.grounded:
        lines.append(f"No flights: {listed(map(card_name, sorted(state.grounded)))}.")
    kinds = ("Links for pawns only", "Links for outbreaks only", "Closed links")
    for name, links in zip(kinds, (unlocked.lanes, unlocked.flyways, unlocked.closes), strict=True):
        if links:
            lines.append(f"{name}: {', '.join('–'.join(map(card_name, link)) for link in links)}.")
    return lines
