"""Checks a campaign's deck for months that could not be won and parts that are never revealed."""

from collections.abc import Iterator

from games.pandemic.legacy.board import MONTHS, MOST_OBJECTIVES
from games.pandemic.legacy.story.checks import SUBJECTS, Mistakes, passages
from games.pandemic.legacy.story.format import KINDS, MONTH_WORDS, STATION, Objective, Passage, Script, Thing
from games.pandemic.legacy.story.opening import OPENING, in_play_after, with_brought
from games.pandemic.legacy.story.schema import Mistake
from games.text import counted

FATES = (("won", "nobody lost", "no city fallen"), ("lost", "someone lost", "city fallen"))
"""The conditions that hold for the best group, and for the worst."""


def check_reachability(script: Script) -> list[Mistake]:
    places = range(max(1, *(len(card.options) for card in script.deck)))
    runs = (mistake for fate in FATES for place in places for mistake in _check_months(script, fate, place))
    found = [*_check_stop_order(script)] or list(runs)
    return list(dict.fromkeys([*found, *_check_unused(script)]))


def _check_stop_order(script: Script) -> Mistakes:
    month, last = 0, len(script.objectives_needed) - 1
    for at, card in enumerate(script.deck):
        if card.stop in MONTH_WORDS:
            if (named := MONTH_WORDS.index(card.stop)) > last:
                yield Mistake(("deck", at), f'The campaign ends with {MONTHS[last]}, by its "objectives_needed".')
            elif named < month:
                yield Mistake(("deck", at), f"A STOP for {MONTHS[named]} cannot follow one for {MONTHS[month]}.")
            month = named


def _check_months(script: Script, fate: tuple[str, ...], place: int) -> Mistakes:
    """Check each month's objectives, for a group with this fate that always takes the option in this place."""
    things, in_play = OPENING | script.things(), dict(OPENING)
    opened: set[str] = set()

    def read(passage: Passage) -> None:
        nonlocal in_play
        in_play = in_play_after(passage, in_play, things)
        for word in passage.open:
            if word not in opened:
                opened.add(word)
                read(script.dossier[word])

    at = 0
    for month, needed in enumerate(script.objectives_needed):
        start, best, chosen = at, 0, ""
        while at < len(script.deck) and script.deck[at].stop not in MONTH_WORDS[month + 1 :]:
            card, at = script.deck[at], at + 1
            if card.only in ("", *fate) and opened.issuperset(card.after):
                read(card)
                if card.options and (chosen or month == len(script.objectives_needed) - 1):
                    yield Mistake(("deck", at - 1), "A month can have one decision, and the last month none.")
                chosen = card.options[place % len(card.options)].open if card.options else chosen
            objectives = [thing for thing in in_play.values() if isinstance(thing, Objective)]
            best = max(best, len(objectives))
            if at == len(script.deck) or script.deck[at].stop:
                yield from (Mistake(("deck", at - 1), why) for why in _check_objectives(with_brought(in_play, things)))
        if max(best, sum(isinstance(thing, Objective) for thing in in_play.values())) < needed:
            cause = f"{MONTHS[month]} needs {counted(needed, 'objective')} met, and never has that many in play."
            yield Mistake(("deck", min(start, len(script.deck) - 1)), cause)
        if chosen:
            read(Passage(open=(chosen,)))


def _check_objectives(in_play: dict[str, Thing]) -> Iterator[str]:
    objectives = {word: thing for word, thing in in_play.items() if isinstance(thing, Objective)}
    if len(objectives) > MOST_OBJECTIVES:
        yield f"It leaves {len(objectives)} objectives in play, and the board has room for {MOST_OBJECTIVES}."
    for word, objective in objectives.items():
        if objective.goal in SUBJECTS and objective.what not in (*in_play, STATION):
            yield f'It leaves the objective "{word}" in play, and no rule in play brings "{objective.what}".'


def _check_unused(script: Script) -> Mistakes:
    used = {word for _, passage in passages(script) for word in passage.add}
    used.update(word for rule in script.rule.values() for word in rule.brings)
    for kind in KINDS:
        for word in getattr(script, kind):
            if word not in used:
                yield Mistake((kind, word), 'Nothing brings it into play. Name it in an "add" or a "brings".')
    opened = {word for _, passage in passages(script) for word in passage.open}
    opened.update(option.open for card in script.deck for option in card.options)
    for word, dossier in script.dossier.items():
        if word not in opened and not dossier.after_losses:
            yield Mistake(("dossier", word), 'Nothing opens it. Name it in an "open", or give it "after_losses".')
