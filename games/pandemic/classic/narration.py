"""The wording of Pandemic's own log events."""

from collections.abc import Iterator

from games.interface import Line, LogEvent
from games.pandemic import narration
from games.pandemic.board import COLOURS
from games.pandemic.classic.cards import BOX, ROLES, card_name
from games.text import counted

FLIGHTS = {
    "direct": "flew direct to {}",
    "charter": "took a charter flight to {}",
    "shuttle": "took the shuttle to {}",
    "special": "took a special flight to {}",
    "join": "joined a teammate in {}",
}


class Narrator(narration.Narrator):
    """Adds flights, research stations, cures and Pandemic's Events to the shared narrator."""

    box = BOX
    endings = narration.LOSSES | {"won": "You win: all four diseases are cured!"}
    on_foot = "drive"

    def paragraph(self, facts: list[LogEvent]) -> Line:
        match facts[0]:
            case {"kind": "eradicated", "colour": colour}:
                return Line(f"{self.the_disease(colour)} is eradicated.", urgent=True)
            case {"kind": "quiet-night"}:
                return Line("One Quiet Night: no city is infected.")
        return super().paragraph(facts)

    def cubes_stopped(self, facts: list[LogEvent], subject: str) -> Iterator[str]:
        for by, colour in dict.fromkeys((fact["by"], fact["colour"]) for fact in facts if "by" in fact):
            cities = self.protected([fact for fact in facts if fact.get("by") == by], subject)
            if by in ROLES:
                yield f"the {ROLES[by].name} protected {cities}"
            else:
                yield f"no cube, as {self.disease(colour)} is eradicated"

    def phrase(self, fact: LogEvent) -> str:
        city = card_name(fact["city"]) if fact.get("city") else ""
        card = self.name(fact["card"]) if fact.get("card") else ""
        paying = f" using the {card} card" if card else ""
        match fact["kind"]:
            case "first-player" if city:
                return f"goes first, holding the card of the largest city: {city}"
            case "went":
                return FLIGHTS[fact["by"]].format(city) + (paying if fact["by"] == "special" else "")
            case "dispatched":
                return f"moved {self.names[fact['pawn']]} to {city}{paying}"
            case "station" if fact["moved_from"]:
                return f"moved the research station from {card_name(fact['moved_from'])} to {city}"
            case "station":
                return f"built a research station in {city}"
            case "cured":
                return f"cured the {fact['colour']} disease ({fact['number']} of {len(COLOURS)})"
            case "stored":
                return f"stored {card}"
            case "foresaw":
                return f"looked at the top {counted(fact['cards'], 'Infection card')}"
            case "resilient":
                return f"removed the {city} Infection card from the game"
        return super().phrase(fact)
