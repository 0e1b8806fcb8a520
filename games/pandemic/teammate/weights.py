"""What the teammate cares about, and how much. Worths and costs are measured roughly in actions."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Weights:
    # Collecting a cure.
    cures: float = 1.0
    """Multiplies everything in this group."""
    scattered: float = 0.0
    """A set's last missing card. Until it comes, the others take up room in a hand."""
    cure: float = 20.0
    hand_over: float = 14.0
    """Arranging to pass one card, at some time in the future."""
    waiting: float = 1.8
    """Each turn spent waiting to draw a colour."""
    wasted_draws: float = 0.2
    """The share of cards that are lost to the hand limit or come too late."""
    hopeless: float = 90.0
    """A colour with too few cards left."""
    building: float = 9.0
    """Still having to build the place where a colour is cured."""
    hurry: float = 3.0
    """How much more cards matter as the turns left for each cure run down."""
    trip: float = 2.2
    """Each action between a full set of cards and where it is spent."""
    early_trip: float = 0.25
    """The same, for a set that is one card short."""

    # The share of an errand's gain that counts before it is run.
    errand: float = 0.7
    errand_step: float = 0.84
    """What is kept for each action that the pawns are away."""
    not_waiting: float = 0.7
    """What is kept if the first of two pawns has yet to arrive."""
    other_errands: float = 0.3
    greatest_errand: float = 25.0

    # Cards in hand.
    card: float = 0.9
    """Any card can pay a fare."""
    crowding: float = 1.4
    """Each card that leaves no room for the next draw."""
    squeeze: float = 0.3
    """The share of the cheapest useful card that is written off, for each such card that leaves no room."""
    event: float = 5.0
    """Keeping an Event for a better moment."""
    card_event: float = 4.0

    # A city's heat, by where its Infection card is: never turned, deep in a shuffled pile, or in the discards.
    unseen_heat: float = 0.12
    buried_heat: float = 0.4
    discarded_heat: float = 0.45

    # Cubes.
    cube: float = 0.7
    shortage: float = 0.25
    """Times the square of how far a colour's supply is below a safe one."""
    outbreak: float = 3.5
    last_outbreaks: float = 1.5
    """Times the turns still to survive for each outbreak that can be afforded."""
    chain: float = 0.6
    """What a full neighbour adds to an outbreak's cost."""
    risk_now: float = 0.9
    risk_of_three: float = 0.9
    risk_of_two: float = 0.32
    risk_of_one: float = 0.07
    """The share of an outbreak's cost borne by a city that is sure to be infected soon."""
    nearness: float = 0.35
    nearness_step: float = 0.7
    """The share of a treatment's gain that counts for standing there, and what is kept for each action away."""
    guard: float = 0.9
    """The share of the coming round's harm that counts as saved where a role keeps cubes off."""
    skipped_infection: float = 0.7
    """The share of an infection's harm that is gone for good, and not just put off."""

    # The search.
    beam: int = 16
    beam_per_city: int = 2
    beam_of_events: int = 5
