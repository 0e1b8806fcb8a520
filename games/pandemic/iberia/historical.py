"""The Historical Diseases challenge: what each disease does beyond the ordinary rules."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from games.options import Option
from games.pandemic.iberia.board import CITIES, DISEASES, LINKED

MALARIA, TYPHUS, CHOLERA, YELLOW_FEVER = "black", "red", "blue", "yellow"
KEYS = {MALARIA: "malaria", TYPHUS: "typhus", CHOLERA: "cholera", YELLOW_FEVER: "yellow-fever"}
EFFECTS = {
    MALARIA: "a city with no black cube gets two instead of one",
    TYPHUS: "treating red costs 2 actions where there are 2 or more",
    CHOLERA: "blue outbreaks also reach empty cities two links away",
    YELLOW_FEVER: "a yellow cube in a port spreads to the linked ports",
}
SWITCH = {"off": ("no", "false"), "on": ("yes", "true")}
OPTIONS = tuple(
    Option(key, DISEASES[colour], {"off": f"{colour} is an ordinary disease", "on": EFFECTS[colour]}, SWITCH)
    for colour, key in KEYS.items()
)

TWO_LINKS_AWAY = {
    city: sorted({far for near in linked for far in LINKED[near]} - {city, *linked}) for city, linked in LINKED.items()
}


@dataclass(frozen=True)
class Wave:
    """What a disease must remember of the cubes sent together by a card, an outbreak or the disease itself."""

    begun: bool = False
    """Malaria doubles cubes only before the first is settled, or an epidemic's last would count as a single one."""
    extra: bool = False
    """The disease sent them, so they do not spread its way again."""
    sources: tuple[str, ...] = ()
    """The cities that the disease spreads from, once these cubes are settled."""


def switched_on(options: Mapping[str, str]) -> list[str]:
    return [colour for colour, key in KEYS.items() if options.get(key) == "on"]


def treating_cost(historical: Collection[str], colour: str, cubes: int) -> int:
    """Return the actions needed to treat one of the `cubes` that a city has of this colour."""
    return 2 if colour == TYPHUS and colour in historical and cubes > 1 else 1


def doubled_by_malaria(due: Sequence[str], black: Collection[str]) -> list[str]:
    return [city for city in due if city not in black and due.count(city) == 1]


def reached_by_cholera(outbreaks: Iterable[str], infected: Collection[str]) -> list[str]:
    return [far for city in outbreaks for far in TWO_LINKS_AWAY[city] if far not in infected]


def reached_by_yellow_fever(ports: Iterable[str]) -> list[str]:
    return [other for port in ports for other in LINKED[port] if CITIES[other].port]
