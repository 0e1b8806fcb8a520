"""Everything round the map: tracks, supplies, hands and discards."""

from collections.abc import Sequence
from functools import cache

from games.pandemic.board import COLOURS, INFECTION_RATES, LAST_OUTBREAK
from games.pandemic.iberia.board import DISEASES
from games.pandemic.iberia.cards import ROLES, card_name, colour_of, tidy
from games.pandemic.iberia.state import State
from games.pandemic.position import View
from games.prose import counted
from renderer.iberia import pieces
from renderer.iberia.backdrop import HEIGHT, TRACKS, WIDTH
from renderer.iberia.pieces import ABROAD, ALARM, FAINT, GREEN, INK, LAND, WARNING, WHITE
from renderer.lettering import shortened, width
from renderer.painting import Placed
from renderer.shapes import Box, Colour, Piece, Stroke, Text, disc

FEW_CUBES = 5
CARDS_LEFT_EDGE = 330
ROW = 40


def _words(text: str, x: float, y: float, size: int = 23, colour: Colour = INK, align: str = "l") -> Placed:
    return (Text(0, 0, text, size, colour, bold=colour != FAINT, align=align),), x, y


def heading(state: State, names: Sequence[str]) -> list[Placed]:
    if state.ending:
        title, under = ("Won!" if state.ending == "won" else "Lost"), f"on turn {state.turn}"
    elif state.turn:
        doing = "drawing and infecting" if state.steps or state.spread else f"{counted(state.actions, 'action')} left"
        title, under = f"Turn {state.turn}: {shortened(names[state.active], 240, 44, True)}", doing
    else:
        title, under = "Set-up", f"{state.epidemic_cards} Epidemic cards"
    return [_words(title, WIDTH - 22, 42, 44, align="r"), _words(under, WIDTH - 22, 88, 30, align="r")]


def _space(text: str, fill: Colour, ink: Colour) -> Piece:
    return disc(19, fill, FAINT, 1.5), Text(0, 0, text, 24, ink, bold=True)


def tracks(view: View[State]) -> list[Placed]:
    state = view.state
    left, top, right = TRACKS[0] + 16, TRACKS[1], TRACKS[2] - 16
    placed = [_words(f"Outbreaks: {state.outbreaks} of {LAST_OUTBREAK}", left, top + 26, 26)]
    for number in range(1, LAST_OUTBREAK + 1):
        space = _space(str(number), ALARM, WHITE) if number <= state.outbreaks else _space(str(number), WHITE, FAINT)
        placed.append((space, left + 45 * number - 26, top + 64))

    placed.append(_words(f"Infection rate: {state.infection_rate}", left, top + 106, 26))
    placed.append(_words(f"Epidemics: {state.epidemics} of {state.epidemic_cards}", right, top + 107, 22, FAINT, "r"))
    for step, rate in enumerate(INFECTION_RATES):
        space = _space(str(rate), INK, WHITE) if step == state.epidemics else _space(str(rate), WHITE, FAINT)
        placed.append((space, left + 45 * step + 19, top + 144))

    for row, colour in enumerate(COLOURS):
        y, cubes = top + 192 + 36 * row, state.cubes_left(colour)
        placed += [((pieces.emblem(colour, 12),), left + 14, y), _words(DISEASES[colour], left + 36, y)]
        placed.append(_words(counted(cubes, "cube"), right, y, 23, ALARM if cubes <= FEW_CUBES else FAINT, "r"))
        if colour in state.researched:
            done = (Box((0, -14, 108, 14), GREEN, 8), Text(54, 0, "researched", 21, WHITE, bold=True))
            placed.append((done, left + 158, y))

    supply = f"{counted(state.railroads_left, 'railroad')} and {counted(state.tokens_left, 'token')} left"
    placed.append(_words(supply, left, top + 348, 23, FAINT))
    placed.append(_words(f"{counted(view.player_cards, 'Player card')} left", left, top + 386, 26))
    if state.good_season:
        placed.append((pieces.tag("Good Season"), right - 56, top + 386))
    return placed


def _card_width(card: str) -> int:
    return width(card_name(card), 22, True) + 42


@cache
def _card(card: str) -> Piece:
    colour = colour_of(card)
    face = Box((0, -16, _card_width(card), 16), WHITE if colour else WARNING, 7, FAINT, 1.5)
    sign = pieces.emblem(colour, 9, at=(17, 0)) if colour else Text(17, 0, "E", 22, ALARM, bold=True)
    return face, sign, Text(33, 0, card_name(card), 22, INK, bold=True, align="l")


def _cards(cards: Sequence[str], y: int) -> tuple[list[Placed], int]:
    """Rows of cards, and the height of the last."""
    placed: list[Placed] = []
    x = CARDS_LEFT_EDGE
    for card in cards:
        if x + _card_width(card) > WIDTH - 10:
            x, y = CARDS_LEFT_EDGE, y + ROW
        placed.append((_card(card), x, y))
        x += _card_width(card) + 7
    return placed or [_words("none", x, y, 22, FAINT)], y


def hands_and_discards(view: View[State], names: Sequence[str], initials: Sequence[str]) -> tuple[list[Placed], int]:
    """What lies below the map, and the height of the whole picture."""
    state = view.state
    placed: list[Placed] = []
    y = HEIGHT + 32
    for seat, player in enumerate(state.players):
        cards, last_row = _cards(tidy(player.hand), y)
        if seat == state.active and state.turn and not state.ending:
            placed.append(((Box((0, -28, CARDS_LEFT_EDGE - 14, 30), LAND, 10, GREEN, 3),), 6, y))
        role = ROLES[player.role].name if player.role else "No role yet"
        if player.city:  # on a crowded map, this settles which city a pawn is in
            role = f"{player.role.title()} in {card_name(player.city)}"
        placed += [
            (pieces.pawn(player.role, initials[seat]), 34, y + 1),
            _words(shortened(names[seat], CARDS_LEFT_EDGE - 80, 25, True), 62, y - 11, 25),
            _words(role, 62, y + 14, 21, FAINT),
            *cards,
        ]
        y = last_row + 60
    y -= 8
    for title, pile in (("Infection discards", state.infection_discards), ("Player discards", state.player_discards)):
        cards, last_row = _cards(tidy(pile), y + 8)
        placed += [((Stroke(((0, 0), (WIDTH - 24, 0)), ABROAD, 2),), 12, y - 17), _words(title, 16, y + 8, 25), *cards]
        y = last_row + 42
    return placed, y - 14
