"""Turning log events into sentences. Each game's narrator adds its own kinds of event."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import ClassVar

from games.interface import EXPLAIN, Line, LogEvent, Names
from games.pandemic.board import LAST_OUTBREAK
from games.pandemic.box import Box
from games.pandemic.decks import EPIDEMIC
from games.text import counted, listed

LOSSES = {
    "outbreaks": f"The game is lost: that was the {LAST_OUTBREAK}th outbreak.",
    "cubes": "The game is lost: a disease has run out of cubes.",
    "cards": "The game is lost: the Player deck has run out.",
}
CUBE_KINDS = {"cube", "absorbed", "prevented", "doubled"}
SILENT_IF_AUTOMATIC = {"agreed", "objected", "carried-on"}  # unless a person did them
URGENT_KINDS = {"researched", "cured"}
FIRST_TIME = {
    "epidemic": "An epidemic puts 3 cubes in a new city, and shuffles the used Infection cards back on top of their "
    "deck, so the same cities will soon be hit again. The infection rate is how many are turned each turn.",
    "outbreak": "A city breaks out when it would get a fourth cube of one colour: its neighbours gain cubes instead, "
    f"and the {LAST_OUTBREAK}th outbreak loses the game.",
    "overrun": "A hospital is overrun when its city gets a fourth cube of one colour: all four flee to linked cities. "
    f"That counts as an outbreak, and the {LAST_OUTBREAK}th loses the game.",
}
"""What a player is told on first meeting each of these."""


def rule_to_explain(event: LogEvent) -> str:
    """Return the key of `FIRST_TIME` that explains a log event, or ""."""
    rule = "overrun" if event.get("overrun") else event["kind"]
    return rule if rule in FIRST_TIME else ""


def _paragraphs(log_events: list[LogEvent]) -> Iterator[list[LogEvent]]:
    """Group the events by line: one player's actions, or a card or an outbreak with the cubes that it sends."""
    facts: list[LogEvent] = []
    for fact in log_events:
        if facts and not _continues(facts[-1], fact):
            yield facts
            facts = []
        facts.append(fact)
    if facts:
        yield facts


def _continues(last: LogEvent, fact: LogEvent) -> bool:
    if "seat" in fact:
        apart = last["kind"] == "started" or {last["kind"], fact["kind"]} & {"drew", "first-player"}
        return last.get("seat") == fact["seat"] and not apart
    return "seat" not in last and fact["kind"] in CUBE_KINDS


class Narrator(ABC):
    """Words the log events that every Pandemic game has."""

    box: ClassVar[Box]
    endings: ClassVar[dict[str, str]]
    on_foot: ClassVar[str]
    """The way of moving that needs no mention."""

    def __init__(self, names: Names) -> None:
        self.names = names

    def name(self, card: str) -> str:
        return self.box.card_name(card)

    def disease(self, colour: str) -> str:
        """What to call a disease or its cubes."""
        return colour

    def the_disease(self, colour: str) -> str:
        """Return a disease's name to begin a sentence."""
        return f"The {colour} disease"

    def narrate(self, log_events: Sequence[LogEvent]) -> list[Line]:
        shown = [
            fact
            for fact in log_events
            if not (fact["kind"] in SILENT_IF_AUTOMATIC and fact.keys() & {"automatic", "computer"})
        ]
        lines = []
        for facts in _paragraphs(shown):
            lines.append(self.paragraph(facts))
            if EXPLAIN in facts[0]:
                lines.append(Line(FIRST_TIME[rule_to_explain(facts[0])]))
        return lines

    def paragraph(self, facts: list[LogEvent]) -> Line:
        first = facts[0]
        if "seat" in first:
            did = listed(self.phrases(facts))
            player = self.names[first["seat"]]
            return Line(f"{player} {did}.", any(fact["kind"] in URGENT_KINDS for fact in facts), player=player)
        city = self.name(first["city"]) if first.get("city") else ""
        match first["kind"]:
            case "first-cubes":
                groups = groupby(first["cubes"], key=lambda pair: pair[1])
                told = (
                    f"{counted(cubes, 'cube')} in {listed(self.name(c) for c, _ in pairs)}" for cubes, pairs in groups
                )
                return Line(f"The diseases start with {'; '.join(told)}.")
            case "epidemic":
                fates = self.cube_results(facts[1:], first["city"])
                return Line(f"Epidemic in {city}{fates}. The infection rate is {first['rate']}.", True)
            case "infection":
                return Line(f"Infection in {city}{self.cube_results(facts[1:], first['city'])}.")
            case "outbreak":
                return Line(
                    f"Outbreak {first['number']} of {LAST_OUTBREAK} in {city}{self.cube_results(facts[1:])}.", True
                )
            case "intention":
                return Line(f'{self.names[first["speaker"]]} says: "{self.intention(first)}"')
            case "reshuffled":
                return Line("The hidden cards were shuffled again, so their order is new. The odds are the same.", True)
            case "ending" if first["ending"] == "cubes":
                return Line(f"The game is lost: no {self.disease(first['colour'])} cube is left for {city}.", True)
            case "ending":
                return Line(self.endings[first["ending"]], True)
        return Line(f"Then{self.cube_results(facts)}.")

    def intention(self, fact: LogEvent) -> str:
        """Word the computer teammate's plan, as it would say it."""
        said = []
        if colour := fact.get("colour"):
            need = f"need {counted(fact['short'], 'more card')}" if fact["short"] else "have enough cards"
            said.append(f"I'm collecting {self.disease(colour)}, and {need}.")
        if "card" in fact:
            city, gives = self.name(fact["card"]), fact["giver"] == fact["speaker"]
            other = self.names[fact["taker" if gives else "giver"]]
            serves = self.box.card_kind(fact["card"])
            why = "" if serves == colour else f", to help with {self.disease(serves)}"
            if fact["meet"]:
                said.append(
                    f"{other}, meet me in {city} so that I can {'give you' if gives else 'take'} its card{why}."
                )
            else:
                said.append(f"{other}, I'd like {'to give you the' if gives else 'your'} {city} card{why}.")
        if "watching" in fact:
            said.append(f"I have my eye on the cubes in {self.name(fact['watching'])}.")
        return " ".join(said) or "I'm waiting for useful cards."

    def drawn(self, card: str) -> str:
        return "an Epidemic" if card == EPIDEMIC else f"{self.name(card)} ({self.disease(self.box.card_kind(card))})"

    def cube_results(self, facts: list[LogEvent], subject: str = "") -> str:
        """Say what became of some cubes. The `subject` city has just been named and is not named again."""
        counts = {
            fact["city"]: f"{fact['now']} {self.disease(fact['colour'])}" for fact in facts if fact["kind"] == "cube"
        }
        cities = {count: [city for city in counts if counts[city] == count] for count in sorted(set(counts.values()))}
        told = [
            f"now {count}" + ("" if those == [subject] else f" in {listed(map(self.name, those))}")
            for count, those in cities.items()
        ]
        told += self.cubes_stopped(facts, subject)
        return f": {'; '.join(told)}" if told else ""

    @abstractmethod
    def cubes_stopped(self, facts: list[LogEvent], subject: str) -> Iterator[str]: ...

    def protected(self, facts: list[LogEvent], subject: str) -> str:
        cities = dict.fromkeys(fact["city"] for fact in facts if fact["kind"] == "prevented")
        return listed("it" if city == subject else self.name(city) for city in cities)

    def phrases(self, facts: list[LogEvent]) -> Iterator[str]:
        for kind, same in groupby(facts, key=lambda fact: fact["kind"]):
            yield from self.phrases_of_a_kind(kind, list(same))

    def phrases_of_a_kind(self, kind: str, facts: list[LogEvent]) -> Iterator[str]:
        if kind == "treated":
            cubes = Counter((fact["city"], fact["colour"]) for fact in facts).items()
            yield "removed " + listed(
                f"{count} {self.disease(colour)} from {self.name(city)}" for (city, colour), count in cubes
            )
            return
        if kind == "discarded":
            facts = [{**facts[0], "cards": [card for fact in facts for card in fact["cards"]]}]
        for plain, group in groupby(facts, key=lambda fact: kind == "went" and fact["by"] == self.on_foot):
            if plain:
                yield "went to " + " then ".join(self.name(fact["city"]) for fact in group)
            else:
                yield from map(self.phrase, group)

    def phrase(self, fact: LogEvent) -> str:
        """Word one action, to follow its player's name."""
        names, cards = self.names, fact.get("cards", ())
        match fact["kind"]:
            case "role":
                return f"is the {self.box.roles[fact['role']].name}"
            case "sent" if fact["seat"] in fact["pawns"]:
                others = listed(names[pawn] for pawn in fact["pawns"] if pawn != fact["seat"])
                return f"moved to {self.name(fact['city'])}" + (f" with {others}" if others else "")
            case "sent":
                return f"moved {listed(names[pawn] for pawn in fact['pawns'])} to {self.name(fact['city'])}"
            case "shared" if fact["seat"] == fact["giver"]:
                return f"gave {listed(map(self.name, cards))} to {names[fact['taker']]}"
            case "shared":
                return f"took {listed(map(self.name, cards))} from {names[fact['giver']]}"
            case "ordered":
                return "put the cards back in a secret order"
            case "drew" if cards.count(EPIDEMIC) == 2:
                return "drew two Epidemics"
            case "drew":
                return "drew " + listed(map(self.drawn, cards))
            case "planned" if "collector" in fact:
                return f"asked the team to let {names[fact['collector']]} collect {fact['colour']}"
            case "planned":
                return f"asked the team to protect {self.name(fact['city'])}" if "city" in fact else "cleared the plan"
            case "discarded":
                return f"discarded {listed(map(self.name, cards))}"
            case "event":
                return f"played {self.name(fact['card'])}"
            case "agreed" if "lapsed" in fact:
                return "gave no answer"
            case "agreed" if fact.keys() & {"caretaker", "moderator"}:
                return "was excused from answering"
            case "agreed":
                return "agreed"
            case "refused":
                return f"did not let {names[fact['asker']]} {fact['wish'].format(*names)}"
            case "carried-on":
                return "let the game carry on"
            case "first-player":
                return "goes first, as nobody holds a City card"
        raise ValueError(f"no wording for {fact['kind']}")
