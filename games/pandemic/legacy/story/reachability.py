"""Checks a campaign's deck for months that could not be won and parts that are never revealed."""

from collections.abc import Generator, Iterator
from typing import NamedTuple

from games.pandemic.legacy.board import MONTHS, MOST_OBJECTIVES
from games.pandemic.legacy.story.checks import SUBJECTS, Mistakes, passages
from games.pandemic.legacy.story.format import KINDS, MONTH_WORDS, STATION, Objective, Option, Passage, Script, Thing
from games.pandemic.legacy.story.opening import OPENING, in_play_after, with_brought
from games.pandemic.legacy.story.schema import Mistake
from games.text import counted

FATES = (("won", "nobody lost", "no city fallen"), ("lost", "someone lost", "city fallen"))
"""The conditions that hold for the best group, and for the worst."""
MOST_BRANCHES = 100


def check_reachability(script: Script) -> list[Mistake]:
    runs = (mistake for fate in FATES for mistake in _DeckReader(script, fate).mistakes())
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


class _Branch(NamedTuple):
    """All that the checks need to know of a group's past. Groups whose decisions leave this the same are one branch."""

    in_play: frozenset[str]
    opened: frozenset[str]


class _DeckReader:
    """Reads the deck month by month for a group with one fate, following every mixture of options."""

    def __init__(self, script: Script, fate: tuple[str, ...]) -> None:
        self.script, self.fate, self.things = script, fate, OPENING | script.things()
        slots = {rule.slot for rule in script.rule.values() if rule.brings}
        self.checked = {*script.objective, *(word for word, rule in script.rule.items() if rule.slot in slots)}
        self.opened_by_passages = {word for _, passage in passages(script) for word in passage.open}

    def mistakes(self) -> Mistakes:
        deck, branches, end = self.script.deck, [_Branch(frozenset(), frozenset())], 0
        for month in range(len(self.script.objectives_needed)):
            start = end
            end = next((at for at in range(start, len(deck)) if deck[at].stop in MONTH_WORDS[month + 1 :]), len(deck))
            still_matter = self.opened_by_passages.union(*(card.after for card in deck[end:]))
            following: dict[_Branch, None] = {}
            for branch in branches:
                ends = yield from self._month(month, range(start, end), branch)
                following |= dict.fromkeys(_Branch(one.in_play, one.opened & still_matter) for one in ends)
            if len(branches := list(following)) > MOST_BRANCHES:
                cause = f"The decisions so far lead to over {MOST_BRANCHES} different branches, too many to check."
                yield Mistake(("deck", end - 1), f"{cause} Let some of them rejoin, or have fewer options.")
                return

    def _month(self, month: int, places: range, branch: _Branch) -> Generator[Mistake, None, list[_Branch]]:
        """Check one month's objectives, and return the branches that it can end in."""
        deck, needed = self.script.deck, self.script.objectives_needed
        best, options = 0, tuple[Option, ...]()
        for at in places:
            card = deck[at]
            if card.only in ("", *self.fate) and branch.opened.issuperset(card.after):
                branch = self._after(card, branch)
                if card.options and (options or month == len(needed) - 1):
                    yield Mistake(("deck", at), "A month can have one decision, and the last month none.")
                options = card.options or options
            best = max(best, self._objectives(branch))
            if at + 1 == len(deck) or deck[at + 1].stop:
                in_play = with_brought(self._in_play(branch), self.things)
                yield from (Mistake(("deck", at), why) for why in _check_objectives(in_play))
        if max(best, self._objectives(branch)) < needed[month]:
            cause = f"{MONTHS[month]} needs {counted(needed[month], 'objective')} met, and never has that many in play."
            yield Mistake(("deck", min(places.start, len(deck) - 1)), cause)
        return [self._after(Passage(open=(option.open,)), branch) for option in options] or [branch]

    def _objectives(self, branch: _Branch) -> int:
        return len(self.script.objective.keys() & branch.in_play)

    def _in_play(self, branch: _Branch) -> dict[str, Thing]:
        return {word: self.things[word] for word in sorted(branch.in_play)}

    def _after(self, passage: Passage, branch: _Branch) -> _Branch:
        if passage.add or passage.destroy:
            in_play = in_play_after(passage, self._in_play(branch), self.things)
            branch = branch._replace(in_play=frozenset(self.checked.intersection(in_play)))
        for word in passage.open:
            if word not in branch.opened:
                branch = self._after(self.script.dossier[word], branch._replace(opened=branch.opened | {word}))
        return branch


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
