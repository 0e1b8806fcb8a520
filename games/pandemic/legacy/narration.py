"""Turns Legacy's log events into sentences."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from games.campaigns import StoryCard
from games.interface import Line, LogEvent, Names
from games.pandemic.classic import narration
from games.pandemic.classic.cards import card_name
from games.pandemic.legacy.board import PANIC_NAMES, RIOTING
from games.pandemic.legacy.campaign import game_name
from games.pandemic.legacy.story.opening import OPENING
from games.pandemic.narration import LOSSES
from games.text import counted, listed


class Narrator(narration.Narrator):
    """Narrates panic, scars, proposals and the story, on top of Pandemic's own log events."""

    endings = LOSSES | {"won": "You win: the objectives are met!"}

    def __init__(self, names: Names) -> None:
        super().__init__(names)
        self.titles = {word: thing.name for word, thing in OPENING.items()}

    def name(self, card: str) -> str:
        return self.titles.get(card) or super().name(card)

    def disease(self, colour: str) -> str:
        return self.titles.get(colour, colour)

    def the_disease(self, colour: str) -> str:
        return self.titles.get(colour) or super().the_disease(colour)

    def narrate(self, log_events: Sequence[LogEvent]) -> list[Line]:
        for fact in log_events:
            self.titles |= fact.get("titles", {})
        return super().narrate(log_events)

    def paragraph(self, facts: list[LogEvent]) -> Line:
        match fact := facts[0]:
            case {"kind": "month"}:
                return Line(f"{game_name(fact['month'], fact['retry'])}.", True, lasting=True)
            case {"kind": "story", "source": source}:
                heading = f"{source}, {fact['title']}" if source else fact["title"]
                return StoryCard(f"{heading}: {fact['text']}", lasting=True, title=heading, body=fact["text"])
            case {"kind": "ending"}:
                return replace(super().paragraph(facts), lasting=True)
            case {"kind": "quiet-night"}:
                return Line("A quiet night: no city is infected.")
            case {"kind": "added"}:
                return Line(fact["text"], lasting=True)
            case {"kind": "objectives"}:
                return Line(f"Objectives, {fact['needed']} needed: {'; '.join(fact['texts'])}.", lasting=True)
            case {"kind": "destroyed"}:
                return Line(f"Removed from the campaign: {listed(fact['names'])}.", lasting=True)
            case {"kind": "set-aside"}:
                return Line(f"Not in force with this number of players: {listed(fact['names'])}.", lasting=True)
            case {"kind": "decided"}:
                return Line(f"The group has decided: {fact['label']}.", True, lasting=True)
            case {"kind": "effect"}:
                return Line(f"{fact['cause']}: {fact['text']}.")
            case {"kind": "placed"}:
                return Line(f"{fact['cause']}: {fact['what']} in {listed(map(card_name, fact['cities']))}.")
            case {"kind": "seeded" | "eased" as kind}:
                cubes, sign = Counter(map(tuple, fact["cubes"])).items(), "+" if kind == "seeded" else "−"
                changes = (f"{card_name(city)} {sign}{count} {self.disease(colour)}" for (city, colour), count in cubes)
                return Line(f"{fact['cause']}: {', '.join(changes)}.")
            case {"kind": "panic", "level": level}:
                change = f"{'rises' if fact['rose'] else 'falls'} to {level}: {PANIC_NAMES[level]}"
                wrecked = " Its research station is destroyed." if fact["destroyed"] else ""
                return Line(f"Panic in {card_name(fact['city'])} {change}.{wrecked}", fact["rose"] and level >= RIOTING)
            case {"kind": "character", "name": name}:
                return Line(f"{self.names[fact['player']]} is {f'{name}, the' if name else 'a'} {fact['role']}.")
            case {"kind": "character-lost"}:
                who, player = f"{fact['role']} {fact['name']}".strip(), self.names[fact["player"]]
                return Line(f"{who} is lost in {card_name(fact['city'])}. {player} goes on as a new Civilian.", True)
            case {"kind": "gained"}:
                return Line(f"{self.names[fact['player']]} gains {counted(fact['actions'], 'action')}.")
            case {"kind": "objective"}:
                return Line(f"Objective met: {fact['name']}.", True)
            case {"kind": "calendar"}:
                month = game_name(fact["month"], fact["retry"])
                return Line(f"The next game is {month}, with funding {fact['funding']}.")
            case {"kind": "upgraded"}:
                named = "".join(f" The {colour} disease is named {name}." for colour, name in fact["diseases"].items())
                return Line(f"The group's upgrades: {'; '.join(fact['upgrades']) or 'none'}.{named}")
            case {"kind": "campaign-over"}:
                return Line(f"The campaign is over, with a score of {fact['score']}.", True)
        return super().paragraph(facts)

    def phrase(self, fact: LogEvent) -> str:
        match fact["kind"]:
            case "proposed" if "lapsed" in fact:
                return "gave no answer, so a change that needed one was taken back"
            case "proposed":
                return f"proposed {fact['change'].format(*self.names)}"
            case "objected":
                return "objected"
            case "scarred":
                return f"took the scar {fact['scar']}"
            case "cured":
                return "cured " + self.titles.get(fact["colour"], f"the {fact['colour']} disease")
            case "recovered":
                return f"took {card_name(fact['card'])} from the discards"
            case "acted":
                return f"took the {fact['what']} action in {card_name(fact['city'])}"
            case "built":
                return f"built a {fact['what']} in {card_name(fact['city'])}"
            case "loaded" | "delivered" as kind:
                return f"{kind} {fact['what']} in {card_name(fact['city'])}"
        return super().phrase(fact)
