"""The odds as a layer on a map: which cities earn a badge, and what is said of the rest."""

from collections.abc import Sequence

from games.pandemic.outlook import CityOdds, Outlook
from games.pandemic.state import State
from games.prose import counted, listed
from renderer.lettering import width
from renderer.pandemic.map import Badge
from renderer.pandemic.panels import Sheet, card
from renderer.pandemic.pieces import ALARM, INK, WHITE
from renderer.shapes import Box, Polygon, Text, corners

MOST_LIKELY, MOST_DANGEROUS = 16, 10
SLIGHT = 0.01
LIKELY = 0.25
ROUNDING = 1e-9


def percent(chance: float) -> str:
    """Only what is certain reads 100%, and only what is impossible 0%."""
    whole = round(chance * 100)
    if whole == 0 and chance > ROUNDING:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 - ROUNDING else f"{whole}%"


def _likeliest(cities: Sequence[CityOdds]) -> list[CityOdds]:
    """Cities that read alike are shown or left out together, so that none seems safer than its equal."""
    cut = percent(cities[MOST_LIKELY].infected) if len(cities) > MOST_LIKELY else None
    return [odds for odds in cities[:MOST_LIKELY] if odds.infected >= SLIGHT and percent(odds.infected) != cut]


def _outbreak(odds: CityOdds) -> str:
    return percent(odds.outbreak) + (f", a chain of {odds.chain}" if odds.chain > 1 else "")


def _badge(odds: CityOdds, dangerous: bool) -> Badge:
    chance = percent(odds.infected)
    fill, ink = (INK, WHITE) if odds.infected >= LIKELY else (WHITE, INK)
    half = width(chance, 30, True) // 2 + 7
    if not dangerous:
        return Badge((Box((-half, -17, half, 17), fill, 8, INK), Text(0, 0, chance, 30, ink, True)), 2 * half, 34)
    # The chance is not said twice, as it would be for most cities on three cubes.
    burst = percent(odds.outbreak)
    burst = f"×{odds.chain}" if burst == chance else f"{burst} ×{odds.chain}"
    letters = width(burst, 24, True)
    half = max(half + 2, letters // 2 + 18)
    piece = (
        Box((-half, -32, half, 32), ALARM, 9, WHITE, 1.5),
        Box((4 - half, -28, half - 4, 3), fill, 6),
        Text(0, -12, chance, 30, ink, True),
        Polygon(corners(16, 11, 5, at=(-letters / 2 - 1, 17)), WHITE),
        Text(12, 17, burst, 24, WHITE, True),
    )
    return Badge(piece, 2 * half, 64)


class Layer:
    def __init__(self, state: State, outlook: Outlook) -> None:
        self.box, self.outlook = state.box, outlook
        cities = sorted(outlook.cities, key=lambda odds: -odds.infected)
        bursting = sorted((odds for odds in cities if odds.outbreak), key=lambda odds: -odds.outbreak * odds.chain)
        self.dangerous = [odds for odds in bursting if odds.outbreak * odds.chain >= SLIGHT][:MOST_DANGEROUS]
        likely = _likeliest(cities)
        self.shown = [odds for odds in cities if odds in likely or odds in self.dangerous]
        self.left_out = [odds for odds in cities if odds not in self.shown]
        self.lesser_dangers = [odds for odds in bursting if odds not in self.dangerous]

    def title(self) -> tuple[str, str]:
        return f"Epidemic: {percent(self.outlook.epidemic)}", f"{counted(self.outlook.turns_left, 'turn')} left"

    def badges(self) -> dict[str, Badge]:
        """The large ones first, as they are the hardest to fit."""
        return {odds.city: _badge(odds, odds in self.dangerous) for odds in (*self.dangerous, *self.shown)}

    def explain(self, sheet: Sheet) -> None:
        name, colour = self.box.card_name, self.box.colour_of
        faces = [card(f"{name(odds.city)} {_outbreak(odds)}", colour(odds.city)) for odds in self.dangerous]
        sheet.row("Could break out", faces)
        sheet.note("Percentages", "The chance that a city's Infection card is turned before the next player acts.")
        if self.dangerous:
            sheet.note("Red badges", "It could break out: the chance, if that is lower, and × the outbreaks in all.")
        if omissions := self._omissions():
            sheet.note("Not shown", " ".join(omissions))

    def lines(self, most: int | None = None) -> list[str]:
        name = self.box.card_name
        likely = listed((f"{name(odds.city)} {percent(odds.infected)}" for odds in self.shown), most=most)
        dangers = listed((f"{name(odds.city)} ({_outbreak(odds)})" for odds in self.dangerous), most=most)
        return [
            f"Epidemic on the next draw: {percent(self.outlook.epidemic)}. {self.title()[1]}.",
            *[f"Could break out: {dangers}."] * bool(dangers),
            *[f"Chance of infection: {likely}."] * bool(likely),
            *(f"Not shown: {omission}" for omission in self._omissions()),
            *["No city can be infected this turn."] * (not self.outlook.cities),
        ]

    def _omissions(self) -> list[str]:
        groups = (
            ("be infected", [odds.infected for odds in self.left_out]),
            ("break out", [odds.outbreak for odds in self.lesser_dangers]),
        )
        return [
            f"{len(chances)} {'city' if len(chances) == 1 else 'cities'} that could {fate}, at {_up_to(max(chances))}."
            for fate, chances in groups
            if chances
        ]


def _up_to(chance: float) -> str:
    return "under 1%" if percent(chance) == "<1%" else f"up to {percent(chance)}"
