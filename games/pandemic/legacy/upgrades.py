"""The two upgrades at the end of a game: which are allowed, the default choice, and applying them."""

from collections.abc import Iterator, Sequence

from games.pandemic.board import COLOURS
from games.pandemic.classic.board import CITIES, STATIONS
from games.pandemic.classic.cards import card_name
from games.pandemic.legacy.board import MUTATIONS, SUPPRESSED
from games.pandemic.legacy.permanent_changes import PermanentChanges
from games.pandemic.legacy.state import State
from games.pandemic.legacy.story.format import Character, Event, Traits, Upgrade
from games.pandemic.legacy.unlocked import CIVILIANS

Words = tuple[str, ...]
"""An upgrade, or the start of one: ("character", "medic", "pilot")."""

UPGRADES = 2
KINDS = {
    "mutation": ("Positive mutation", "disease"),
    "station": ("Starting station", "research station", "starting research station"),
    "character": ("Character upgrade",),
    "event": ("Unfunded event",),
}


class StickerSheet:
    """The upgrades that are available, given the final board and any that were taken first."""

    def __init__(self, state: State, taken: Sequence[Words]) -> None:
        self.state, self.unlocked = state, state.unlocked
        self.ledger = state.ledger.copy()
        for upgrade in taken:
            apply_upgrade(self.ledger, upgrade)

    def next_words(self, so_far: Words) -> list[str] | None:
        """Return the candidates for an upgrade's next word, allowed or not, or None if it is complete."""
        unlocked = self.unlocked
        match so_far:
            case ():
                return list(KINDS)
            case ("mutation",):
                return list(COLOURS)
            case ("station",) | ("event", _):
                return list(CITIES)
            case ("event",):
                return [word for word, event in unlocked.every(Event).items() if event.stickers]
            case ("character",):
                return [role for role in unlocked.box.roles if role not in CIVILIANS]
            case ("character", _):
                return list(unlocked.every(Upgrade))
            case ("character", role, _):
                held = list(self.ledger.upgrades.get(role, ()))
                return held if len(held) >= unlocked.lookup(Character, role).slots else None
        return None

    def objection(self, words: Words) -> str | None:
        """Say why the last of these words is not allowed, or return None."""
        ledger, unlocked, box, name = self.ledger, self.unlocked, self.state.box, self.unlocked.name
        match words:
            case ("mutation", colour) if colour not in self.state.eradicated:
                return f"Only a disease that was eradicated in this game can mutate, and {box.disease(colour)} was not."
            case ("mutation", colour) if ledger.mutations.get(colour) == SUPPRESSED:
                return f"{box.the_disease(colour)} has all {SUPPRESSED} mutations."
            case ("station",) if len(ledger.stickers) >= STATIONS:
                return f"There are {STATIONS} starting stations already."
            case ("station", city) if city not in self.state.stations:
                return f"A starting station goes where a research station stands now, and {card_name(city)} has none."
            case ("station", city) if city in ledger.stickers or city in ledger.ruins:
                return f"{card_name(city)} has already been made a starting station once."
            case ("event", event) if (
                list(ledger.events.values()).count(event) >= unlocked.lookup(Event, event).stickers
            ):
                return f"No {name(event)} sticker is left."
            case ("event", _, city) if city in ledger.events:
                return f"The {card_name(city)} card has a sticker already."
            case ("character", role) if role in ledger.lost:
                return f"The {name(role)} is lost."
            case ("character", role) if role not in ledger.team:
                return f"Only a character who was in this game can be upgraded, and the {name(role)} was not."
            case ("character", role, upgrade) if upgrade in ledger.upgrades.get(role, ()):
                return f"The {name(role)} has that upgrade already."
            case ("character", _, word) if ledger.used_upgrades.count(word) >= unlocked.lookup(Upgrade, word).stickers:
                return f"No {name(word)} sticker is left."
        return None

    def allowed(self, so_far: Words = ()) -> Iterator[Words]:
        """Yield every allowed upgrade that begins with these words."""
        if (words := self.next_words(so_far)) is None:
            yield so_far
        for word in words or ():
            if not self.objection((*so_far, word)):
                yield from self.allowed((*so_far, word))

    def worth(self, upgrade: Words) -> float:
        """Score an upgrade, to choose the default."""
        ledger = self.ledger
        match upgrade:
            case ("mutation", _):
                return 10
            case ("station", city):
                served = CITIES[city].colour in {CITIES[other].colour for other in ledger.stickers}
                return (3 if served else 9) - ledger.panic.get(city, 0) + len(self.unlocked.box.linked[city]) / 10
            case ("character", role, sticker):
                weak = (Traits(looks_ahead=2), Traits(free_station=True))  # the teammate makes little use of these
                useful = self.unlocked.lookup(Upgrade, sticker).traits not in weak
                return (7 if useful else 3.5) - len(ledger.scars.get(role, ()))
            case ("event", event, city):
                crowd = sum(CITIES[other].colour == CITIES[city].colour for other in ledger.events)
                return (2 if self.unlocked.lookup(Event, event).does.startswith("cards for") else 4) - crowd / 10
        return 0

    def wording(self, upgrade: Words) -> str:
        name = self.unlocked.name
        match upgrade:
            case ("mutation", colour):
                level = self.ledger.mutations.get(colour, 0) + 1
                return f"mutation {level} for {self.state.box.disease(colour)} ({MUTATIONS[level]})"
            case ("station", city):
                return f"a starting station in {card_name(city)}"
            case ("event", event, city):
                return f"{name(event)} on the {card_name(city)} card"
        _, role, sticker, *covered = upgrade
        return f"{name(sticker)} for the {name(role)}" + "".join(f", covering {name(old)}" for old in covered)


def apply_upgrade(ledger: PermanentChanges, upgrade: Words) -> None:
    match upgrade:
        case ("mutation", colour):
            ledger.mutations[colour] = ledger.mutations.get(colour, 0) + 1
        case ("station", city):
            ledger.stickers.append(city)
        case ("event", event, city):
            ledger.events[city] = event
        case ("character", role, sticker, *covered):
            ledger.upgrades[role] = (*(old for old in ledger.upgrades.get(role, ()) if old not in covered), sticker)
            ledger.used_upgrades.append(sticker)


def complete_choice(state: State, wanted: Sequence[Words]) -> tuple[Words, ...]:
    """Return both upgrades, replacing any that is missing or not allowed with the best available, if any."""
    taken: list[Words] = []
    for place in range(UPGRADES):
        sheet = StickerSheet(state, taken)
        if allowed := list(sheet.allowed()):
            keeps = place < len(wanted) and wanted[place] in allowed
            taken.append(wanted[place] if keeps else max(allowed, key=sheet.worth))
    return tuple(taken)


def wordings(state: State, upgrades: Sequence[Words]) -> list[str]:
    return [StickerSheet(state, upgrades[:place]).wording(upgrade) for place, upgrade in enumerate(upgrades)]
