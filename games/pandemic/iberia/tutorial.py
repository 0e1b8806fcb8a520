"""The guided game of Pandemic Iberia."""

from games.pandemic import tutorial
from games.pandemic.decks import EPIDEMIC
from games.pandemic.tutorial import MOVING, OUTBREAKS, SHARING
from games.tutorial import LEARNER, PARTNER, THE_REST, Step, Tutorial

PURIFYING = "Purifying water"

INFECTED = ("coimbra", "sevilla", "pamplona", "salamanca", "valencia", "granada", "braga", "soria", "teruel")
INFECTIONS = (*INFECTED, "malaga", "bilbao", "cuenca", "huelva", THE_REST, "barcelona")
HANDS = ("lisboa", "santiago", "evora", "madrid", "porto", "braga", "girona", "burgos")
DRAWS = ("albufeira", "toledo", "jaen", "vitoria", "alicante", EPIDEMIC, "cordoba", "huesca")
# In the order of the set-up's shuffles: Infection cards, Events, Player cards, their four piles, and the roles.
DEAL = (INFECTIONS, (), (*HANDS, *DRAWS), DRAWS, (), (), (), ("sailor", "railwayman"))

STEPS = (
    Step(
        MOVING,
        "You and your partner win together by researching four diseases, whose cubes are spreading over the map. You "
        "have 4 actions a turn. Your pawn is marked Y. For one action, a carriage takes you along a line to "
        "the next city.",
        "Go by carriage from Lisboa to Coimbra.",
        "carriage coimbra",
    ),
    *tutorial.treating("Coimbra"),
    Step(
        "Railroads",
        "Carriages are slow. For one action you can lay a railroad from your city to the next, and a train goes any "
        "distance along railroads in one action.",
        "Build a railroad to Porto.",
        "railroad porto",
    ),
    *tutorial.first_draw("hospital; railroad braga; train braga; treat; end"),
    Step(
        SHARING,
        "Your partner spent the Porto card to build the blue hospital there, and took your railroad on to Braga. To "
        "research blue, you must bring 5 blue cards to that hospital. You hold 4, and your partner holds Braga.",
        "Go by train to Braga.",
        "train braga",
    ),
    Step(
        SHARING,
        "Two players in the same city can pass that city's card between them, for one action.",
        "Take the Braga card from your partner.",
        "take braga",
    ),
    Step(
        PURIFYING,
        "The numbered areas between the lines are regions. Purifying puts 2 tokens in one beside you, and each token "
        "stops a cube in any city round it. It costs a card of the colour of one of those cities. Region 8 touches "
        "León, which is red, so you can keep your blue cards.",
        "Purify region 8, and pay with Madrid.",
        "purify 8 with madrid",
    ),
    Step(
        PURIFYING,
        "Five cities are now protected. Use your last action to reach a port, which is marked with an anchor.",
        "Go by carriage to Vigo.",
        "carriage vigo",
    ),
    *tutorial.epidemic_and_outbreak(
        "Barcelona",
        ("salamanca", "granada", "barcelona", "soria"),
        "carriage salamanca; treat; treat; railroad madrid; end",
    ),
    Step(
        OUTBREAKS,
        f"{tutorial.outbreak_text('Barcelona')} Now for the hospital. A ship goes from any port to any other for a "
        "card of the colour of where it lands, but you are the Sailor and pay nothing.",
        "Go by ship to Porto.",
        "ship porto",
        whole_map=True,
    ),
    Step("Research", "You are at the blue hospital with 5 blue cards.", "Research the blue disease.", "research"),
)

TUTORIAL = Tutorial(
    DEAL,
    STEPS,
    "Blue is researched. Its cubes still spread, but any blue card now purifies any region beside you. Research all "
    "four diseases and you win. " + tutorial.HOW_TO_LOSE,
    tutorial.comparable,
    opening=((LEARNER, "start lisboa"), (PARTNER, "start porto")),
)
