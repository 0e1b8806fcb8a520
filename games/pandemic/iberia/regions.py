"""Naming a region: by its number on the picture, or by up to three cities on its border."""

from games.move_parser import SMALL_WORDS, Argument
from games.pandemic.iberia.board import CITIES, REGIONS, region_name
from games.pandemic.iberia.cards import CITY_WORDS, COLOUR_WORDS
from games.pandemic.iberia.play import Mover
from games.pandemic.mover import Objection
from games.refusals import Ambiguous, IllegalMove, NotUnderstood
from games.text import counted, listed
from games.vocabulary import Vocabulary, squashed

MOST_CITIES = 3
REGION_WORDS = Vocabulary(
    "region",
    # A label can be pasted only whole, or "4 Bilbao" would be the start of one and not a region and a card.
    {r: (f"r{r}", f"r{r:0>2}", f"{r:0>2}", squashed(region_name(r))) for r in REGIONS},
    {region: region_name(region) for region in REGIONS},
)


def region_argument(mover: Mover, question: str, objection: Objection = lambda _: None, if_none: str = "") -> Argument:
    def detail(region: str) -> str:
        cubes = sum(sum(mover.state.cubes_in(city).values()) for city in REGIONS[region].cities)
        tokens = mover.state.tokens.get(region)
        return counted(cubes, "cube") + (f", {counted(tokens, 'token')}" if tokens else "")

    return Argument(
        question, REGION_WORDS, objection, if_none, detail, before="in|at|on|to|for|round|around the region|regions"
    )


def beside(city: str) -> Objection:
    """Return an objection to any region that does not touch this city."""

    def objection(region: str) -> str | None:
        if city in REGIONS[region].cities:
            return None
        near = listed((region_name(other.id) for other in REGIONS.values() if city in other.cities), "or")
        return f"Region {region_name(region)} does not touch {CITIES[city].name}. Choose {near}."

    return objection


def pick_region(mover: Mover, arg: Argument, joined_by: str = "and", most: int = MOST_CITIES) -> str:
    """Read a region by its number or its cities.

    A list of cities may be `joined_by` a word. It ends after `most`, since other cities may follow.
    """
    words = mover.words
    lead = f"{arg.before} between|of|by|near"
    if not words.sees(CITY_WORDS, before=lead):
        if words.sees(arg):
            return words.pick(arg)
        words.take(arg.before)
        if words.at_end or words.next_is(*SMALL_WORDS):
            return words.pick(arg)
        if any(word.isdigit() for word in words.rest[:2]):
            raise NotUnderstood(f"Regions are numbered 1 to {len(REGIONS)}, as on the picture.")
        raise CITY_WORDS.unknown(words.rest, [])

    named: list[str] = []
    fitting = list(REGIONS)
    while len(named) < most:
        found, length = words.look(CITY_WORDS, before=joined_by if named else lead)
        on_border = [c for c in found if c not in named and any(c in REGIONS[region].cities for region in fitting)]
        if len(on_border) > 1:
            raise CITY_WORDS.ambiguous(words.rest[:length], on_border)
        cubes_there = named and COLOUR_WORDS.match(words.rest[length:], exactly=True)[0]
        if not on_border or cubes_there:
            break
        named += on_border
        fitting = [region for region in fitting if named[-1] in REGIONS[region].cities]
        del words.rest[:length]

    cities = listed(CITIES[city].name for city in named)
    legal = [region for region in fitting if not arg.objection(region)]
    if len(legal) > 1:
        if found and not on_border and found[0] not in named and found[0] not in mover.hand:
            raise IllegalMove(f"No region has {CITIES[found[0]].name} on its border as well as {cities}.")
        either = listed(map(region_name, legal), "or")
        raise Ambiguous(f"Several regions touch {cities}: {either}. Give its number, or more of its cities.")
    return words.accept(arg, (legal or fitting)[0])
