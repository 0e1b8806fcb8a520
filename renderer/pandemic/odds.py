"""Shows the odds on a map: which cities get a badge, and the text about the rest."""

from collections.abc import Sequence

from games.pandemic.odds import text
from games.pandemic.odds.outlook import CityOdds, Outlook
from games.pandemic.state import State
from games.text import counted, listed
from renderer.pandemic.map import Badge
from renderer.pandemic.panels import RowLayout, card
from renderer.pandemic.pieces import ALARM, INK, PURPLE, WHITE
from renderer.shapes import Box, Polygon, Text, corners
from renderer.typography import width

SLIGHT, NOTABLE, LIKELY = 0.01, 0.095, 0.245
"""What reads as 1%, 10% and 25%."""
UNCROWDED, MOST_DANGEROUS = 16, 10


def percent(chance: float) -> str:
    """Return the figure that the odds' text gives, short enough for a badge."""
    return text.percent(chance).replace("under ", "<").replace("over ", ">")


def _likeliest(cities: Sequence[CityOdds]) -> list[CityOdds]:
    """Choose the cities to badge: every notable chance, and smaller ones while there is room.

    Cities that read alike are shown or left out together, so that none seems safer than its equal.
    """
    cut = percent(cities[UNCROWDED].infected) if len(cities) > UNCROWDED else None
    roomy = [odds for odds in cities[:UNCROWDED] if odds.infected >= SLIGHT and percent(odds.infected) != cut]
    return [odds for odds in cities if odds.infected >= NOTABLE or odds in roomy]


def _badge(odds: CityOdds, dangerous: bool) -> Badge:
    chance = percent(odds.infected)
    fill, ink = (PURPLE, WHITE) if odds.infected >= LIKELY else (WHITE, INK)
    half = width(chance, 30, True) // 2 + 7
    if not dangerous:
        return Badge((Box((-half, -17, half, 17), fill, 8, INK), Text(0, 0, chance, 30, ink, True)), 2 * half, 34)
    outbreak = f"{percent(odds.outbreak)} ×{odds.chain}" if odds.chain > 1 else percent(odds.outbreak)
    letters = width(outbreak, 24, True)
    half = max(half + 2, letters // 2 + 18)
    piece = (
        Box((-half, -32, half, 32), ALARM, 9, WHITE, 1.5),
        Box((4 - half, -28, half - 4, 3), fill, 6),
        Text(0, -12, chance, 30, ink, True),
        Polygon(corners(16, 11, 5, at=(-letters / 2 - 1, 17)), WHITE),
        Text(12, 17, outbreak, 24, WHITE, True),
    )
    return Badge(piece, 2 * half, 64)


class Layer:
    """The badges, heading and key that show an outlook on a map, and the same in words."""

    def __init__(self, state: State, outlook: Outlook) -> None:
        self.box, self.outlook = state.box, outlook
        cities = sorted(outlook.cities, key=lambda odds: -odds.infected)
        at_risk = sorted((odds for odds in cities if odds.outbreak), key=lambda odds: (-odds.outbreak, -odds.chain))
        self.dangerous = [odds for odds in at_risk if odds.outbreak >= SLIGHT][:MOST_DANGEROUS]
        likely = _likeliest(cities)
        self.shown = [odds for odds in cities if odds in likely or odds in self.dangerous]
        self.left_out = [odds for odds in cities if odds.infected and odds not in self.shown]
        self.lesser_dangers = [odds for odds in at_risk if odds not in self.dangerous]

    def title(self) -> tuple[str, str]:
        return f"Defeat: {self._percent(self.outlook.defeat)}", f"Outbreak: {self._percent(self.outlook.outbreak)}"

    def badges(self) -> dict[str, Badge]:
        """Return each city's badge, the large ones first, as they are the hardest to fit."""
        return {odds.city: _badge(odds, odds in self.dangerous) for odds in (*self.dangerous, *self.shown)}

    def explain(self, sheet: RowLayout) -> None:
        name, colour = self.box.card_name, self.box.colour_of
        faces = [card(f"{name(odds.city)} {self._outbreak(odds)}", colour(odds.city)) for odds in self.dangerous]
        sheet.note("Next draw", self._draw())
        if faces or not self.outlook.outbreak:
            sheet.row("Could break out", faces)
        chance = "The chance" if self.outlook.exact else "The estimated chance"
        sheet.note("Percentages", f"{chance} that a city's Infection card is turned before the next player acts.")
        if self.dangerous:
            sheet.note("Red badges", f"{chance} of an outbreak there. ×3: it could start a chain of up to 3.")
        if omissions := self._omissions():
            sheet.note("Not shown", omissions)

    def lines(self, most: int | None = None) -> list[str]:
        name = self.box.card_name
        infected = (odds for odds in self.shown if odds.infected)
        likely = listed((f"{name(odds.city)} {self._percent(odds.infected)}" for odds in infected), most=most)
        dangers = listed((f"{name(odds.city)} ({self._outbreak(odds)})" for odds in self.dangerous), most=most)
        lines = [*text.headlines(self.outlook), self._draw()]
        if dangers:
            lines.append(f"Could break out: {dangers}.")
        if likely:
            lines.append(f"Chance of infection: {likely}.")
        if omissions := self._omissions():
            lines.append(f"Not shown: {omissions}")
        if not self.outlook.cities:
            lines.append("No city can be infected this turn.")
        return lines

    def _percent(self, chance: float) -> str:
        return text.percent(chance, self.outlook.exact)

    def _draw(self) -> str:
        turns = counted(self.outlook.turns_left, "turn")
        return f"Chance of an epidemic: {text.percent(self.outlook.epidemic)}. {turns} left."

    def _outbreak(self, odds: CityOdds) -> str:
        chance = self._percent(odds.outbreak)
        return f"{chance}, chain of up to {odds.chain}" if odds.chain > 1 else chance

    def _omissions(self) -> str:
        groups = (
            ("be infected", [odds.infected for odds in self.left_out]),
            ("break out", [odds.outbreak for odds in self.lesser_dangers]),
        )
        return " ".join(
            f"{len(chances)} {'city' if len(chances) == 1 else 'cities'} that could {fate}, "
            f"at {max(*chances, SLIGHT):.0%} or less."
            for fate, chances in groups
            if chances
        )
