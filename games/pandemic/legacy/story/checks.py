"""Checks that the parts of a campaign file agree with each other."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from games.move_parser import DECLINING
from games.pandemic.board import COLOURS, FULL_CITY
from games.pandemic.classic.board import CITIES, STATIONS
from games.pandemic.classic.cards import BOX
from games.pandemic.classic.moves import EDITION
from games.pandemic.legacy.board import EPIDEMIC_CARDS, LINKS
from games.pandemic.legacy.story import format as fmt
from games.pandemic.legacy.story.blanks import NAMES, blanks_in
from games.pandemic.legacy.story.format import BROUGHT, KINDS, LASTING, STATION, Script, kind_of
from games.pandemic.legacy.story.opening import OPENING
from games.pandemic.legacy.story.schema import Mistake, Place, as_id, unknown
from games.text import listed
from games.vocabulary import plain_words

Mistakes = Iterator[Mistake]

SLOTS = ascii_lowercase[:25]
OWN_WORDS = {
    *("load", "deliver", "scar", "character", "name", "fund", "funding", "start", "upgrade", "object"),
    *("epidemic", "civilian", "me", "all", "here", "keep", "pass", STATION),
}
SMALL_WORDS = {
    *("a", "and", "at", "between", "by", "for", "from", "in", "my", "of", "on", "please", "the", "to", "via"),
    *("with", "using", "paying", "card", "cards", "cube", "cubes", "disease", "pawn", "region", "token", "tokens"),
}
COMMANDS = {
    *("undo", "help", "board", "log", "rules", "status", "hint", "odds", "campaign", "next", "try", "queue"),
    *("orders", "note", "notes", "moves", "say", "stop", "quit", "exit"),
}
"""Commands that are typed in the same place as moves, and would hide an action of the same name."""
MORE_COMMANDS = {
    *("away", "cards", "confirm", "erase", "export", "games", "hand", "import", "invite", "learn", "map", "me", "mod"),
    *("new", "pace", "rename", "resign", "sandbox", "seat", "snooze", "statistics", "stats", "suggest", "timelapse"),
    *("time-lapse", "turns", "unsubscribe", "vote", "option", "options", "routine", "wealth"),
}
"""The rest of them. A version 1 file could have actions of these names, and must still load."""
NEVER_TYPED = ("objective", "rule", "bonus")
SUBJECTS = {"build": "structure", "act": "action", "deliver": "cargo"}
MOST_NEEDED = {"cure": len(COLOURS), "eradicate": len(COLOURS), "clear": EPIDEMIC_CARDS, "endure": EPIDEMIC_CARDS}


def passages(script: Script) -> Iterator[tuple[Place, fmt.Passage]]:
    yield from ((("deck", at), card) for at, card in enumerate(script.deck))
    yield from ((("dossier", word), dossier) for word, dossier in script.dossier.items())


def check_references(script: Script) -> Mistakes:
    """Find duplicate and unknown ids, which make a story impossible to play."""
    things = OPENING | script.things()
    added = [word for word, thing in things.items() if kind_of(thing) not in BROUGHT]
    brought = [word for word in things if word not in added]
    for kind in KINDS:
        for word, thing in getattr(script, kind).items():
            if word in OPENING or things[word] is not thing:
                other = kind_of(OPENING.get(word, things[word]))
                yield Mistake((kind, word), f'"{word}" is already the id of one {other}. Choose another.')
    for place, passage in passages(script):
        yield from _check_known((*place, "add"), passage.add, added, "thing that a card can add called")
        yield from _check_known((*place, "open"), passage.open, list(script.dossier), "dossier")
    for at, card in enumerate(script.deck):
        opened = [option.open for option in card.options]
        yield from _check_known(("deck", at, "options"), opened, list(script.dossier), "dossier")
    for word, rule in script.rule.items():
        yield from _check_known(("rule", word, "brings"), rule.brings, brought, "structure, action or cargo")


def _check_ids(script: Script) -> Mistakes:
    """Find ids that clash with the words of moves.

    Stored stories skip this check, so that a word added to the notation later cannot stop a running campaign.
    """
    for kind in KINDS:
        for word in () if kind in NEVER_TYPED else getattr(script, kind):
            if (first := plain_words(word)[0]) in SMALL_WORDS:
                yield Mistake((kind, word), f'An id cannot begin with "{first}", an optional word in moves. Rename it.')
            elif _is_taken(word, kind) or (kind == "action" and script.version > 1 and word in MORE_COMMANDS):
                yield Mistake((kind, word), f'"{word}" already means something in a move. Choose another id.')


def _is_taken(word: str, kind: str) -> bool:
    typed = plain_words(word)
    vocabularies = [BOX.city_words, BOX.colour_words, *([EDITION.words] if kind in ("action", "event") else [])]
    named = any(words.match(typed, exactly=True)[1] == len(typed) for words in vocabularies)
    reserved = word in OWN_WORDS | DECLINING or (kind == "action" and word in COMMANDS)
    return named or reserved or typed[0].startswith("civilian")


def _check_known(place: Place, words: Sequence[str], known: Sequence[str], noun: str) -> Mistakes:
    return (Mistake(place, unknown(noun, word, known)) for word in words if word not in known)


def check_meaning(script: Script) -> Mistakes:
    """Find the parts that could never do what their author meant."""
    things = [word for word, thing in (OPENING | script.things()).items() if kind_of(thing) not in BROUGHT]
    names = [*NAMES, *(word for word, thing in (OPENING | script.things()).items() if kind_of(thing) == "character")]
    yield from _check_ids(script)
    for at, card in enumerate(script.deck):
        yield from _check_known(("deck", at, "after"), card.after, list(script.dossier), "dossier")
    yield from _check_options(script)
    for place, passage in passages(script):
        yield from _check_known((*place, "text"), blanks_in(script, passage), names, "blank")
        yield from _check_passage(place, passage)
        yield from _check_known((*place, "destroy"), passage.destroy, things, "thing that a card can destroy called")
        yield from _check_effects(script, (*place, "effects"), passage.effects, once=True)
    for word, bonus in script.bonus.items():
        yield from _check_effects(script, ("bonus", word, "effects"), bonus.effects, once=False)
    for word, rule in script.rule.items():
        yield from _check_rule(("rule", word), rule)
        yield from _check_effects(script, ("rule", word, "each_game"), rule.each_game, once=False)
    for word, action in script.action.items():
        if action.at:
            yield from _check_known(("action", word, "at"), [action.at], _structures(script), "structure")
    for word, objective in script.objective.items():
        yield from (Mistake(("objective", word), cause) for cause in _check_objective(script, objective))


def _check_options(script: Script) -> Mistakes:
    """Find decisions that something other than the group's choice could settle."""
    taken = {word for _, passage in passages(script) for word in passage.open}
    taken.update(word for word, dossier in script.dossier.items() if dossier.after_losses)
    for at, card in enumerate(script.deck):
        if len({as_id(option.label) for option in card.options}) < len(card.options):
            yield Mistake(("deck", at, "options"), "Each option needs a label of its own.")
        for option in card.options:
            if option.open in taken:
                cause = f'An option needs a dossier of its own, and something else opens "{option.open}".'
                yield Mistake(("deck", at, "options"), cause)
            taken.add(option.open)


def _structures(script: Script) -> list[str]:
    return [STATION, *script.structure]


def _check_passage(place: Place, passage: fmt.Passage) -> Mistakes:
    if isinstance(passage, fmt.Card) and passage.stop:
        if passage != fmt.Card(stop=passage.stop, count=passage.count):
            yield Mistake(place, 'A STOP has only "stop" and "count". Put the rest on a card of its own.')
    elif not (passage.title and passage.text):
        yield Mistake(place, 'It needs a "title" and a "text".')


def _check_effects(script: Script, place: Place, effects: Sequence[fmt.Effect], once: bool) -> Mistakes:
    for at, effect in enumerate(effects):
        here = (*place, at)
        if effect.do in LASTING and not once:
            yield Mistake(here, f'"{effect.do}" lasts for good, so only a card or a dossier can do it.')
        if effect.do in ("infect", "panic", "place") and not effect.cities:
            yield Mistake(here, f'"{effect.do}" needs "cities".')
        if effect.do != "funding" and not 1 <= effect.count <= FULL_CITY:
            yield Mistake(here, f'"{effect.do}" takes a "count" from 1 to {FULL_CITY}.')
        standing = [word for word in _structures(script) if word == STATION or not script.structure[word].route]
        yield from _check_known(here, [effect.what], standing, "structure without a route called")


def _check_rule(place: Place, rule: fmt.Rule) -> Mistakes:
    if rule.slot not in SLOTS:
        yield Mistake((*place, "slot"), "It must be a letter from A to Y.")
    if rule.brings and set(rule.players) != set(fmt.ANY_NUMBER):
        yield Mistake((*place, "brings"), 'A rule with "players" can bring nothing, as players can come and go.')
    links = {frozenset(link) for link in LINKS}
    for key, changed in (("lanes", rule.lanes), ("flyways", rule.flyways), ("closes", rule.closes)):
        for link in changed:
            names = listed(CITIES[city].name for city in link)
            if link[0] == link[1]:
                yield Mistake((*place, key), f"A link needs two different cities, not {names}.")
            elif (frozenset(link) in links) != (key == "closes"):
                yield Mistake((*place, key), f"{names} are {'not' if key == 'closes' else 'already'} linked.")


def _check_objective(script: Script, objective: fmt.Objective) -> Iterator[str]:
    goal, what = objective.goal, objective.what
    most = MOST_NEEDED.get(goal, len(CITIES))
    if kind := SUBJECTS.get(goal):
        if what not in (known := _structures(script) if goal == "build" else list(getattr(script, kind))):
            yield f'"what" must name its {kind}. {unknown(kind, what, known)}'
            return
        if goal == "build":
            built = script.structure.get(what)
            most = STATIONS if not built else 0 if built.route else built.supply
            most = min(most, len(COLOURS) if objective.spread else most, len(objective.cities) or most)
        elif goal == "deliver":
            most = len(script.cargo[what].cities)
        elif (action := script.action[what]).cities or action.at in script.structure:
            at = script.structure.get(action.at)
            most = len(set(action.cities)) or (len(set(at.route)) or at.supply if at else most)
    if objective.count > most:
        yield f'It can never be met: its "count" is {objective.count}, and {most} is the most there can be.'
    if goal == "clear" and not objective.cities:
        yield '"clear" needs "cities".'
