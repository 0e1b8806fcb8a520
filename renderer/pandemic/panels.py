"""Everything round the map: the heading, tracks, hands and discards."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from games.interface import Names
from games.pandemic.board import INFECTION_RATES, LAST_OUTBREAK
from games.pandemic.box import Box as GameBox
from games.pandemic.state import State
from games.text import counted
from renderer.pandemic import pieces
from renderer.pandemic.map import Pawn
from renderer.pandemic.pieces import ABROAD, ALARM, FAINT, GREEN, INK, LAND, WARNING, WHITE
from renderer.shapes import Box, Colour, Piece, Placed, Text, disc
from renderer.typography import shortened, width

FEW_CUBES = 5
TRACK_WIDTH = 352
ROW = 40


def words(text: str, x: float, y: float, size: int = 23, colour: Colour = INK, align: str = "l") -> Placed:
    """Place a line of text."""
    return (Text(0, 0, text, size, colour, bold=colour != FAINT, align=align),), x, y


def title(state: State, names: Names) -> tuple[str, str]:
    if state.ending:
        return ("Won!" if state.ending == "won" else "Lost"), f"on turn {state.turn}"
    if not state.turn:
        return "Set-up", f"{state.epidemic_cards} Epidemic cards"
    doing = "drawing and infecting" if state.steps or state.spread else f"{counted(state.actions, 'action')} left"
    return f"Turn {state.turn}: {shortened(names[state.active], 240, 44, True)}", doing


def heading(large: str, small: str, map_width: int, side: str) -> list[Placed]:
    x = 22 if side == "l" else map_width - 22
    return [words(large, x, 42, 44, align=side), words(small, x, 88, 30, align=side)]


@cache
def _space(text: str, fill: Colour, ink: Colour) -> Piece:
    return disc(19, fill, FAINT, 1.5), Text(0, 0, text, 24, ink, bold=True)


def outbreaks_and_rate(state: State, left: int, top: int) -> list[Placed]:
    placed = [words(f"Outbreaks: {state.outbreaks} of {LAST_OUTBREAK}", left, top + 26, 26)]
    for number in range(1, LAST_OUTBREAK + 1):
        space = _space(str(number), ALARM, WHITE) if number <= state.outbreaks else _space(str(number), WHITE, FAINT)
        placed.append((space, left + 45 * number - 26, top + 64))

    epidemics = f"Epidemics: {state.epidemics} of {state.epidemic_cards}"
    placed.append(words(f"Infection rate: {state.infection_rate}", left, top + 106, 26))
    placed.append(words(epidemics, left + TRACK_WIDTH, top + 107, 22, FAINT, "r"))
    for step, rate in enumerate(INFECTION_RATES):
        space = _space(str(rate), INK, WHITE) if step == state.epidemics else _space(str(rate), WHITE, FAINT)
        placed.append((space, left + 45 * step + 19, top + 144))
    return placed


def disease(state: State, colour: str, name: str, left: int, y: int, brief: bool = False) -> list[Placed]:
    """Lay out a disease's name and supply. A `brief` one leaves room for a stamp."""
    cubes = state.cubes_left(colour)
    supply = words(
        f"{cubes if brief else counted(cubes, 'cube')} left",
        left + TRACK_WIDTH,
        y,
        22,
        ALARM if cubes <= FEW_CUBES else FAINT,
        "r",
    )
    return [((pieces.emblem(colour, 12),), left + 14, y), words(name, left + 36, y), supply]


def stamp(text: str, fill: Colour = GREEN) -> Piece:
    """Draw a coloured status label, such as "cured"."""
    return Box((0, -14, 108, 14), fill, 8), Text(54, 0, text, 21, WHITE, bold=True)


def rule(wide: int) -> Piece:
    """Draw a horizontal dividing line."""
    return (Box((12, -1, wide - 12, 1), ABROAD),)


@lru_cache(maxsize=512)
def card(name: str, colour: str | None) -> Piece:
    """Draw a card as a small labelled tile. An Event has no colour."""
    face = Box((0, -16, width(name, 22, True) + 42, 16), WHITE if colour else WARNING, 7, FAINT, 1.5)
    sign = pieces.emblem(colour, 9, at=(17, 0)) if colour else Text(17, 0, "E", 22, ALARM, bold=True)
    return face, sign, Text(33, 0, name, 22, INK, bold=True, align="l")


class RowLayout:
    """The rows under the map, laid out from the top down."""

    def __init__(self, box: GameBox, wide: int, top: int) -> None:
        self.box, self.wide, self.bottom = box, wide, top
        self.placed: list[Placed] = []
        self.indent = 330
        """Where the cards begin."""

    @property
    def height(self) -> int:
        """The height of the whole picture."""
        return self.bottom + 10

    def faces(self, cards: Iterable[str]) -> list[Piece]:
        return [card(self.box.card_name(name), self.box.colour_of(name)) for name in self.box.tidy(cards)]

    def hand(self, state: State, seat: int, name: str, role: str, pawn: Pawn, extra: Sequence[Piece] = ()) -> None:
        player, y = state.players[seat], self.bottom + 32
        if seat == state.active and state.turn and not state.ending:
            self.placed.append(((Box((0, -28, self.indent - 14, 30), LAND, 10, GREEN, 3),), 6, y))
        if not role:
            role = "No role yet"
        elif player.city:  # on a crowded map, this settles which city a pawn is in
            role += f" in {self.box.card_name(player.city)}"
        self.placed += [
            *pieces.pawn(*pawn, (34, y + 1)),
            words(shortened(name, self.indent - 80, 25, True), 62, y - 11, 25),
            words(role, 62, y + 14, 21, FAINT),
        ]
        self.bottom = self._flow([*self.faces(player.hand), *extra], y) + 28

    def row(self, name: str, faces: Sequence[Piece]) -> None:
        y = self.bottom + 32
        if self.placed:
            self.placed.append((rule(self.wide), 0, y - 25))
        self.placed.append(words(name, 16, y, 25))
        self.bottom = self._flow(faces, y) + 18

    def note(self, name: str, text: str) -> None:
        self.row(name, [(Text(0, 0, text, 25, INK, align="l"),)])

    def discards(self, state: State) -> None:
        self.row("Infection discards", self.faces(state.infection_discards))
        self.row("Player discards", self.faces(state.player_discards))

    def _flow(self, faces: Sequence[Piece], y: int) -> int:
        """Lay out cards, wrapping onto new lines, and return the y of the last line."""
        x: float = self.indent
        for face in faces:
            wide = face[0].bounds[2]
            if x > self.indent and x + wide > self.wide - 10:
                x, y = self.indent, y + ROW
            self.placed.append((face, x, y))
            x += wide + 7
        if not faces:
            self.placed.append(words("none", x, y, 22, FAINT))
        return y
