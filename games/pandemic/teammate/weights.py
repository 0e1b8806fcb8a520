"""What the teammate cares about, and how much. Worths and costs are measured roughly in actions."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Weights:
    """The weights that every Pandemic game's scoring has."""

    # Collecting a cure.
    cures: float = 0.9
    """Multiplies everything in this group."""
    scattered: float = 20.0
    """A set's last missing card. Until it comes, the others take up room in a hand."""
    cure: float = 20.0
    hand_over: float = 12.0
    """Arranging to pass one card, at some time in the future."""
    waiting: float = 2.5
    """Each turn spent waiting to draw a colour."""
    wasted_draws: float = 0.05
    """The share of cards that are lost to the hand limit."""
    hopeless: float = 60.0
    """A colour with too few cards or turns left."""
    turns_to_cure: float = 2.0
    turns_to_hand_over: float = 2.0
    building: float = 29.0
    """Still having to build the place where a colour is cured."""
    hurry: float = 1.5
    """How much more cards matter as the turns left for each cure run down."""
    larger_team: float = 0.6
    """How much more they matter for each player beyond two, as the draws are spread over more hands."""
    trip: float = 2.7
    """Each action between a full set of cards and where it is spent."""
    early_trip: float = 0.4
    """The same, for a set that is one card short."""

    # The share of an errand's gain that counts before it is run.
    errand: float = 0.55
    errand_step: float = 0.83
    """What is kept for each action that the pawns are away."""
    not_waiting: float = 0.7
    """What is kept if the first of two pawns has yet to arrive."""
    other_errands: float = 0.3
    greatest_errand: float = 25.0

    # Cards in hand.
    card: float = 0.9
    """Any card can pay a fare."""
    crowding: float = 3.2
    """Each card that leaves no room for the next draw."""
    squeeze: float = 0.18
    """The share of the cheapest useful card that is written off, for each such card that leaves no room."""
    event: float = 4.7
    """Keeping an Event for a better moment."""
    crowded_event: float = 0.6
    """What is left of that when the coming draw may force the Event out."""
    card_event: float = 4.0
    """Added for one that passes cards."""

    # A city's heat, by where its Infection card is: never turned, deep in a shuffled pile, or in the discards.
    unseen_heat: float = 0.12
    buried_heat: float = 0.4
    discarded_heat: float = 0.45

    # Cubes.
    cube: float = 0.7
    shortage: float = 0.35
    """Times the square of how far a colour's supply is below a safe one."""
    outbreak: float = 2.5
    last_outbreaks: float = 2.0
    """Times the turns still to survive for each outbreak that can be afforded."""
    chain: float = 0.6
    """What a full neighbour adds to an outbreak's cost."""
    risk_now: float = 0.9
    risk_of_three: float = 0.85
    risk_of_two: float = 0.28
    risk_of_one: float = 0.06
    """The share of an outbreak's cost borne by a city that is sure to be infected soon."""
    nearness: float = 0.25
    nearness_step: float = 0.7
    """The share of a treatment's gain that counts for standing there, and what is kept for each action away."""
    guard: float = 1.0
    """The share of the coming round's harm that counts as saved where a role keeps cubes off."""
    skipped_infection: float = 0.7
    """The share of an infection's harm that is gone for good, and not just put off."""

    # The search.
    beam: int = 18
    beam_lost_per_player: int = 3
    """Beyond two, as each one makes a position slower to judge."""
    beam_per_city: int = 3
    beam_of_events: int = 5
