"""Reading the Legacy deck to its next STOP, and opening dossiers."""

from collections.abc import Callable
from dataclasses import replace

from games.pandemic.legacy import effects, group_facts, objectives
from games.pandemic.legacy.base_play import BasePlay
from games.pandemic.legacy.board import MONTHS
from games.pandemic.legacy.state import State
from games.pandemic.legacy.story import format as fmt
from games.pandemic.legacy.story.blanks import blanks_in
from games.pandemic.legacy.story.format import GAME_END, MID_GAME, MONTH_END, MONTH_WORDS
from games.pandemic.legacy.unlocked import ReadPassage, Unlocked, unlocked_by
from games.text import listed


def resumes(stop: fmt.Card) -> str:
    """Say when a STOP ends, in words that follow "Reading resumes"."""
    if stop.stop in MONTH_WORDS:
        return f"in {stop.stop.title()}"
    if stop.stop in MID_GAME:
        return f"{'on' if stop.stop == 'turn' else 'after'} {stop.stop} {stop.count}, or when the game ends"
    return "when the game ends" if stop.stop == GAME_END else "when the month is won, or lost twice"


def is_due(state: State, stop: fmt.Card) -> bool:
    """Whether the moment that a STOP waits for has come."""
    if stop.stop in MONTH_WORDS:
        return MONTH_WORDS.index(stop.stop) <= state.month
    if state.ending:
        return stop.stop != MONTH_END or state.ledger.month > state.month
    counts = {"epidemic": state.epidemics, "outbreak": state.outbreaks, "cure": len(state.cured), "turn": state.turn}
    return counts.get(stop.stop, 0) >= stop.count


def read_on(play: BasePlay) -> None:
    """Read the Legacy deck as far as the next STOP that is not due."""
    state, script = play.state, play.origin.story.script
    place = state.bookmark.place
    while place < len(script.deck) and not ((card := script.deck[place]).stop and not is_due(state, card)):
        place += 1
        state.bookmark, play.revealed = replace(state.bookmark, place=place), True
        applies = card.only in ("", *group_facts.conditions(state)) and state.bookmark.opened.issuperset(card.after)
        if applies and not card.stop:
            _read_passage(play, ReadPassage(state.month, card=place - 1))
        state.unlocked = unlocked_by(play.origin.story, state.bookmark)


def open_loss_dossiers(play: BasePlay) -> None:
    losses = play.state.ledger.results.count(False)
    for word, dossier in play.origin.story.script.dossier.items():
        if 0 < dossier.after_losses <= losses:
            _open(play, word)


def decide(play: BasePlay, place: int) -> None:
    """Settle the open decision, if there is one, with the option in this place."""
    if card := play.state.unlocked.decision:
        play.log("decided", label=card.options[place].label)
        _open(play, card.options[place].open)


def _open(play: BasePlay, dossier: str) -> None:
    if dossier not in play.state.bookmark.opened:
        _read_passage(play, ReadPassage(play.state.month, dossier=dossier))


def _read_passage(play: BasePlay, entry: ReadPassage) -> None:
    state, story, before = play.state, play.origin.story, play.state.unlocked
    passage = entry.passage(story.script)
    entry = replace(entry, words=tuple(group_facts.word_for(state, one) for one in blanks_in(story.script, passage)))
    state.bookmark = replace(state.bookmark, heard=(*state.bookmark.heard, entry))
    state.unlocked, play.revealed = unlocked_by(story, state.bookmark), True
    log_passage(play, entry, before, state.unlocked)
    update_story_pieces(play)
    for effect in passage.effects:
        effects.take_effect(play, effect, passage.title)
    for dossier in passage.open:
        _open(play, dossier)


def repeat_briefing(play: BasePlay) -> None:
    """If this month has been begun before, tell its briefing again, and the objectives as they now stand."""
    state, script = play.state, play.origin.story.script
    opened: set[str] = set()
    briefing = []
    for entry in play.origin.standing.bookmark.heard:
        if entry.month == state.month and (entry.dossier in opened or _opens_a_month(script, entry)):
            briefing.append(entry)
            opened |= set(entry.passage(script).open)
    for entry in briefing:
        _log_story(play, entry)
    if briefing or state.retry:
        texts = [
            objectives.described(state.unlocked, one, state.box.disease) for one in state.unlocked.objectives.values()
        ]
        play.log("objectives", needed=objectives.needed(state), texts=texts)


def _opens_a_month(script: fmt.Script, entry: ReadPassage) -> bool:
    """Whether it is a card that is read as a month is set up, and not during a game or after one."""
    stops = [card.stop for card in script.deck[: entry.card] if card.stop]
    return not entry.dossier and (not stops or stops[-1] in MONTH_WORDS)


def _log_story(play: BasePlay, entry: ReadPassage) -> None:
    passage, source = entry.passage(play.origin.story.script), ""
    if isinstance(passage, fmt.Dossier):
        source = f"{'Package' if passage.package else 'Dossier'} {entry.dossier.upper()}"
    play.log("story", source=source, title=passage.title, text=entry.text(play.origin.story.script))


def log_passage(play: BasePlay, entry: ReadPassage, before: Unlocked, unlocked: Unlocked) -> None:
    passage = entry.passage(play.origin.story.script)
    _log_story(play, entry)
    gone = [thing for word, thing in before.in_play.items() if word not in unlocked.in_play]
    if names := [thing.name for thing in gone if fmt.kind_of(thing) not in fmt.BROUGHT]:
        play.log("destroyed", names=names)
    for word in passage.add:
        if word in unlocked.in_play:  # a rule for another number of players is not
            play.log("added", text=announcement(unlocked, unlocked.known[word], play.state.box.disease))


def log_rules_for_this_table(play: BasePlay) -> None:
    """Tell the rules that have come and gone because the number of players has changed."""
    before, now = play.origin.unlocked.rules, play.state.unlocked.rules
    if names := [rule.name for rule in before if rule not in now]:
        play.log("set-aside", names=names)
    for rule in now:
        if rule not in before:
            play.log("added", text=announcement(play.state.unlocked, rule))


def announcement(unlocked: Unlocked, thing: fmt.Thing, disease: Callable[[str], str] = str) -> str:
    """Return the sentence that introduces a new rule, objective, bonus or card."""
    match thing:
        case fmt.Rule():
            return f"Rule {thing.slot.upper()}, {thing.name}: {thing.text}"
        case fmt.Objective():
            kind = "mandatory objective" if thing.mandatory else "objective"
            return f"New {kind}, {thing.name}: {objectives.wording(unlocked, thing, disease)}."
        case fmt.Bonus():
            gains = listed(effects.wording(unlocked, one) + effects.for_whom(one) for one in thing.effects)
            return f"Win bonus for {MONTHS[MONTH_WORDS.index(thing.month)]}, {thing.name}: {gains}."
        case fmt.Event():
            return f"New {'unfunded' if thing.stickers else 'funded'} Event, {thing.name}: {thing.brief}."
    assert isinstance(thing, fmt.Described)
    return f"New {fmt.kind_of(thing)}, {thing.name}: {thing.brief}."


def update_story_pieces(play: BasePlay) -> None:
    """Put out the cargo that has come into play, and clear away whatever has left it."""
    state, unlocked = play.state, play.state.unlocked
    state.waiting = {word: state.waiting.get(word, list(cargo.cities)) for word, cargo in unlocked.cargo.items()}
    state.carried = [cargo if cargo in unlocked.cargo else "" for cargo in state.carried]
    state.structures = {word: cities for word, cities in state.structures.items() if word in unlocked.structures}
    state.ledger.structures = {word: at for word, at in state.ledger.structures.items() if word in unlocked.structures}
