"""The permanent changes that games make to a campaign."""

from dataclasses import dataclass, field
from typing import Annotated, Self

from games.pandemic.classic.board import HOME
from games.pandemic.legacy.board import FALLEN, FIRST_FUNDING, FUNDING_STEP, MOST_FUNDING, RIOTING, SUPPRESSED
from games.pandemic.legacy.story.format import City, Colour, Effect, Name
from games.pandemic.legacy.story.schema import Within
from games.pandemic.state import shallow_copy

WON_AT_ONCE, WON_ON_RETRY, LOST_CHARACTER = 10, 5, 5
PANIC_PENALTIES = (0, 0, 1, 1, 2, 3)


@dataclass
class PermanentChanges:
    """A campaign's results, panic, scars and stickers, all public. Its field names are stored as JSON keys."""

    results: list[bool] = field(default_factory=list)
    """Whether each game was won."""
    funding: Annotated[int, Within(0, MOST_FUNDING)] = FIRST_FUNDING
    panic: dict[City, Annotated[int, Within(1, FALLEN)]] = field(default_factory=dict)
    stickers: list[City] = field(default_factory=lambda: [HOME])
    """The cities with a starting station."""
    ruins: list[City] = field(default_factory=list)
    """The cities whose starting station was destroyed."""
    structures: dict[str, tuple[City, ...]] = field(default_factory=dict)
    """The cities with each of the story's lasting structures."""
    names: dict[str, Name] = field(default_factory=dict)
    """The group's names for characters, by role, and for diseases, by colour."""
    scars: dict[str, tuple[str, ...]] = field(default_factory=dict)
    upgrades: dict[str, tuple[str, ...]] = field(default_factory=dict)
    lost: list[str] = field(default_factory=list)
    used_upgrades: list[str] = field(default_factory=list)
    """Every character upgrade's sticker that has left the sheet, covered and lost ones included."""
    events: dict[City, str] = field(default_factory=dict)
    mutations: dict[Colour, Annotated[int, Within(1, SUPPRESSED)]] = field(default_factory=dict)
    team: list[str] = field(default_factory=list)
    """The character that each seat began the latest game with. Between games, a newcomer has none."""

    def copy(self) -> Self:
        return shallow_copy(self)

    def calendar(self) -> list[list[bool]]:
        """Return the results by month. The last entry is the month to be played, and may be empty."""
        months: list[list[bool]] = [[]]
        for won in self.results:
            months[-1].append(won)
            if won or len(months[-1]) == 2:
                months.append([])
        return months

    @property
    def month(self) -> int:
        """The month to be played, counting January as 0."""
        return len(self.calendar()) - 1

    def record(self, won: bool) -> None:
        self.results.append(won)
        self.fund(-FUNDING_STEP if won else FUNDING_STEP)

    def fund(self, change: int) -> None:
        self.funding = max(0, min(MOST_FUNDING, self.funding + change))

    def change_panic(self, city: str, change: int) -> None:
        """Change a city's panic. A riot destroys its starting station."""
        level = max(0, min(FALLEN, self.panic.pop(city, 0) + change))
        if level:
            self.panic[city] = level
        if level >= RIOTING and city in self.stickers:
            self.stickers.remove(city)
            self.ruins.append(city)

    def cities_of(self, effect: Effect) -> list[str]:
        """Return the cities that an effect names or, if it names none, every city with panic."""
        return list(effect.cities or sorted(self.panic))

    def apply_lasting(self, effect: Effect) -> None:
        """Apply the part of an effect that outlasts the game."""
        match effect.do:
            case "panic" | "calm":
                for city in self.cities_of(effect):
                    self.change_panic(city, effect.count if effect.do == "panic" else -effect.count)
            case "funding":
                self.fund(effect.count)
            case "heal":
                self.scars = {role: scars[: -effect.count] for role, scars in self.scars.items()}

    def score(self) -> int:
        won = sum(WON_AT_ONCE if games[0] else WON_ON_RETRY for games in self.calendar() if any(games))
        return won - sum(PANIC_PENALTIES[level] for level in self.panic.values()) - LOST_CHARACTER * len(self.lost)
