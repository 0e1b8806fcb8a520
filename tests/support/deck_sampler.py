"""Decks that agree with a Pandemic game's log, found by dealing afresh and discarding what the log rules out.

It shares none of the odds' bookkeeping, so it can be used to check them.
"""

from collections import Counter
from itertools import accumulate, permutations, product

from games.pandemic.decks import EPIDEMIC, Decks


class DeckSampler:
    """Deals hidden decks that somebody who had watched the whole game would think possible."""

    def __init__(self, position, log_events):
        state, decks = position.state, position.decks
        self.cities = sorted({*decks.infection, *state.infection_discards})
        self.log = []
        self.dealt, self.drawn = len(decks.player), 0
        size, larger = divmod(self.dealt, state.epidemic_cards)
        ends = list(accumulate((size + (pile < larger) for pile in range(state.epidemic_cards)), initial=0))
        # Every way that the Epidemics could lie, by their places in the deck as dealt, with its weight.
        self.layouts = Counter(product(*map(range, ends, ends[1:])))
        self.watch(log_events)

    def watch(self, log_events):
        for fact in log_events:
            match fact["kind"]:
                case "drew":
                    for card in fact["cards"]:
                        self.layouts = {
                            places: weight
                            for places, weight in self.layouts.items()
                            if (self.drawn in places) == (card == EPIDEMIC)
                        }
                        self.drawn += 1
                case "peeked":
                    self._reorder(range(self.drawn, self.drawn + fact["cards"]))
                case "first-cubes":
                    self.log += [("top", city) for city, _ in fact["cubes"]]
                case "infection":
                    self.log.append(("bottom" if fact["good_season"] else "top", fact["city"]))
                case "epidemic" | "resilient":
                    self.log.append((fact["kind"], fact["city"]))
                case "foresaw":
                    self.log.append(("forecast", fact["cards"]))

    def _reorder(self, top):
        before, self.layouts = self.layouts, Counter()
        for order in permutations(top):
            moved = dict(zip(top, order, strict=True))
            for places, weight in before.items():
                self.layouts[tuple(map(moved.get, places, places))] += weight

    def epidemic_chance(self):
        layouts = self.layouts.items()
        some = sum(weight for places, weight in layouts if self.drawn in places or self.drawn + 1 in places)
        return some / sum(self.layouts.values())

    def decks(self, state, count, source):
        for places in source.choices(list(self.layouts), list(self.layouts.values()), k=count):
            player = [EPIDEMIC if place in places else self.cities[0] for place in range(self.drawn, self.dealt)]
            while (infection := self._infection_deck(state, source)) is None:
                pass
            yield Decks(player, infection)

    def _infection_deck(self, state, source):
        """Replay the log with cards that show only which shuffle they were last in. None if they belie it."""
        shuffles, deck, discards, shuffle_due = [list(self.cities)], [0] * len(self.cities), [], False

        def shuffle():
            deck[:0] = [len(shuffles)] * len(discards)
            shuffles.append(discards.copy())
            discards.clear()

        for kind, what in self.log:
            if kind == "resilient":
                discards.remove(what)
                continue
            if shuffle_due or not deck:
                shuffle()
            shuffle_due = kind == "epidemic"
            if kind == "forecast":
                deck[:what] = source.sample(deck[:what], what)
                continue
            cards = shuffles[deck.pop(0 if kind == "top" else -1)]
            if what not in cards:
                return None
            cards.remove(what)
            discards.append(what)
        if shuffle_due and not state.infection_discards:
            shuffle()
        for cards in shuffles:
            source.shuffle(cards)
        return [shuffles[last].pop() for last in deck]
