"""The guided game of Pandemic."""

from games.pandemic import tutorial
from games.pandemic.decks import EPIDEMIC
from games.pandemic.tutorial import MOVING, OUTBREAKS, SHARING, TREATING
from games.tutorial import THE_REST, Step, Tutorial

CURING = "A cure"

INFECTED = ("chicago", "sao-paulo", "tokyo", "cairo", "essen", "delhi", "lagos", "manila", "moscow")
INFECTIONS = (*INFECTED, "jakarta", "riyadh", "lima", "osaka", THE_REST, "istanbul")
HANDS = ("paris", "london", "sao-paulo", "lima", "montreal", "algiers", "sydney", "santiago")
DRAWS = ("madrid", "bogota", "tehran", "taipei", "khartoum", EPIDEMIC, "karachi", "beijing")
# In the order of the set-up's shuffles: both decks, the Player deck's four piles, and the roles.
DEAL = (INFECTIONS, (*HANDS, *DRAWS), DRAWS, (), (), (), ("scientist", "medic"))

STEPS = (
    Step(
        MOVING,
        "You and your partner win together by curing four diseases, whose cubes are spreading over the map. You have 4 "
        "actions a turn. Your pawn is marked Y. For one action, you can drive along a line to the next city.",
        "Drive from Atlanta to Chicago.",
        "drive chicago",
    ),
    *tutorial.treating("Chicago"),
    Step(
        TREATING,
        "Chicago is safe for now. Your partner holds the Montréal card, which you want, and will meet you there.",
        "Drive to Montréal.",
        "drive montreal",
    ),
    *tutorial.first_draw("drive chicago; treat; drive montreal; end"),
    Step(
        SHARING,
        "A cure takes 5 cards of one colour in one hand, or 4 for you, the Scientist. You hold 3 blue. Two players in "
        "the same city can pass that city's card between them, for one action.",
        "Take the Montréal card from your partner.",
        "take montreal",
    ),
    Step(
        "Flying",
        "Cards are also tickets. A direct flight discards a card to take you to its city. São Paulo has 3 cubes, and "
        "you can spare its yellow card.",
        "Take a direct flight to São Paulo.",
        "direct sao-paulo",
    ),
    Step("Flying", "That saved you a long drive, and you have 2 actions left.", "Treat São Paulo.", "treat"),
    Step("Flying", "One more will leave it well clear of danger.", "Treat São Paulo again.", "treat"),
    *tutorial.epidemic_and_outbreak(
        "Istanbul",
        ("sao-paulo", "lagos", "istanbul", "manila"),
        "drive new-york; drive london; drive essen; treat; end",
    ),
    Step(
        OUTBREAKS,
        f"{tutorial.outbreak_text('Istanbul')} Now for your cure, which needs a research station.",
        "Drive to Bogotá, where you can build a station.",
        "drive bogota",
        whole_map=True,
    ),
    Step(
        CURING,
        "Building a research station costs the card of the city you are in. You can also shuttle between any two "
        "stations for one action.",
        "Build a station in Bogotá.",
        "build",
    ),
    Step(CURING, "You are at a research station with 4 blue cards.", "Discover a cure.", "cure"),
)

TUTORIAL = Tutorial(
    DEAL,
    STEPS,
    "Blue is cured. One action treats all of a cured disease's cubes in a city, and once none are left, as here, it is "
    "eradicated and never returns. Cure all four diseases and you win. " + tutorial.HOW_TO_LOSE,
    tutorial.comparable,
)
