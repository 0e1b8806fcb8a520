"""A plain account of what happened, made from the log."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from games.interface import Happening, Line, Names
from games.pandemic.board import COLOURS, LAST_OUTBREAK
from games.pandemic.decks import EPIDEMIC
from games.pandemic.iberia.board import CITIES, DISEASES, link_name, region_name
from games.pandemic.iberia.cards import ROLES, card_name
from games.prose import counted, listed

ENDINGS = {
    "won": "You win: all four diseases are researched!",
    "outbreaks": f"The game is lost: that was the {LAST_OUTBREAK}th outbreak.",
    "cubes": "The game is lost: a disease has run out of cubes.",
    "cards": "The game is lost: the Player deck has run out.",
}
CUBE_FATES = {"cube", "absorbed", "prevented"}
NOT_NEWS = {"agreed", "carried-on"}  # when automatic


def account(happenings: Sequence[Happening], names: Names) -> list[Line]:
    news = [fact for fact in happenings if not (fact["kind"] in NOT_NEWS and fact.get("automatic"))]
    return [_paragraph(facts, names) for facts in _paragraphs(news)]


def _paragraphs(news: list[Happening]) -> Iterator[list[Happening]]:
    """A player's deeds run together, and so does a card or an outbreak with the cubes that it sends."""
    facts: list[Happening] = []
    for fact in news:
        if facts and not _continues(facts[-1], fact):
            yield facts
            facts = []
        facts.append(fact)
    if facts:
        yield facts


def _continues(last: Happening, fact: Happening) -> bool:
    if "seat" in fact:
        return last.get("seat") == fact["seat"] and not {last["kind"], fact["kind"]} & {"drew", "first-player"}
    return "seat" not in last and fact["kind"] in CUBE_FATES


def _paragraph(facts: list[Happening], names: Names) -> Line:
    first = facts[0]
    if "seat" in first:
        deeds = listed(_deeds(facts, names))
        return Line(f"{names[first['seat']]} {deeds}.", any(fact["kind"] == "researched" for fact in facts))
    match first["kind"]:
        case "first-cubes":
            groups = groupby(first["cubes"], key=lambda pair: pair[1])
            told = (f"{counted(cubes, 'cube')} in {listed(card_name(c) for c, _ in pairs)}" for cubes, pairs in groups)
            return Line(f"The diseases start with {'; '.join(told)}.")
        case "epidemic":
            fates = _fates(facts[1:], first["city"])
            return Line(f"Epidemic in {card_name(first['city'])}{fates}. The infection rate is {first['rate']}.", True)
        case "infection":
            season = "Good Season: only one card. " if first["good_season"] else ""
            return Line(f"{season}Infection in {card_name(first['city'])}{_fates(facts[1:], first['city'])}.")
        case "outbreak":
            where = f"Outbreak {first['number']} of {LAST_OUTBREAK} in {card_name(first['city'])}"
            return Line(f"{where}{_fates(facts[1:])}.", True)
        case "ending" if first["ending"] == "cubes":
            return Line(f"The game is lost: no {first['colour']} cube is left for {card_name(first['city'])}.", True)
        case "ending":
            return Line(ENDINGS[first["ending"]], True)
    return Line(f"Then{_fates(facts)}.")


def _fates(facts: list[Happening], subject: str = "") -> str:
    """What became of some cubes. The `subject` city has just been named and is not named again."""

    def there(city: str) -> str:
        return "" if city == subject else f" in {card_name(city)}"

    counts = {fact["city"]: f"{fact['now']} {fact['colour']}" for fact in facts if fact["kind"] == "cube"}
    cities = {count: [city for city in counts if counts[city] == count] for count in sorted(set(counts.values()))}
    told = [
        f"now {count}" + ("" if those == [subject] else f" in {listed(map(card_name, those))}")
        for count, those in cities.items()
    ]
    stopped = Counter((f["city"], f["region"], f.get("automatic", False)) for f in facts if f["kind"] == "absorbed")
    for (city, region, automatic), tokens in stopped.items():
        picked = " (picked automatically)" if automatic else ""
        told.append(f"region {region} stopped {counted(tokens, 'cube')}{there(city)}{picked}")
    if prevented := dict.fromkeys(fact["city"] for fact in facts if fact["kind"] == "prevented"):
        told.append(f"the Nurse protected {listed('it' if city == subject else card_name(city) for city in prevented)}")
    return f": {'; '.join(told)}" if told else ""


def _deeds(facts: list[Happening], names: Names) -> Iterator[str]:
    for kind, same in groupby(facts, key=lambda fact: fact["kind"]):
        if kind == "treated":
            cubes = Counter((fact["city"], fact["colour"]) for fact in same).items()
            yield "removed " + listed(f"{count} {colour} from {card_name(city)}" for (city, colour), count in cubes)
        elif kind == "went":
            for plain, trips in groupby(same, key=lambda fact: fact["by"] == "carriage"):
                if plain:
                    yield "went to " + " then ".join(card_name(fact["city"]) for fact in trips)
                else:
                    yield from (_deed(fact, names) for fact in trips)
        elif kind == "railroads":
            yield "built " + listed(link_name(*ends) for fact in same for ends in fact["links"])
        else:
            yield from (_deed(fact, names) for fact in same)


def _deed(fact: Happening, names: Names) -> str:
    city = card_name(fact["city"]) if fact.get("city") else ""
    card = card_name(fact["card"]) if fact.get("card") else ""
    paying = f" for the {card} card" if card else ""
    forced = " (automatically: the only choice)" if fact.get("automatic") else ""
    match fact["kind"]:
        case "role":
            return f"is the {ROLES[fact['role']].name}"
        case "started":
            return f"starts in {city}{forced}"
        case "first-player" if city:
            year = CITIES[fact["city"]].founded
            return f"goes first, holding the oldest city: {city}, founded {f'{-year} BC' if year < 0 else f'AD {year}'}"
        case "first-player":
            return "goes first, as nobody holds a City card"
        case "went":
            verb = "sailed" if fact["by"] == "ship" else "took the train"
            company = "" if fact["passenger"] is None else f" with {names[fact['passenger']]}"
            return f"{verb} to {city}{company}{paying}"
        case "stayed":
            return f"stayed in {city}"
        case "sent":
            return f"moved {listed(names[pawn] for pawn in fact['pawns'])} to {city}"
        case "hospital":
            colour = CITIES[fact["city"]].colour
            if fact["moved_from"]:
                return f"moved the {colour} hospital from {card_name(fact['moved_from'])} to {city}"
            return f"built the {colour} hospital in {city}"
        case "purified":
            return f"put {counted(fact['tokens'], 'token')} in region {region_name(fact['region'])}{paying}"
        case "protected":
            return f"protected region {region_name(fact['region'])}{forced}"
        case "shared":
            cards = listed(map(card_name, fact["cards"]))
            if fact["seat"] == fact["giver"]:
                return f"gave {cards} to {names[fact['taker']]}"
            return f"took {cards} from {names[fact['giver']]}"
        case "researched":
            return f"researched {DISEASES[fact['colour']]} ({fact['colour']}, {fact['number']} of {len(COLOURS)})"
        case "swapped":
            return f"swapped {card_name(fact['given'])} for {card_name(fact['taken'])} from the discards"
        case "recovered":
            return f"took {card} back from the discards"
        case "peeked":
            return f"looked at the top {counted(fact['cards'], 'Player card')}"
        case "ordered":
            return "put the cards back"
        case "drew":
            return "drew " + listed("an Epidemic" if card == EPIDEMIC else card_name(card) for card in fact["cards"])
        case "discarded":
            return f"discarded {listed(map(card_name, fact['cards']))}"
        case "event":
            return f"played {card}"
        case "repeated":
            return f"repeated {card}"
        case "agreed":
            return "agreed"
        case "refused":
            return f"did not let {names[fact['asker']]} {fact['wish'].format(*names)}"
        case "carried-on":
            return "carried on"
    raise ValueError(f"no wording for {fact['kind']}")
