"""Legacy's objectives, characters and key, under the map."""

from collections.abc import Sequence

from games.interface import Names
from games.pandemic.board import COLOURS
from games.pandemic.classic.cards import card_name
from games.pandemic.legacy import objectives
from games.pandemic.legacy.board import PANIC_NAMES
from games.pandemic.legacy.state import State
from games.pandemic.position import View
from renderer.pandemic.classic import panels
from renderer.pandemic.classic.backdrop import HEIGHT
from renderer.pandemic.classic.panels import CURES, DECKS, KEY
from renderer.pandemic.legacy import pieces
from renderer.pandemic.legacy.map import markers, route_ahead
from renderer.pandemic.map import Pawn
from renderer.pandemic.panels import RowLayout, card, disease, rule, stamp, words
from renderer.pandemic.pieces import ALARM, FAINT, GREEN, INK, WATER, WHITE, emblem
from renderer.shapes import Box, Colour, Piece, Placed, Text
from renderer.typography import readable, shortened, width

LINE = 40


def drawable(text: str) -> str:
    """Make text safe for our fonts, since a story's words may be in any script."""
    return readable(text, "?")


def _disease(state: State, colour: str, y: int) -> list[Placed]:
    """Lay out a disease's row of the tracks. A long name is cut to fit, and the key has it whole."""
    mutations = f" +{level}" if (level := state.mutation(colour)) else ""
    cured, stamp_at = colour in state.cured, 140
    sign, label, supply = disease(state, colour, colour.title() + mutations, CURES, y, brief=cured)
    if name := state.box.disease_names.get(colour):
        room = (136 if cured else 194) - width(mutations, 21, True)
        label, stamp_at = words(shortened(drawable(name), room, 21, True) + mutations, CURES + 36, y, 21), 176
    beaten = stamp("eradicated", INK) if colour in state.eradicated else stamp("cured")
    return [sign, label, supply, (beaten, CURES + stamp_at, y)] if cured else [sign, label, supply]


def tracks(view: View[State]) -> list[Placed]:
    state = view.state
    placed = [*panels.common_tracks(state), words(f"Funding: {state.ledger.funding}", KEY, HEIGHT + 86, 30)]
    placed += panels.decks(view) if state.turn else [words("No cards are dealt yet", DECKS, HEIGHT + 86, 30)]
    for row, colour in enumerate(COLOURS):
        placed += _disease(state, colour, HEIGHT + 30 + 39 * row)
    if state.ledger.mutations and not state.quiet_night:
        placed.append(words("+1 to +4: a disease's mutations", KEY, HEIGHT + 140, 25, FAINT))
    return placed


def _chip(text: str, fill: Colour, ink: Colour = WHITE) -> Piece:
    text = drawable(text)
    return Box((0, -15, width(text, 22, True) + 20, 15), fill, 15), Text(10, 0, text, 22, ink, bold=True, align="l")


def goals(sheet: RowLayout, state: State) -> None:
    y = sheet.bottom + 30
    sheet.placed.append(words(f"Objectives: {objectives.needed(state)} needed", 16, y, 30))
    for word, objective in state.unlocked.objectives.items():
        status = objectives.status(state, word)
        text = drawable(objectives.described(state.unlocked, objective, state.box.disease))
        room = sheet.wide - sheet.indent - 132
        size = next((size for size in (26, 24, 22) if width(text, size, True) <= room), 20)
        sheet.placed += [
            (stamp(status, {"met": GREEN, "failed": ALARM}.get(status, FAINT)), sheet.indent, y),
            words(shortened(text, room, size, True), sheet.indent + 122, y, size),
        ]
        y += LINE
    sheet.bottom = max(y - 14, sheet.bottom + 56)
    if state.turn:  # before the deal, the next row draws its own line
        sheet.placed.append((rule(sheet.wide), 0, sheet.bottom))


def hands(sheet: RowLayout, state: State, names: Names, pawns: Sequence[Pawn]) -> None:
    unlocked, ledger = state.unlocked, state.ledger
    for seat, player in enumerate(state.players):
        events = ((city, event) for city, event in ledger.events.items() if city in player.hand)
        extra = [card(drawable(f"{card_name(city)}: {unlocked.name(event)}"), None) for city, event in events]
        extra += [_chip(unlocked.name(word), GREEN) for word in ledger.upgrades.get(player.role, ())]
        extra += [_chip(unlocked.name(word), ALARM) for word in ledger.scars.get(player.role, ())]
        if cargo := state.carried[seat]:
            extra.append(_chip(f"Carries {unlocked.name(cargo)}", WATER))
        name = " as ".join(filter(None, [names[seat], ledger.names.get(player.role)]))
        role = player.role and drawable(unlocked.name(player.role))
        sheet.hand(state, seat, drawable(name), role, pawns[seat], extra)


def _keyed(piece: Piece, text: str) -> list[tuple[Piece, float]]:
    text = drawable(text)
    return [(piece, 44), ((Text(-18, 0, text, 23, INK, align="l"),), width(text, 23, False) + 22)]


def key(sheet: RowLayout, state: State) -> None:
    """Add a key to the symbols that are on the map."""
    unlocked, ledger = state.unlocked, state.ledger
    entries = [_keyed(pieces.panic(level), PANIC_NAMES[level].title()) for level in sorted(set(ledger.panic.values()))]
    sites = ((ledger.stickers, pieces.STARTING_STATION, "Starting station"), (ledger.ruins, pieces.RUIN, "Destroyed"))
    entries += [_keyed(piece, text) for cities, piece, text in sites if cities]
    when = "next" if state.turn else "first turns"
    ahead = {
        structure.name: f", {when}: {route_ahead(state, word)}"
        for word, structure in unlocked.structures.items()
        if structure.route and not state.ending
    }
    entries += [_keyed(marker.piece, marker.name + ahead.get(marker.name, "")) for marker in markers(state)]
    entries += [_keyed((emblem(colour, 12),), f"{name} ({colour})") for colour, name in state.box.disease_names.items()]
    for rules, piece, text in (
        (state.grounded, (pieces.GROUNDED[0].enlarged(0.45),), "No flights"),
        (unlocked.lanes, pieces.link(True), "Pawns only"),
        (unlocked.flyways, pieces.link(False), "Outbreaks only"),
        (unlocked.closes, pieces.CROSS, "Closed"),
    ):
        if rules:
            entries.append(_keyed(piece, text))
    x, y = 40.0, sheet.bottom + 38
    sheet.placed.append((rule(sheet.wide), 0, y - 31))
    for entry in entries:
        if x + sum(wide for _, wide in entry) > sheet.wide + 20:
            x, y = 40, y + 50
        for piece, wide in entry:
            sheet.placed.append((piece, x, y))
            x += wide
    sheet.bottom = y + 22
