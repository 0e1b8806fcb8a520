"""How the teammate scores a position in Legacy."""

from functools import cached_property
from math import inf

from games.pandemic.board import COLOURS, FULL_CITY
from games.pandemic.classic.teammate.world import WorldPlanner
from games.pandemic.legacy import objectives
from games.pandemic.legacy.board import FALLEN, RIOTING, SCAR_SLOTS
from games.pandemic.legacy.state import State
from games.pandemic.legacy.story.format import Event
from games.pandemic.legacy.teammate.cures import LegacyCures, LegacyHands
from games.pandemic.legacy.teammate.edition_state import WEIGHTS, BoardFacts, EditionState, Node
from games.pandemic.legacy.teammate.goals import Endure, Goal, goal_for
from games.pandemic.legacy.unlocked import CIVILIANS
from games.pandemic.position import View
from games.pandemic.teammate.collecting import Collector
from games.pandemic.teammate.distances import members
from games.pandemic.teammate.planner import VICTORY
from games.pandemic.teammate.search_state import ALL_CURED, Words, count
from games.pandemic.teammate.threats import Danger


class LegacyPlanner(WorldPlanner[EditionState]):
    """A planner that chooses among the objectives, and counts scars and lost characters as costs."""

    weights = WEIGHTS
    state: State

    def __init__(self, view: View[State]) -> None:
        self.state = state = view.state
        self.facts = facts = BoardFacts(state)
        self.graph = facts.graph
        collectors = [
            Collector(state.cards_to_cure(seat, COLOURS[0]), facts.distances, player.role == "researcher")
            for seat, player in enumerate(state.players)
        ]
        super().__init__(view, collectors, (), state.stations, state.cured, facts.edition_state())
        self.traits = facts.traits[self.seat]
        self.no_flights = 0 if self.traits.ignores_panic else facts.with_panic(RIOTING)
        self.stowaways = sorted({COLOURS.index(colour) for colour in state.unlocked.stows_away})
        unmet = {word: one for word, one in state.unlocked.objectives.items() if word not in state.met}
        self.goals = {word: goal_for(facts, objective, self.start) for word, objective in unmet.items()}
        self.pursued = self._worth_pursuing()
        self.steering = [(goal, self._goal_weight(goal)) for goal in self.goals.values() if goal.steers]
        self.caution = 1 + WEIGHTS.endurance * any(isinstance(goal, Endure) for goal in self.pursued)
        unwanted = self._unwanted_cures()
        self.hands = LegacyHands(
            facts, collectors, self.next_seat, self.undrawn, self.expected.turns_left, self.start.cured | unwanted
        )
        self.hands.collecting = state.collecting
        self.cures = LegacyCures(self.hands, facts, unwanted)
        self.outbreak_costs = [self._outbreak_cost(seat) for seat in state.seats]
        self._spread: dict[int, float] = {}

    def _worth_pursuing(self) -> list[Goal]:
        """Choose the mandatory goals, and enough of the easiest others to win."""
        goals = sorted(self.goals.values(), key=lambda goal: (not goal.objective.mandatory, goal.difficulty()))
        short = objectives.needed(self.state) - (len(self.state.unlocked.objectives) - len(goals))
        needed = (goal for at, goal in enumerate(goals) if at < short or goal.objective.mandatory)
        return [goal for goal in needed if goal.difficulty() < inf]

    def _goal_weight(self, goal: Goal) -> float:
        if goal not in self.pursued:
            return WEIGHTS.objective * WEIGHTS.fallback
        work = sum(other.difficulty() for other in self.pursued if other.steers)
        return WEIGHTS.objective + WEIGHTS.deadline * min(2.0, work / (4 * self.expected.turns_left + 4))

    def _unwanted_cures(self) -> int:
        """Return the colours whose cards are free to spend. One spare cure is kept, as draws may favour it."""
        wanted, number = self.start.cured, 0
        for colours, needed in (goal.cures() for goal in self.pursued):
            wanted, number = wanted | colours, max(number, needed)
        number += number > self.start.cured.bit_count() or not number

        def held(colour: int) -> int:
            cards = [(hand & self.graph.of_colour[colour]).bit_count() for hand in self.start.hands]
            return sum(cards) + max(cards)

        for colour in sorted(members(ALL_CURED & ~wanted), key=held, reverse=True):
            wanted |= (wanted.bit_count() < number) << colour
        return ALL_CURED & ~wanted

    def _outbreak_cost(self, seat: int) -> float:
        """Return what an outbreak would cost this seat's character."""
        role = self.roles[seat]
        if role in CIVILIANS:
            return WEIGHTS.scar * 2
        return WEIGHTS.lost_character if len(self.state.ledger.scars.get(role, ())) >= SCAR_SLOTS else WEIGHTS.scar

    def wins(self, node: Node) -> bool:
        met = [word for word, goal in self.goals.items() if not goal.work(node)]
        return bool(met) and objectives.enough(self.state, [*self.state.met, *met])

    def score(self, node: Node) -> float:
        extra = [goal.work(node) for goal, _ in self.steering]
        if (node.cured != self.start.cured or not all(extra)) and self.wins(node):
            return VICTORY
        danger = self.threats.of(node.cubes)
        return (
            node.credit
            + self.cures.worth(node)
            - sum([work * weight for work, (_, weight) in zip(extra, self.steering, strict=True)])
            + self.caution * (self.threats.nearness(danger, node.pawns) - danger.cost)
            + self.extra_worth(node, danger)
        )

    def extra_worth(self, node: Node, danger: Danger) -> float:
        if (away := self._spread.get(node.sites)) is None:
            away = self._spread[node.sites] = self._to_a_station(node.sites)
        worth = -WEIGHTS.stations * away
        for colour in members(node.cured):
            worth += WEIGHTS.cured + WEIGHTS.eradication * (not danger.on_board[colour])
        worth *= self.future
        for cost, city in zip(self.outbreak_costs, node.pawns, strict=True):
            if count(node.cubes, city, self.graph.colour[city]) == FULL_CITY:
                falls = self.facts.panic[city] == FALLEN - 1
                worth -= self.threats.this_round[city] * (WEIGHTS.lost_character if falls else cost)
        return worth

    def _to_a_station(self, stations: int) -> float:
        rows = [self.graph.by_road[city] for city in members(stations)] or [self.facts.near(0)]
        return sum(map(min, zip(*rows, strict=True))) / len(self.graph.cities)

    @cached_property
    def places_of_interest(self) -> tuple[int, ...]:
        errands = (city for goal in self.pursued for city in members(goal.places()))
        return tuple(sorted({*super().places_of_interest, *errands}))

    def aims(self, end: Node) -> list[tuple[float, str]]:
        gains = ((weight * (goal.work(self.start) - goal.work(end)), goal.objective) for goal, weight in self.steering)
        return [(gain, f"This works towards the objective {objective.name}.") for gain, objective in gains]

    def describe(self, words: Words) -> str:
        name = self.state.unlocked.name
        match words:
            case "load", cargo:
                return f"load the {name(cargo)}"
            case ("deliver",):
                return "deliver the cargo"
            case verb, *_ if verb in self.state.unlocked.actions:
                return f"take the {name(verb)} action"
            case verb, *_ if verb.startswith("build-"):
                return f"build a {name(verb.removeprefix('build-'))}"
            case "build", *_:
                return "build a research station"
            case "event", event, *_:
                return f"play {name(event)}"
        return super().describe(words)

    def explain(self, words: Words, before: Node, after: Node) -> str | None:
        unlocked = self.state.unlocked
        if words[0] == "event" and (event := unlocked.lookup(Event, words[1])).does not in ("airlift", "grant"):
            return f"{event.name} does most good now: {event.brief[0].lower()}{event.brief[1:]}."
        if words[0] == "cure":
            return f"You have the cards to cure {self.diseases[COLOURS.index(words[1])]}."
        if before.extra[:-1] == after.extra[:-1] and before.sites == after.sites:
            return None
        served = (goal for goal, _ in self.steering if goal.work(after) < goal.work(before))
        if goal := next(served, None):
            return f"The aim is to {self.describe(words)}, which counts towards the objective {goal.objective.name}."
        return None if words[0] == "build" else f"It is worth the cost to {self.describe(words)}."
