"""What the teammate cares about, and how much. Worths and costs are measured roughly in actions.

The defaults are Pandemic's. They and Iberia's were tuned together by self-play, so change one only with a measurement:
docs/performance.md says how.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import exp

WHOLE_GAME = 24
"""Turns."""


def by_stage(early: float, turns_left: int) -> float:
    """Return a factor that is 1 halfway through a game. If `early` is positive, it is higher before and lower after."""
    return exp(early * (turns_left / WHOLE_GAME - 0.5))


@dataclass(frozen=True, eq=False)
class Weights:
    """The weights that every Pandemic game's scoring has."""

    # Collecting a cure.
    cures: float = 0.49
    """Multiplies everything in this group."""
    missing: tuple[float, ...] = (21.0, 10.0, 4.5, 3.4, 3.1)
    """A set's last missing card, the one before it, and so on. Until they come, the others take up room in a hand."""
    cure: float = 42.0
    hand_over: float = 12.0
    """Arranging to pass one card, at some time in the future."""
    easy_hand_over: float = 0.27
    """The share of that for a role that can give any card, or give from afar."""
    waiting: float = 1.4
    """Each turn spent waiting to draw a colour."""
    wasted_draws: float = 0.028
    """The share of cards that are lost to the hand limit."""
    hopeless: float = 70.0
    """A colour with too few cards or turns left."""
    turns_to_cure: float = 0.8
    turns_to_hand_over: float = 2.1
    building: float = 26.0
    """Still having to build the place where a colour is cured."""
    hurry: float = 1.0
    """How much more cards matter as the turns left for each cure run down."""
    last_turns: float = 1.6
    """How much more they matter at the very end, however few cures are left."""
    pair: float = 1.4
    larger_team: float = 0.3
    """How much they matter to two players, and how much more than 1 for each further player."""
    trip: float = 2.5
    """Each action between a full set of cards and where it is spent."""
    early_trip: float = 0.29
    """The same, for a set that is one card short."""
    missed_trip: float = 2.6
    """The actions added to a trip that is too long for its player's last turn."""

    # The share of an errand's gain that counts before it is run.
    errand: float = 0.6
    errand_step: float = 0.76
    """What is kept for each action that the pawns are away."""
    not_waiting: float = 0.56
    """What is kept if the first of two pawns has yet to arrive."""
    any_card: float = 0.96
    from_afar: float = 0.73
    to_build: float = 0.64
    """What is kept if only one pawn has to move: for either kind of easy giver, and for building."""
    missed_errand: float = 0.44
    """What is kept if it cannot be run before the taker's last turn."""
    other_errands: float = 0.28
    greatest_errand: float = 37.0

    # Cards in hand.
    card: float = 1.7
    """Any card can pay a fare."""
    early_card: float = -0.39
    """For `by_stage`."""
    crowding: float = 2.3
    """Each card that leaves no room for the next draw."""
    forced_discard: float = 0.3
    """The share of the cheapest useful card that is written off, for each such card that leaves no room."""
    event: float = 7.8
    events: Mapping[str, float] = field(default_factory=dict)
    """Keeping an Event for a better moment: most of them, and the others by their cards."""
    event_turns: float = 9.1
    """Over these last turns, an Event that is kept loses its worth."""
    crowded_event: float = 1.0
    """What is left of its worth when the coming draw may force the Event out."""
    card_event: float = 4.1
    """Added for one that passes cards."""

    # A city's heat, by where its Infection card is: never turned, deep in a shuffled pile, or in the discards.
    unseen_heat: float = 0.093
    buried_heat: float = 0.49
    discarded_heat: float = 0.38
    epidemic_now: float = 0.55
    epidemic_soon: float = 0.067
    """Added to a discard's heat, times the chance of an Epidemic in the next draw, and in the next few."""
    covered: float = 0.27
    """The share of a shuffled pile's heat that is lost if an Epidemic soon puts another on top."""
    horizon: float = 3.6
    """The cards for this many turns, from the top of the deck, are as hot as can be."""
    stray_heat: float = 0.071
    """For cubes outside their own colour's cities, which only an outbreak can add to."""
    turn_heat: float = 0.1
    """The chance, for each unit of heat, of being infected in any one turn."""

    # Cubes.
    cube: float = 0.98
    early_cube: float = 1.2
    """For `by_stage`."""
    shortage: float = 0.28
    """Times the square of how far a colour's supply is below a safe one."""
    outbreak: float = 3.5
    last_outbreaks: float = 3.4
    """Times the turns still to survive for each outbreak that can be afforded."""
    spare_turns: float = 3.2
    """Added to the turns to survive, so that outbreaks never come to look free."""
    per_epidemic: float = 0.27
    per_cure: float = 0.23
    """Roughly the share by which an outbreak costs more for each Epidemic to come, and less for each cure found."""
    per_link: float = 0.91
    """Each cube that an outbreak would spread."""
    well_linked: float = 0.0
    """The share taken off for each link beyond the usual, as such a city is often passed and easily guarded."""
    chain: float = 1.3
    chain_to_two: float = 0.24
    """What a full neighbour adds to an outbreak's cost: in a full city, and in one with two cubes."""
    risk_now: float = 1.2
    risk_of_three: float = 0.8
    risk_of_two: float = 0.27
    risk_of_one: float = 0.059
    """The share of an outbreak's cost borne by a city that is sure to be infected soon."""
    nearness: float = 0.21
    nearness_step: float = 0.59
    """The share of a treatment's gain that counts for standing there, and what is kept for each action away."""
    healer: float = 1.6
    out_of_reach: float = 0.94
    """Multiply that share for a role that treats faster, and for a pawn that is more than a turn away."""
    own_spot: float = 0.21
    """How much of its own best trouble spot a pawn also counts for, even if another pawn is nearer."""
    remote_pawn: float = 0.51
    """Each action between a pawn and the average city that is soon to be infected."""
    guard: float = 0.4
    """The share of the coming round's harm that counts as saved where a role keeps cubes off."""
    skipped_infection: float = 0.7
    """The share of an infection's harm that is gone for good, and not just put off."""

    # The search.
    beam: int = 22
    beam_per_city: int = 3
    beam_of_events: int = 5
