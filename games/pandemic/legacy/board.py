"""Legacy's map and calendar, and what panic does to a city."""

from games.pandemic.classic import board

NEW_LINKS = [("lima", "los-angeles"), ("buenos-aires", "santiago"), ("buenos-aires", "johannesburg")]
MISSING_LINKS = [("baghdad", "karachi"), ("bangkok", "chennai")]
LINKS = [*(link for link in board.LINKS if link not in MISSING_LINKS), *NEW_LINKS]

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
OBJECTIVES_NEEDED = (1, 1, 2, 2, 3, 3, 3, 3, 3, 3, 3, 2)
MOST_OBJECTIVES = 5
EPIDEMIC_CARDS = 5
FIRST_FUNDING, FUNDING_STEP, MOST_FUNDING = 4, 2, 10
SCAR_SLOTS = 2

RIOTING, COLLAPSING, FALLEN = 2, 4, 5
PANIC_NAMES = ("calm", "unstable", "rioting", "rioting", "collapsing", "fallen")

COMMON_STRUCTURE, EFFICIENT, EASIER, SUPPRESSED = 1, 2, 3, 4
MUTATIONS = {
    COMMON_STRUCTURE: "its cure needs no station",
    EFFICIENT: "its cure takes no action, on anyone's turn",
    EASIER: "its cure needs 1 card fewer",
    SUPPRESSED: "Treat removes all of it from a city",
}


def toll(panic: int) -> int:
    """Return how many cards of its colour it costs to drive into a city with this panic."""
    return max(0, panic - COLLAPSING + 1)
