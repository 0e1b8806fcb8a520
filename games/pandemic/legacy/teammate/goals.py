"""The work left on each kind of objective, in actions. It is 0 exactly when the objective is met."""

from abc import ABC, abstractmethod
from math import inf

from games.pandemic.board import COLOURS
from games.pandemic.legacy.board import RIOTING
from games.pandemic.legacy.story.format import STATION, Objective
from games.pandemic.legacy.story_moves import places_for
from games.pandemic.legacy.teammate.edition_state import FAR, NOTHING, BoardFacts, Node
from games.pandemic.teammate.distances import members
from games.pandemic.teammate.search_state import piles, piles_in

ITEM = FAR + 2
"""The work of one item. It exceeds any journey, or finishing one item would look worse than standing ready to."""
CURE, CUBE = 16, 1.5


class Goal(ABC):
    """The teammate's estimate of the work left on one objective."""

    steers = True
    """Whether its work is part of a plan's score. Cures and outbreaks are scored in any case."""

    def __init__(self, facts: BoardFacts, objective: Objective, start: Node) -> None:
        self.facts, self.objective, self.start = facts, objective, start
        self.cities = facts.graph.bits(objective.cities) or facts.graph.city_cards
        self.colours = sum(1 << COLOURS.index(colour) for colour in set(objective.colours))

    @abstractmethod
    def work(self, node: Node) -> float: ...

    def difficulty(self) -> float:
        return self.work(self.start)

    def places(self) -> int:
        """Return the cities that might be worth a long journey."""
        return 0

    def cures(self) -> tuple[int, int]:
        """Return the colours that must be cured, and how many cures are needed in all."""
        return 0, 0

    def _short(self, done: int) -> int:
        return max(self.objective.count - done.bit_count(), (self.colours & ~done).bit_count())


class Cure(Goal):
    """Curing some diseases."""

    steers = False

    def work(self, node: Node) -> float:
        return CURE * self._short(node.cured)

    def cures(self) -> tuple[int, int]:
        return self.colours, self.objective.count


class Eradicate(Goal):
    """Eradicating some diseases, the easiest first."""

    def __init__(self, facts: BoardFacts, objective: Objective, start: Node) -> None:
        super().__init__(facts, objective, start)
        self._boards: dict[int, list[tuple[int, int]]] = {}

        def effort(colour: int) -> tuple[int, float]:
            held = max((hand & facts.graph.of_colour[colour]).bit_count() for hand in start.hands)
            cards = 0 if start.cured >> colour & 1 else CURE - 2 * held
            return -(self.colours >> colour & 1), cards + CUBE * self._board(start.cubes)[colour][0]

        self.targets = sorted(range(len(COLOURS)), key=effort)[: self._short(0)]

    def _board(self, cubes: int) -> list[tuple[int, int]]:
        """Return, for each colour, its cubes plus two for each city to visit, and those cities."""
        if (board := self._boards.get(cubes)) is None:
            board = self._boards[cubes] = [(0, 0)] * len(COLOURS)
            for city, colour, number in piles(cubes):
                board[colour] = board[colour][0] + number + 2, board[colour][1] | 1 << city
        return board

    def work(self, node: Node) -> float:
        board, work = self._board(node.cubes), 0.0
        if self._short(sum(1 << colour for colour in members(node.cured) if not board[colour][0])) <= 0:
            return 0
        for colour in self.targets:
            cubes, cities = board[colour]
            away = min(self.facts.near(cities)[pawn] for pawn in node.pawns) if cities else 0
            work += (1 + CUBE * cubes + away / 2) if node.cured >> colour & 1 else CURE + CUBE * cubes
        return work

    def difficulty(self) -> float:
        return super().difficulty() + CURE

    def places(self) -> int:
        return sum(self._board(self.start.cubes)[colour][1] for colour in self.targets[:1])

    def cures(self) -> tuple[int, int]:
        return sum(1 << colour for colour in self.targets), 0


class CityTasks(Goal):
    """A goal that needs something done in several cities, perhaps for a card each."""

    @abstractmethod
    def done(self, node: Node) -> int: ...

    @abstractmethod
    def open_to(self, node: Node, seat: int) -> int: ...

    def work(self, node: Node) -> float:
        if (left := self.objective.count - self.done(node)) <= 0:
            return 0
        near = self.facts.near
        return ITEM * left + min([near(self.open_to(node, seat))[pawn] for seat, pawn in enumerate(node.pawns)])

    def places(self) -> int:
        cities = self.open_to(self.start, self.facts.state.active)
        return cities if cities.bit_count() <= FAR else 0


class Build(CityTasks):
    """Building stations or one of the story's structures."""

    def __init__(self, facts: BoardFacts, objective: Objective, start: Node) -> None:
        super().__init__(facts, objective, start)
        self.kind = NOTHING if objective.what == STATION else facts.structures.index(objective.what)
        self.allowed = self.cities & ~(facts.with_panic(RIOTING) if self.kind == NOTHING else 0)

    def _built(self, node: Node) -> int:
        return (node.sites if self.kind == NOTHING else node.extra.built[self.kind]) & self.cities

    def done(self, node: Node) -> int:
        built = self._built(node)
        if self.objective.spread:
            return sum(bool(built & suit) for suit in self.facts.graph.of_colour)
        return built.bit_count()

    def open_to(self, node: Node, seat: int) -> int:
        facts, built, hand = self.facts, self._built(node), node.hands[seat]
        if self.kind != NOTHING:
            hand = facts.payable(facts.unlocked.structures[self.objective.what].costs, seat, hand)
        return hand & self.allowed & ~(facts.suits_of(built) if self.objective.spread else built)


class Act(CityTasks):
    """Taking one of the story's actions in several cities."""

    def __init__(self, facts: BoardFacts, objective: Objective, start: Node) -> None:
        super().__init__(facts, objective, start)
        state, self.kind = facts.state, facts.actions.index(objective.what)
        self.action, players = facts.unlocked.actions[objective.what], len(state.players)
        useful = facts.with_panic(1) if self.action.does == "calm" else facts.graph.city_cards

        def places(*turns_on: int) -> int:
            cities = (city for turns in turns_on for city in places_for(state, self.action, turns))
            return facts.graph.bits(cities) & useful

        self.now = places(0)
        waits = ((seat - state.active - 1) % players + 1 for seat in state.seats)
        self.next_turn = [places(wait) & ~start.extra.deeds[self.kind] or places(wait + players) for wait in waits]
        """Where a wandering structure will be when each seat next plays."""

    def done(self, node: Node) -> int:
        return node.extra.deeds[self.kind].bit_count()

    def open_to(self, node: Node, seat: int) -> int:
        cities = self.next_turn[seat] | (self.now if node.actions and seat == self.facts.state.active else 0)
        return cities & ~node.extra.deeds[self.kind] & self.facts.payable(self.action.costs, seat, node.hands[seat])


class Deliver(Goal):
    """Fetching and delivering cargo."""

    def __init__(self, facts: BoardFacts, objective: Objective, start: Node) -> None:
        super().__init__(facts, objective, start)
        self.kind = facts.cargo.index(objective.what)

    def work(self, node: Node) -> float:
        extra, facts = node.extra, self.facts
        if (left := self.objective.count - extra.delivered[self.kind]) <= 0:
            return 0
        home = facts.near(facts.destinations(node, self.kind))
        pawns = list(zip(node.pawns, extra.carried, strict=True))
        trips = sorted(home[pawn] + 2 for pawn, cargo in pawns if cargo == self.kind)[:left]
        free = [facts.distances[pawn] for pawn, cargo in pawns if cargo == NOTHING]
        fetches = sorted(
            home[city] + 4 + min([FAR, *(row[city] for row in free)]) for city in members(extra.waiting[self.kind])
        )
        return sum(trips) + sum(fetches[: left - len(trips)]) + 2 * left

    def places(self) -> int:
        return self.start.extra.waiting[self.kind] | self.facts.destinations(self.start, self.kind)


class Clear(Goal):
    """Having no cubes in some cities after an epidemic."""

    def work(self, node: Node) -> float:
        infected = {city: piles_in(node.cubes, city) for city in members(self.cities)}
        cubes = sum(number + 1 for there in infected.values() for _, number in there)
        early = self.objective.count - self.facts.state.epidemics
        if early > 0:
            return ITEM * early + CUBE * cubes / (1 + early)
        near = self.facts.near(sum(1 << city for city, there in infected.items() if there))
        return cubes and CUBE * cubes + min(near[pawn] for pawn in node.pawns) / 2

    def places(self) -> int:
        return self.cities


class Endure(Goal):
    """Getting through some epidemics with few outbreaks."""

    steers = False

    def work(self, node: Node) -> float:
        return self.difficulty()

    def difficulty(self) -> float:
        state = self.facts.state
        spare = self.objective.outbreaks - state.outbreaks
        return inf if spare < 0 else 2 * ITEM * max(1, self.objective.count - state.epidemics) / (1 + spare)


class OutOfReach(Goal):
    """A goal that cannot be met, because its structure, action or cargo is not in play."""

    steers = False

    def work(self, node: Node) -> float:
        return inf


KINDS: dict[str, type[Goal]] = {
    kind.__name__.lower(): kind for kind in (Cure, Eradicate, Build, Act, Deliver, Clear, Endure)
}


def goal_for(facts: BoardFacts, objective: Objective, start: Node) -> Goal:
    in_play = {"build": [STATION, *facts.structures], "act": facts.actions, "deliver": facts.cargo}
    reachable = objective.what in in_play.get(objective.goal, [objective.what])
    return (KINDS[objective.goal] if reachable else OutOfReach)(facts, objective, start)
