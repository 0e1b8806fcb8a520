"""What the campaign picture shows: the calendar, the character sheets, the diseases and the cities."""

from dataclasses import dataclass

from games.pandemic.board import COLOURS
from games.pandemic.classic.cards import card_name
from games.pandemic.legacy.board import FALLEN, MONTHS, PANIC_NAMES, RIOTING
from games.pandemic.legacy.campaign import Campaign
from games.pandemic.legacy.story.format import Character


@dataclass(frozen=True)
class CharacterSheet:
    """One character, with the names of its stickers."""

    role: str
    title: str
    name: str
    brief: str
    upgrades: tuple[str, ...]
    scars: tuple[str, ...]
    lost: bool


@dataclass(frozen=True)
class Overview:
    """The subject of the campaign picture. It holds nothing that is sealed."""

    title: str
    standing: str
    calendar: tuple[tuple[str, tuple[bool, ...]], ...]
    """Each month, and whether each of its games was won."""
    month: int
    sheets: tuple[CharacterSheet, ...]
    diseases: tuple[tuple[str, str, int], ...]
    """Each disease's colour, name and number of mutations."""
    troubled: tuple[tuple[str, tuple[str, ...]], ...]
    """The cities that are fallen, collapsing and rioting."""


def overview(campaign: Campaign) -> Overview:
    unlocked, ledger = campaign.unlocked, campaign.standing.ledger
    played, due = dict(enumerate(ledger.calendar())), campaign.next_game
    months = MONTHS[: len(unlocked.objectives_needed)]
    sheets = (
        CharacterSheet(
            role,
            character.name,
            ledger.names.get(role, ""),
            character.brief,
            tuple(map(unlocked.name, ledger.upgrades.get(role, ()))),
            tuple(map(unlocked.name, ledger.scars.get(role, ()))),
            role in ledger.lost,
        )
        for role, character in unlocked.every(Character).items()
    )
    troubled: dict[str, tuple[str, ...]] = {}
    for level in range(FALLEN, RIOTING - 1, -1):
        if cities := [card_name(city) for city, panic in sorted(ledger.panic.items()) if panic == level]:
            troubled[PANIC_NAMES[level]] = (*troubled.get(PANIC_NAMES[level], ()), *cities)
    return Overview(
        unlocked.title,
        f"{due}. Funding {ledger.funding}. Score {ledger.score()}." if due else f"Final score {ledger.score()}.",
        tuple((month, tuple(played.get(at, ()))) for at, month in enumerate(months)),
        ledger.month,
        tuple(sheets),
        tuple((colour, ledger.names.get(colour, ""), ledger.mutations.get(colour, 0)) for colour in COLOURS),
        tuple(troubled.items()),
    )
