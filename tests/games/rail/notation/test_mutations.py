"""In the titles of the 1830 family, a legal move with one word added or changed is refused, or does what it now says.

The oracle shares no code with the grammar. It rewrites the few phrases that have a meaning into standard words, and
then every word that remains must be in the standard spelling of what was done.
"""

import re
from collections import Counter
from random import Random

import pytest

from games.rail.legal import side_actions, step_actions
from games.rail.notation.spelling import spelt
from games.rail.rules import seat_for
from games.refusals import Refusal
from tests.support.mutations import mutations
from tests.support.rail_typing import TITLES, Typist, sample_positions

HEX, NAME, TRAIN = r"[a-l]\d+\b", r"[a-z][a-z&-]+\b", r"[2-6d](?:t\d+)?\b"
NAMESAKES = {"bo": "b&o", "b&o": "b&or", "c&o": "c&oc"}
"""A company and a private that go by the same name."""

# A verb, the prepositions that change nothing in it, and what they must come before.
HARMLESS = [
    ("bid", "for|on", NAME),
    ("bid|buy|par|trade", "at|for", r"\d"),
    ("par", "with", r"\d"),
    ("par", "for|of", NAME),
    ("buy|sell|exchange", "of|in", NAME),
    ("buy|exchange|discard", "from|for", NAME),
    ("buy", "for", TRAIN),
    ("exchange", "with|to", NAME),
    ("station|lay", "in|on|at", HEX),
    ("lay", "with|to", r"x?\d+\b|r\d"),
    ("lay", "to|from", rf"(?:[ns]?[ew]|[ns])\b|{HEX}"),
    ("lay", "via|with", NAME),
    ("run", "from|to|via|>", HEX),
    ("run", r"with|\+", TRAIN),
    ("trade", "to|for", "d"),
    ("pay", "in", "full"),
]


def in_standard_words(state, text, done):
    """Return what a move says, without the words that only repeat what the position makes true."""
    text, words = re.sub(r"\btwo\b", "2", text.lower()), done.split()
    actors = {re.escape(one.lower()) for one in (state.actor, state.turn.operator) if one and one.lower() not in words}
    for actor in actors:
        text = re.sub(rf"(^| ){actor}(?= |$)", "", text).strip()
    for symbol, namesake in NAMESAKES.items():
        if namesake in words:
            text = re.sub(rf"(?<= ){symbol}(?= |$)", namesake, text)
    if words[0] == "par":  # a move may begin with the company that it is for
        text = text.removeprefix(f"{words[1]} ")
    verb = text.split()[0]
    if verb == "sell":
        held = state.companies[words[1].upper()].shares.held[state.awaited]
        text = re.sub(r"(\d+)0 ?%", r"\1", text)
        text = re.sub(r"to (\d+)", lambda found: str(held - int(found[1])), text)
    elif verb == "bid" and (bids := [bid.price for bid in state.bids if bid.private.lower() == words[1]]):
        text = re.sub(r"(?:by |\+ ?)(\d+)", lambda found: str(bids[-1] + int(found[1])), text)
    elif verb == "bid":
        face = state.title.privates[words[1].upper()].face_value
        text = re.sub(r"(?:by |\+ ?)(\d+)", lambda found: str(face + int(found[1])), text)
    for verbs, prepositions, before in HARMLESS:
        if re.fullmatch(verbs, verb):
            text = re.sub(rf" (?:{prepositions})(?= (?:{before}))", "", text)
    if verb in ("buy", "discard", "trade") and "1" not in words:
        text = re.sub(r" 1\b", "", text)
    elif verb == "lay":
        grid = state.title.board.grid
        for direction, beside in zip(grid.compass, grid.neighbours(words[1].upper()), strict=True):
            text = re.sub(rf"\b{beside.lower()}\b", direction, text)
    elif verb in ("pay", "withhold"):
        text = re.sub(rf" {state.turn.earnings}\b", "", text.replace("pay nothing", "withhold"))
    elif verb == "run":
        text = re.sub(r"run (nothing|no)\b", "run none", text)
    return text.split()


def unaccounted(state, text, after):
    """Return the words of a move that what was done does not bear out."""
    done = after.spellings[0].lower()
    said, words = in_standard_words(state, text, done), done.split()
    if words[0] == "lay":  # it is spelt by its exits or by its rotation, and either may be typed
        tile, compass = after.state.tiles[words[1].upper()], state.title.board.grid.compass
        return set(said) - {*words, f"r{tile.rotation}", *(compass[edge] for edge in tile.exits)}
    if words[0] == "run":
        remaining = iter(words)
        return [
            word for word, before in zip(said, [None, *said], strict=False) if word != before and word not in remaining
        ]
    if words[0] == "buy":  # a price may be given even where it is fixed
        words += [str(event["price"]) for event in after.news[:1] if "price" in event]
    if words[0] == "pass":  # so may the private that is being auctioned
        words += [event["private"].lower() for event in after.news if event["kind"] == "won"]
        words += [bid.private.lower() for bid in state.bids if state.interruption]
    return set(said) - set(words) if words[0] == "station" else list(Counter(said) - Counter(words))


@pytest.mark.parametrize("title", TITLES)
def test_a_changed_move_is_refused_or_does_what_it_says(title, full):
    source, played, verbs, wrong = Random(0), 0, set(), []
    for state in (state for seed in range(3 if full else 1) for state in sample_positions(title, seed, 2)):
        typist, places = Typist(state), list(state.title.board.hexes)
        names = (*state.title.companies, *state.title.privates, *source.sample(places, 3), "D", "ipo", "pool", "half")
        actions = {type(action): action for action in (*step_actions(state), *side_actions(state))}.values()
        moves = [
            typist.game.random_move(state, source),
            *((seat_for(state, one), spelt(state, one)) for one in actions),
        ]
        for seat, move in moves:
            verbs.add(move.split()[0])
            for mutation in mutations(move.removesuffix(" confirm"), names, source, 100 if full else 30):
                try:
                    after = typist.after(mutation.text, seat)
                except Refusal:
                    continue
                played += 1
                if len(after.spellings) == 1 and (extra := unaccounted(state, mutation.text, after)):
                    wrong.append((mutation.text, after.spellings[0], extra))
    assert not wrong, str(wrong)
    assert played > 50
    assert verbs >= {"bid", "buy", "sell", "par", "lay", "station", "run", "pay", "pass"}
