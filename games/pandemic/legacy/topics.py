"""The topics for /rules, in our own words: the standard rules, and whatever the story has revealed."""

from collections.abc import Iterator
from functools import lru_cache

from games.interface import Topic
from games.pandemic.classic import topics as classic
from games.pandemic.classic.board import CITIES
from games.pandemic.classic.cards import card_name
from games.pandemic.legacy import objectives
from games.pandemic.legacy.board import MONTHS, MUTATIONS
from games.pandemic.legacy.chronicle import story_of
from games.pandemic.legacy.deck import announcement, resumes
from games.pandemic.legacy.story import format as fmt
from games.pandemic.legacy.unlocked import CIVILIAN, StoryProgress, Unlocked
from games.text import listed

LONGEST = 1800
AS_IN_PANDEMIC = ("Treat", "Share knowledge", "Infection", "Epidemics", "Hand limit", "Losing")
POWERS = {
    "lab": "cures can be discovered there",
    "shuttle": "shuttle flights stop there",
    "heals": "its city loses a cube as each turn starts",
    "calms": "an outbreak there brings no panic and no scars",
    "contains": "an outbreak there sends out no cubes",
    "grounds": "no flight goes in or out of its city, or those linked to it",
    "infects": "its city gains a cube as each turn starts, up to three",
}
PRICES = {
    "city card": " and the city's card",
    "colour card": " and a card of the city's colour",
    "any card": " and any City card",
    "nothing": "",
}
ACTION_EFFECTS = {
    "nothing": "It counts towards an objective.",
    "calm": "The city's panic falls by 1, for good.",
    "sweep": "The city and each one linked to it lose a cube.",
    "send": "Give any City card to a player anywhere.",
    "recover": "Take the city's card from the Player discards.",
}

_RULES = (
    Topic(
        "How to play",
        "You are one team, playing a campaign month by month. Each game is Pandemic with 5 Epidemics, won the moment "
        "that you meet enough of the month's objectives. On your turn take up to 4 actions, then end the turn to draw "
        "and infect. A lost month gets one more try. Panic, scars and upgrades last for good, and the Legacy deck "
        "brings new rules as its story unfolds. The story is Turnpost's or your group's, not the published one.",
        ("overview", "goal", "turn", "actions", "legacy"),
    ),
    Topic(
        "Proposals",
        'The group decides twice a game. Before it: "character medic", "name medic Ada", "fund forecast for airlift", '
        '"start cairo", and "funding 6" to make up for a mistake. After it: "upgrade first station cairo", "name red '
        'Ember Fever", and "decide second" when the story puts a decision to you. '
        "Anyone may amend, and the others are then asked afresh, unless you only name your own "
        'character. It passes when all "agree". A silent player is passed over after a reminder and the table\'s set '
        'time, unless they have said "object" or somebody else has changed their character or the funding.',
        ("setup", "setting up", "agree", "object", "names"),
    ),
    Topic(
        "Funding",
        "Funding is the number of funded Events that the group chooses for the Player deck. It starts at 4, falls by 2 "
        "after a win and rises by 2 after a loss, within 0 to 10. If you win a month and the next has a win bonus, you "
        "get that bonus in both tries at it.",
        ("win bonus", "calendar"),
    ),
    Topic(
        "Moving",
        'Each is one action, where panic allows.\n"drive paris": along a line.\n"direct paris": discard a city\'s card '
        'to fly to it.\n"charter lima": discard the card of the city you are in to fly anywhere.\n"shuttle tokyo": '
        'between research stations.\n"go paris" picks a way that costs no card.',
        ("drive", "ferry", "direct flight", "charter flight", "shuttle flight", "go", "fly"),
    ),
    Topic(
        "Research stations",
        'One action, in a city below panic 2: discard its card to "build" a station. Once all 6 are built, name one to '
        'move: "build from lima". Each game begins with the starting stations already built.',
        ("build", "station"),
    ),
    Topic(
        "Cures",
        'One action, at a research station: discard 5 City cards of one colour to "cure" it. A cured disease with no '
        "cube on the board is eradicated for that game. Cures win only where an objective says so.",
        ("discover a cure", "eradication"),
    ),
    Topic(
        "Outbreaks",
        "A city with 3 cubes of a colour breaks out instead of taking a fourth, at most once for each card. Its panic "
        "rises, each character there is scarred, and each linked city gets a cube, which can set off more outbreaks.",
        ("chain",),
    ),
    Topic(
        "Panic",
        "Each outbreak raises its city's panic by 1, for good.\n1, unstable: no effect.\n2 and 3, rioting: no direct "
        "or charter flight in or out; its station is destroyed and none can be built.\n4, collapsing: driving in also "
        "costs a card of its colour.\n5, fallen: that costs 2 cards, and whoever is there as it falls is lost.",
        ("rioting", "collapsing", "fallen", "unstable"),
    ),
    Topic(
        "Lost characters",
        "A character who is due a third scar, or is in a city as it falls, is gone for good. Its player discards their "
        "hand and goes on as a Civilian, who has no ability and is lost in the same way in any outbreak.",
        (CIVILIAN.name,),
    ),
    Topic(
        "Upgrades",
        "Win or lose, the group takes two after each game.\nUnfunded event: a sticker that lets a City card be played "
        "as an Event.\nStarting station: a city that has a station when the game ends begins later games with "
        "one.\nCharacter upgrade: a new ability for a character who played and was not lost; it may replace another."
        "\nPositive mutation: a disease that was eradicated in that game becomes easier to fight.",
        ("unfunded events", "starting station"),
    ),
    Topic("Mutations", "A disease gains them in order.\n" + "\n".join(f"{n}: {m}." for n, m in MUTATIONS.items())),
    Topic(
        "Score",
        "10 for each month won first time and 5 for each won on the second try; less 1 for each rioting city, 2 for "
        "each collapsing, 3 for each fallen, and 5 for each lost character.",
    ),
    Topic(
        "Undo",
        "You can take back your own moves as far as the last time that cards were revealed or somebody else moved. "
        "Ending your turn reveals cards, and so do Forecast and the Legacy deck.",
    ),
    *(topic for topic in classic.TOPICS if topic.title in AS_IN_PANDEMIC),
)


def _cities(cities: tuple[str, ...], last: str = "and") -> str:
    return listed(map(card_name, cities), last)


def _text(unlocked: Unlocked, word: str, thing: fmt.Thing) -> str:
    match thing:
        case fmt.Described():
            return thing.text or f"{thing.brief}."
        case fmt.Structure(route=route):
            powers = f" {'; '.join(POWERS[power] for power in thing.powers).capitalize()}." if thing.powers else ""
            if route:
                return f"As each turn starts, it moves to the next city of its route: {_cities(route)}.{powers}"
            lasts = " It stays for later games." if thing.lasting else ""
            return f'"build {word}": one action{PRICES[thing.costs]}. There are {thing.supply}.{powers}{lasts}'
        case fmt.Action():
            where = f", at the {unlocked.name(thing.at)}" if thing.at else ""
            where += f", in {_cities(thing.cities, 'or')}" if thing.cities else ""
            once = f", once {thing.once}" if thing.once else ""
            return f'"{word}": one action{PRICES[thing.costs]}{where}{once}. {ACTION_EFFECTS[thing.does]}'
        case fmt.Cargo():
            return (
                f'It lies in {_cities(thing.cities)}. One action to "load" it, and one to "deliver" it to '
                f"{_cities(thing.to, 'or') or 'a research station'}. A pawn carries one at a time."
            ) + (" It cannot go by direct or charter flight." if thing.fragile else "")
    return announcement(unlocked, thing)


def _list(title: str, lead: str, lines: list[str], *aliases: str) -> Iterator[Topic]:
    """Make a topic from a list, in as many parts as it takes to fit a message."""
    parts = [lead]
    for line in lines:
        if len(parts[-1]) + len(line) >= LONGEST:
            parts.append("")
        parts[-1] = f"{parts[-1]}\n{line}".strip()
    for number, text in enumerate(parts, 1):
        yield Topic(title, text, aliases) if number == 1 else Topic(f"{title}, part {number}", text)


def _briefs(unlocked: Unlocked, kind: type[fmt.Described]) -> list[str]:
    return [f"{thing.name}: {thing.brief}." for thing in unlocked.every(kind).values()]


def _topics(unlocked: Unlocked) -> Iterator[Topic]:
    yield from _RULES
    goals = [f"{objectives.described(unlocked, one)}." for one in unlocked.objectives.values()]
    numbers = ", ".join(f"{MONTHS[month][:3]} {needed}" for month, needed in enumerate(unlocked.objectives_needed))
    needed = f"To win, meet the month's number of objectives, including every mandatory one: {numbers}."
    yield from _list("Objectives", f"{needed} Once met, an objective stays met for that game.", goals, "winning")
    stop = f" Reading resumes {resumes(unlocked.stop)}." if unlocked.stop else ""
    yield Topic("The Legacy deck", f"Its cards are read once, in order, until a STOP card.{stop}", ("dossiers",))
    slots = [announcement(unlocked, rule) for rule in unlocked.rules]
    yield from _list("Rule slots", "The story adds rules to slots A to Y.", slots or ["All are empty."], "new rules")
    yield from _list("Characters", "", _briefs(unlocked, fmt.Character), "roles")
    yield from _list("Character upgrades", "", _briefs(unlocked, fmt.Upgrade))
    scars = 'A character caught in an outbreak takes a permanent scar, which its player chooses: "scar shaken".'
    yield from _list("Scars", scars, _briefs(unlocked, fmt.Scar))
    events = "An Event costs no action and can be played on anyone's turn, though not in the middle of a card."
    yield from _list("Events", events, _briefs(unlocked, fmt.Event), "pauses", "carry on")
    for word, thing in unlocked.in_play.items():
        slot = [f"Rule {thing.slot.upper()}"] if isinstance(thing, fmt.Rule) else []
        yield Topic(": ".join([*slot, thing.name]), _text(unlocked, word, thing), (thing.name, *slot))
    for month, name in enumerate(MONTHS):
        if chapters := story_of(unlocked, month):
            yield from _list(f"Story: {name}", "", chapters, name)
    for city in CITIES.values():
        links = listed(map(card_name, unlocked.box.linked[city.id])) or "no city"
        yield Topic(city.name, f"A {city.colour} city of {city.population:,} people, linked to {links}.", city.aliases)


@lru_cache(maxsize=32)
def topics_of(unlocked: Unlocked) -> tuple[Topic, ...]:
    """Return every topic. Two things that a story gives the same name share one."""
    topics: dict[str, Topic] = {}
    for topic in _topics(unlocked):
        first = topics.setdefault(topic.title, topic)
        if first is not topic:
            topics[topic.title] = Topic(first.title, f"{first.text}\n{topic.text}"[:LONGEST], first.aliases)
    return tuple(topics.values())


TOPICS = topics_of(Unlocked(fmt.Script(format=fmt.FORMAT, version=fmt.VERSION, title="", deck=()), StoryProgress()))
