"""Change one word of a legal move: the result is a refusal, or the move that the new words mean.

What words mean is stated here, apart from the reader: which prepositions suit each part of a move, and that every
name and number must be true of what the move then does.
"""

import json
import re
from collections import Counter
from random import Random

import pytest

from games.chance import Shuffler
from games.interface import placeholder_names
from games.options import with_defaults
from games.pandemic import moves
from games.pandemic.board import COLOURS
from games.pandemic.iberia.board import REGIONS
from games.playout import playout, random_move
from games.refusals import Refusal
from games.registry import GAMES
from tests.support.mutations import mutations
from tests.support.scenario import NAMES

TO, FROM, PLACE, PAY = {"to"}, {"from"}, {"in", "at", "on", "for"}, {"with", "for"}
CUBES, REGION, BARE = {"from", "in", "at"}, {"in", "at", "on", "to", "for"}, set()
FITTING = {
    **dict.fromkeys(("drive", "direct", "charter", "shuttle", "special", "carriage", "train", "ship"), (TO, PAY)),
    **dict.fromkeys(("build", "hospital", "stay", "deliver", "load"), (PLACE | FROM | PAY,)),
    **dict.fromkeys(("cure", "research"), (PAY | {"on"},)),
    **dict.fromkeys(("irrigate", "prevent", "purify-water"), (REGION,)),
    **dict.fromkeys(("airlift", "travel-day-and-night"), ({"on", "for"}, TO)),
    **dict.fromkeys(("treat", "overseas-migration", "remove cubes"), (CUBES,)),
    **dict.fromkeys(("new-rails", "ring-railroads"), (FROM, TO) * 3),
    **dict.fromkeys(("government-grant", "grant"), (PLACE | TO, FROM)),
    **dict.fromkeys(("resilient-population", "resilience", "recover"), ({"on", "of", "for"},)),
    **dict.fromkeys(("hospital-founding", "calm", "outbreak", "second-chance"), (PLACE,)),
    **dict.fromkeys(("swap", "mail-correspondence", "fund"), (BARE, PAY)),
    "dispatch": (BARE, {"by", "via", "on", "with", "to"}, TO, PAY),
    "give": (BARE,),
    "take": (BARE,),
    "railroad": ({"to"}, {"to", "on"}),
    "purify": (REGION, PAY),
    "science-triumph": (REGION, {"for", "in"}),
    "ships-arrive": ({"to", "in", "at"}, PAY, BARE),
    "start": (CUBES,),
    "role": ({"of"},),
    "absorb": (PLACE, REGION | FROM | {"with"}),
    "patient": ({"from", "in"}, TO),
    "flee": (TO,),
    "cards for actions": (PAY, BARE),
    "cards for cubes": (PAY, CUBES | {"for"}) * 3,
    "character": (TO, {"for", "to"}),
    "funding": ({"to", "of", "at"},),
    "upgrade": (BARE, REGION, REGION, REGION | {"with"}),
}
"""The prepositions that suit each word of a move after its head, leaving out colours. The last entry repeats."""
BEFORE_A_PLAYER = {"give": TO, "take": FROM, "telegraph-message": TO, "send": TO, "upgrade": REGION | {"of"}}


class Table:
    """A position, and a seat that can move in it."""

    def __init__(self, game, position, seat):
        self.game, self.position, self.seat = game, position, seat
        self.state = position.state
        self.names = NAMES[: len(self.state.players)]
        self.roles = [player.role for player in self.state.players]

    def spelling(self, text):
        """None if it is refused."""
        try:
            return self.game.play(self.position, self.seat, text, self.names, Shuffler(Random(0))).move
        except Refusal:
            return None

    def effects(self, move):
        edition = self.game.edition_of(self.state)
        return moves.rehearse(edition, self.position, self.seat, move, self.names)[1].log_events

    def concerned(self, move):
        """The names that are true of a move: those in it or in what it does, and where its pawns stand."""
        names = set(move.split()) | set(re.findall(r"[a-z-]+", json.dumps(self.effects(move))))
        seats = {self.seat, *(seat for seat, role in enumerate(self.roles) if role in names)}
        if move.startswith(("event mail", "event telegraph", "event when", "character")):
            seats |= {deed.get("giver", self.seat) for deed in self.effects(move)}
            seats |= {seat for seat in self.state.seats if f"p{seat + 1}" in names}
        if move.startswith("order"):  # a card can be given by its place or by its name
            seen = self.game.view(self.position, self.seat).seen
            names |= {seen[int(place) - 1] for place in move.split() if place.isdecimal()}
        for region in REGIONS.keys() & set(move.split()) if self.game.name == "iberia" else ():
            names |= set(REGIONS[region].cities)
        goes_to_a_pawn = any(deed["kind"] in ("went", "dispatched", "sent") for deed in self.effects(move))
        for seat, player in enumerate(self.state.players):
            if seat in seats or (goes_to_a_pawn and player.city in move.split()):
                names |= {player.role, player.city, self.names[seat]}
        return names | {self.state.box.colour_of(name) for name in names}

    def head(self, words):
        """The word that says what kind of move it is, and the words after it."""
        box = self.state.box
        at = max((at for at, word in enumerate(words) if word in box.events), default=0) if words[0] == "event" else 0
        known = getattr(self.state, "unlocked", None) and self.state.unlocked.known.get(words[at])
        return getattr(known, "does", words[at]), words[at + 1 :]

    def fits(self, preposition, before, after):
        if not before or not after:
            return False
        head, said = self.head(before)
        if after[0] in COLOURS:
            return preposition in ({"for", "on", "with"} if head in ("cure", "research") else {"for", "on", "to"})
        if after[0] in self.roles and head in BEFORE_A_PLAYER:
            return preposition in BEFORE_A_PLAYER[head]
        names_no_pawn = head in ("airlift", "travel-day-and-night") and after[0] in self.state.box.cities
        if names_no_pawn or (head == "absorb" and after[0] in REGIONS):  # the word before can be left out
            return preposition in FITTING[head][-1]
        parts = FITTING.get(head, (PAY,) if after[0] in self.state.players[self.seat].hand else (BARE,))
        return preposition in parts[min(sum(word not in COLOURS for word in said), len(parts) - 1)]


def misreading(table, move, change, result):
    """Why the result is not what the changed words mean, or None."""
    word = change.word
    if change.kind == "preposition":
        without = table.spelling(" ".join((*change.before, *change.after))) if change.replaced else move
        sets_out = word == "from" and change.after[:1] == (table.state.players[table.seat].city,)
        if sets_out and result == table.spelling(" ".join((*change.before, *change.after[1:]))):
            return None
        if not table.fits(word, change.before, change.after):
            return "the preposition does not suit the word after it"
        return None if result == without else "the preposition changed the move"
    if change.kind == "number":
        digits = {"two": "2"}.get(word, word)
        counts = Counter(deed["kind"] for deed in table.effects(result))
        cubes = {"1", str(counts["treated"]), *map(str, Counter(result.split()).values())}
        about_cubes = counts["treated"] or result.startswith("flee") or "purify" in result
        spelt = digits in result.split() or (result.startswith("order") and set(digits) <= set(result))
        place = result.startswith("upgrade") and result.split()[1] == {"1": "first", "2": "second"}.get(digits)
        return None if spelt or place or (about_cubes and digits in cubes) else "the number was ignored"
    if change.kind == "name":
        typed = {one for one in change.text.split() if one == word or one in table.state.box.cities or one in COLOURS}
        ignored = typed - table.concerned(result)
        return f"{ignored} was ignored" if ignored else None
    if word == "except" or (word == "not" and result.startswith(("event science", "fund"))):
        return None if re.search(rf"(keep|except|^fund) .*\b{change.after[0]}", result) else "nothing was left out"
    if (word, change.before) in (("/", ()), ("=", ("funding",))):  # as before a command, and in "funding = 5"
        return None if result == move else "another move"
    if word == "when" and change.replaced == "when-the-plans-were-good":  # the beginning of a name will do
        return None if result == move else "another move"
    return f"the {change.kind} was ignored"


def legal_moves(name, seed):
    game, random = GAMES[name], Random(seed)
    options = {"patients": "on"} if name == "iberia" and seed % 2 else {}
    preferences = [
        with_defaults(game.preferences, {"pauses": "always", "tokens": "ask"} if name == "iberia" else {})
    ] * 3
    campaign = game.new_campaign(None) if name == "legacy" else None
    position = None
    for step, outcome in playout(game, with_defaults(game.options, options), preferences, random, campaign=campaign):
        if position and not game.result(position):
            yield Table(game, position, step.seat), step.move
            other = random.randrange(3)
            if move := random_move(game, position, other, placeholder_names(3), random):
                yield Table(game, position, other), move
        position = outcome.position


@pytest.mark.parametrize("name", ["pandemic", "iberia", "legacy"])
def test_a_changed_move_is_refused_or_does_what_it_says(name, full):
    random, tried, accepted, wrong = Random(0), Counter(), Counter(), []
    for seed in range(20 if full else 4):
        for table, move in legal_moves(name, seed):
            head = table.head(move.split())[0]
            tried[head] += 1
            if head == "name" or tried[head] > (20 if full else 4):  # any words at all can be a name
                continue
            move = table.spelling(move)
            mover = table.state.players[table.seat]
            near = table.state.box.linked.get(mover.city, ())
            names = [*table.names, *COLOURS, *near, *filter(table.state.box.colour_of, [mover.city, *mover.hand])]
            for change in mutations(move, names, random, 15 * len(move.split())):
                if result := table.spelling(change.text):
                    accepted[change.kind] += 1
                    if why := misreading(table, move, change, result):
                        wrong.append(f'"{change.text}" was played as "{result}": {why}')
    assert not wrong, "\n".join(wrong[:40])
    assert len(tried) > 12 and accepted["name"] and accepted["preposition"]
