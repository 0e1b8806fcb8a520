"""The wording of Iberia's own log events."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from games.interface import Line, LogEvent
from games.pandemic import narration
from games.pandemic.board import COLOURS, LAST_OUTBREAK
from games.pandemic.iberia.board import CITIES, DISEASES, link_name, region_name
from games.pandemic.iberia.cards import BOX, card_name
from games.pandemic.iberia.historical import CHOLERA
from games.text import counted, listed

PICKED = " (picked automatically)"


class Narrator(narration.Narrator):
    """Adds railroads, hospitals, tokens and the challenges to the shared narrator."""

    box = BOX
    endings = narration.LOSSES | {"won": "You win: all four diseases are researched!"}
    on_foot = "carriage"

    def paragraph(self, facts: list[LogEvent]) -> Line:
        if line := self.challenge(facts):
            return line
        line = super().paragraph(facts)
        return replace(line, text=f"Good Season: only one card. {line.text}") if facts[0].get("good_season") else line

    def challenge(self, facts: list[LogEvent]) -> Line | None:
        first = facts[0]
        city, colour = card_name(first["city"]) if first.get("city") else "", first.get("colour", "")
        picked = PICKED if first.get("automatic") else ""
        match first["kind"]:
            case "patient":
                arrived = first["city"] == first["hospital"]
                where = f"the hospital in {city}" if arrived else f"{city}, bound for {card_name(first['hospital'])}"
                went = f"A {colour} patient went from {card_name(first['start'])} to {where}{picked}"
                return Line(f"{went}: now {first['now']} {colour} in {city}.")
            case "outbreak" if first.get("overrun"):
                number = f"Outbreak {first['number']} of {LAST_OUTBREAK}"
                return Line(f"{number}: {colour} patients overran the hospital in {city}.", True)
            case "fled":
                flight: Counter[str] = Counter(first["to"])
                shares = listed(f"{cubes} to {card_name(to)}" for to, cubes in flight.items())
                piles = [
                    {"kind": "cube", "city": to, "colour": colour, "now": n} for to, n in first["now"].items() if n
                ]
                back = f"; {counted(first['returned'], 'cube')} went back to the supply" if first["returned"] else ""
                return Line(f"The patients fled from {city}, {shares}{picked}{self.cube_results(piles)}{back}.")
            case "contagion":
                how = "two links" if colour == CHOLERA else "by sea"
                sources = listed(map(card_name, first["sources"]))
                return Line(f"{DISEASES[colour]} spread {how} from {sources}{self.cube_results(facts[1:])}.")
        return None

    def cubes_stopped(self, facts: list[LogEvent], subject: str) -> Iterator[str]:
        if doubled := [city for fact in facts if fact["kind"] == "doubled" for city in fact["cities"]]:
            yield "Malaria sent 2 cubes" + ("" if doubled == [subject] else f" to {listed(map(card_name, doubled))}")
        stopped = Counter((f["city"], f["region"], f.get("automatic", False)) for f in facts if f["kind"] == "absorbed")
        for (city, region, automatic), tokens in stopped.items():
            there = "" if city == subject else f" in {card_name(city)}"
            by = f"{'a token' if tokens == 1 else 'tokens'} in region {region}"
            yield f"{by} stopped {counted(tokens, 'cube')}{there}{PICKED if automatic else ''}"
        if cities := self.protected(facts, subject):
            yield f"the Nurse protected {cities}"

    def phrases(self, facts: list[LogEvent]) -> Iterator[str]:
        # The Nurse places her token after every step, but only where it ends up matters.
        last = next((fact for fact in reversed(facts) if fact["kind"] == "protected"), None)
        return super().phrases([fact for fact in facts if fact["kind"] != "protected" or fact is last])

    def phrases_of_a_kind(self, kind: str, facts: list[LogEvent]) -> Iterator[str]:
        if kind == "railroads":
            links = [link_name(*ends) for fact in facts for ends in fact["links"]]
            yield f"built the {'railroad' if len(links) == 1 else 'railroads'} {listed(links)}"
        else:
            yield from super().phrases_of_a_kind(kind, facts)

    def phrase(self, fact: LogEvent) -> str:
        city = card_name(fact["city"]) if fact.get("city") else ""
        card = card_name(fact["card"]) if fact.get("card") else ""
        paying = f" using the {card} card" if card else ""
        forced = " (automatically: the only choice)" if fact.get("automatic") else ""
        match fact["kind"]:
            case "started":
                return f"starts in {city}{forced}"
            case "first-player" if city:
                founded = CITIES[fact["city"]].year_founded
                return f"goes first, holding the card of the oldest city: {city}, founded {founded}"
            case "went":
                verb = "sailed" if fact["by"] == "ship" else "took the train"
                company = "" if fact["passenger"] is None else f" with {self.names[fact['passenger']]}"
                return f"{verb} to {city}{company}{paying}"
            case "stayed":
                return f"stayed in {city}"
            case "hospital":
                colour = CITIES[fact["city"]].colour
                if fact["moved_from"]:
                    return f"moved the {colour} hospital from {card_name(fact['moved_from'])} to {city}"
                return f"built the {colour} hospital in {city}"
            case "released":
                return f"added {counted(fact['tokens'], 'purification token')} to the supply"
            case "purified":
                return f"put {counted(fact['tokens'], 'token')} in region {region_name(fact['region'])}{paying}"
            case "protected":
                return f"protected region {region_name(fact['region'])}{forced}"
            case "researched":
                return f"researched {DISEASES[fact['colour']]} ({fact['colour']}, {fact['number']} of {len(COLOURS)})"
            case "swapped":
                return f"swapped {card_name(fact['given'])} for {card_name(fact['taken'])} from the discards"
            case "recovered":
                return f"took {card} back from the discards"
            case "peeked":
                return f"looked at the top {counted(fact['cards'], 'Player card')}"
            case "repeated":
                return f"repeated {card}"
        return super().phrase(fact)
