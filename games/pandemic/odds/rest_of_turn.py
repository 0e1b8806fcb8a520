"""Playing out the rest of a turn through the real rules, for every way that the cards could fall.

The branches advance together, one Infection card at a time, and those that reach the same board are merged. Where a
card has more possibilities than the work allows, a weighted sample goes on in their place.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple, TypeVar

from games.checkpoints import checkpoint
from games.pandemic.decks import CARDS_DRAWN, EPIDEMIC, Decks
from games.pandemic.moves import Edition
from games.pandemic.odds.epidemics import draw_chances
from games.pandemic.odds.infection_cards import handlings_of
from games.pandemic.odds.rules import Handling, odds_rules
from games.pandemic.piles import piles_of, sources
from games.pandemic.play import Play
from games.pandemic.position import Position, View
from games.pandemic.state import Asked, State
from games.pandemic.turn import close_actions

T = TypeVar("T")

MOST_CARDS = 1800
"""How many cards are played out in all. A count and not a time, so that a position always has the same odds."""
CUBES_PER_CARD = 4
"""Landing this many cubes after a card's first is as much work as one more card, and counts as one."""
SLIGHTEST = 1e-9
"""The chance given to something that no sample showed and nothing has ruled out."""


class Fact(NamedTuple):
    """Something that can come true before the next player acts."""

    kind: str
    """"turned" or "fatal" of a city's card, "outbreak" in a city, or "lost" to a cause."""
    of: str = ""
    """Empty for any city or cause."""


LOST, OUTBREAK, SEALED = Fact("lost"), Fact("outbreak"), Fact("sealed")


class Branch(NamedTuple):
    """One way that the turn could have gone so far, stopped where an Infection card is to be turned."""

    state: State
    draw: list[str]
    """Stands for the Player deck."""
    facts: frozenset[Fact]
    chance: float


class Card(NamedTuple):
    """A card that could be turned next in a branch, and the chance of both."""

    branch: Branch
    city: str
    chance: float
    is_last: bool


class Unshuffled:
    """A `Chance` that shuffles nothing, as each card is chosen from the piles when it is turned."""

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return list(items)


class RestOfTurn:
    """The chance of each `Fact` if the turn ends now and no Event is played. The view holds no hidden card."""

    def __init__(self, edition: Edition, view: View[Any], most_cards: int = MOST_CARDS) -> None:
        self.rules = odds_rules(view.state)
        self.exact = True
        self.survivable = False
        """Some branch that was played out did not lose."""
        self.cut_short = 0.0
        """The chance that the game ends with Infection cards still to be turned."""
        self.longest_chains: dict[str, int] = defaultdict(int)
        """The most outbreaks in any chain that began in each city."""
        self._chances: dict[Fact, float] = defaultdict(float)
        self._certain: frozenset[Fact] | None = None
        self._play, self._steps = edition.play, self.rules.steps(edition.steps)
        self._source = Random(0)
        self._waiting: dict[Hashable, Branch] = {}
        self._cards_played = self._further_cubes = 0

        self._begin(view)
        while self._waiting:
            self._turn_next_cards(most_cards)
        if self.rules.guessed:
            self._mark_inexact(frozenset())

    def chance(self, fact: Fact) -> float:
        """Return a fact's chance, which is 1 only if it is certain. A sample's 0 proves nothing: see `exact`."""
        return 1.0 if fact in (self._certain or ()) else min(self._chances.get(fact, 0.0), 1 - SLIGHTEST)

    def _begin(self, view: View[Any]) -> None:
        # With Epidemics on top, play stops at the draw, so that all before it is worked out only once.
        play = self._resume(view.state, [EPIDEMIC] * min(CARDS_DRAWN, view.player_cards))
        if any(ask.kind == Asked.TURN for ask in play.state.asks):
            close_actions(play)
        play.state.asks = []
        self._play_on(play, frozenset(), 1.0)
        if play.state.steps[:1] != ["draw"]:
            return
        _, before = self._waiting.popitem()
        any_city = next(iter(before.state.box.cities))
        for epidemics, chance in enumerate(draw_chances(view)):
            if chance:
                draw = [EPIDEMIC] * epidemics + [any_city] * (CARDS_DRAWN - epidemics)
                self._play_on(self._resume(before.state, draw), before.facts, chance)

    def _resume(self, state: State, draw: list[str]) -> Play[Any]:
        return self._play(Position(state, Decks(draw, [])), Unshuffled())

    def _turn_next_cards(self, most_cards: int) -> None:
        """Take every branch one card further, with a fair share of the work left."""
        branches, self._waiting = list(self._waiting.values()), {}
        ahead = [self._cards_ahead(branch.state, branch.draw) for branch in branches]
        cards = [card for branch, to_come in zip(branches, ahead, strict=True) for card in self._cards(branch, to_come)]
        if len(cards) > (share := max(1, self._cards_left(most_cards) // max(map(len, ahead)))):
            for card in cards:
                self._mark_inexact(card.branch.facts | {Fact("turned", card.city)})
            cards = _sample(cards, share, self._source)
        for branch, city, chance, is_last in cards:
            checkpoint()
            play = self._resume(branch.state, branch.draw)
            play.decks.infection = [city]
            self._steps[play.state.steps.pop(0)](play)
            self._play_on(play, branch.facts | {Fact("turned", city)}, chance, city)
            if play.state.ending and not is_last:
                self.cut_short += chance
        self._cards_played += len(cards)

    def _cards_left(self, most_cards: int) -> int:
        """How many more the work allows, if they are like those so far."""
        if not self._cards_played:
            return most_cards
        work = self._cards_played + self._further_cubes / CUBES_PER_CARD
        return int((most_cards - work) * self._cards_played / work)

    def _cards(self, branch: Branch, ahead: list[Handling]) -> Iterator[Card]:
        """Yield the next cards that need playing out. A harmless last card does not, which saves most of the work."""
        piles, is_last = piles_of(branch.state), len(ahead) == 1
        may_skip = is_last and ahead[0] != Handling.EPIDEMIC
        for place, share in sources(piles, from_bottom=ahead[0] != Handling.TOP):
            chance = branch.chance * share
            for city in piles[place].cards:
                if (turned := Fact("turned", city)) not in branch.facts:
                    self._chances[turned] += chance
                if may_skip and self.rules.is_harmless(branch.state, city):
                    self._finish(branch.facts | {turned})
                else:
                    yield Card(branch, city, chance, is_last)

    def _cards_ahead(self, state: State, draw: list[str]) -> list[Handling]:
        steps = ["epidemic"] * draw.count(EPIDEMIC) + ["infect"] if "draw" in state.steps else state.steps
        return [one for one in handlings_of(self.rules, state, steps) if one != Handling.INTENSIFY]

    def _needs_a_card(self, play: Play[Any]) -> bool:
        match play.state.steps[0]:
            case "draw":
                return len(play.decks.player) == CARDS_DRAWN and EPIDEMIC in play.decks.player
            case "infect":
                return bool(self.rules.infection(1))
        return play.state.steps[0] in ("epidemic", "infect city")

    def _play_on(self, play: Play[Any], before: frozenset[Fact], chance: float, card: str = "") -> None:
        """Play on until the next Infection card, the next turn or the end of the game."""
        state: State = play.state
        facts = set(before)
        while state.spread or (state.steps and not self._needs_a_card(play)):
            if state.spread:
                facts.update(self._spread(play))
            else:
                self._steps[state.steps.pop(0)](play)
        if state.steps and self.rules.before_a_card(play):
            self._mark_inexact(frozenset(facts))
            facts.add(SEALED)
        if state.ending not in ("", "won"):
            facts.update((LOST, Fact("lost", state.ending), Fact("fatal", card)))
        for fact in facts - before:
            self._chances[fact] += chance
        if state.steps:
            self._wait(play, frozenset(facts), chance)
        else:
            self._finish(frozenset(facts))

    def _spread(self, play: Play[Any]) -> list[Fact]:
        play.log_events.clear()
        self._steps["spread"](play)
        self._further_cubes += len(play.log_events[1:])
        if not (cities := [told["city"] for told in play.log_events if told["kind"] == "outbreak"]):
            return []
        self.longest_chains[cities[0]] = max(self.longest_chains[cities[0]], len(cities))
        return [OUTBREAK, *(Fact("outbreak", city) for city in cities)]

    def _wait(self, play: Play[Any], facts: frozenset[Fact], chance: float) -> None:
        state: State = play.state
        if len(state.infection_discards) + len(state.removed_cities) == len(state.box.cities):
            play.intensify()  # as the rules do when the deck has run out
        key = (
            facts,
            state.outbreaks,
            *(frozenset(cubes.items()) for cubes in state.cubes.values()),
            self.rules.other_pieces(state),
            *map(tuple, (play.decks.player, state.steps, *state.infection_piles)),
            tuple(state.borrowed),
            frozenset(state.infection_discards),
        )
        same = self._waiting.get(key)
        self._waiting[key] = Branch(state, play.decks.player, facts, chance + (same.chance if same else 0))

    def _finish(self, facts: frozenset[Fact]) -> None:
        self.survivable |= LOST not in facts
        self._narrow(facts)

    def _mark_inexact(self, facts: frozenset[Fact]) -> None:
        """Note that what follows these facts is not fully known, so nothing else can be certain."""
        self.exact = False
        self._narrow(facts)

    def _narrow(self, facts: frozenset[Fact]) -> None:
        self._certain = facts if self._certain is None else self._certain & facts


def _sample(cards: list[Card], size: int, source: Random) -> list[Card]:
    """About `size` of the cards, with their chances raised to stand for the rest.

    The likeliest are all kept. The others are taken at even intervals, city by city, so that each city has its share.
    """
    rest = sorted(cards, key=lambda card: card.chance)
    total, kept = sum(card.chance for card in rest), list[Card]()
    while len(kept) < size - 1 and rest[-1].chance * (size - len(kept)) >= total:
        kept.append(rest.pop())
        total -= kept[-1].chance
    interval = total / (size - len(kept))
    to_next = interval * source.random()
    for card in sorted(rest, key=lambda card: (card.city, source.random())):
        to_next -= card.chance
        if to_next < 0:
            kept.append(card._replace(chance=interval))
            to_next += interval
    return kept
