"""What each kind of game says of itself once it is over."""

from random import Random

from games.chance import Shuffler
from games.options import with_defaults
from games.record import replay
from games.registry import GAMES
from harness.records import recorded

NAMES = ["Ana", "Ben", "Cy"]


def rail_recap(name, *rounds):
    """The recap of a game in which the players' wealth, all of it cash, was this after each round."""
    game = GAMES[name]
    state = game.set_up(3, with_defaults(game.options, {}), Shuffler(Random(1))).position
    state.cash = list(rounds[-1])
    state.wealth_by_round = tuple((f"OR {number}.1", wealth) for number, wealth in enumerate(rounds, 1))
    return game.recap(state, NAMES)


def test_an_18xx_recap_gives_the_standings_the_last_change_of_lead_and_the_winners_best_round():
    assert rail_recap("1830", (5, 5, 5), (9, 6, 1), (9, 20, 1), (40, 21, 1), (41, 44, 41)) == [
        "1) Ben: $44, with $44 in cash.",
        "2) Ana: $41, with $41 in cash.",
        "2) Cy: $41, with $41 in cash.",
        "The lead changed hands 3 times. Ben took it for good in OR 5.1, from Ana.",
        "Ben's best round was OR 5.1, which gained $22 on the nearest rival.",
    ]


def test_an_18xx_recap_names_no_turning_point_that_did_not_happen():
    assert rail_recap("1858", (5, 5, 5), (9, 6, 1))[3] == "Ana was never overtaken after OR 2.1."
    assert len(rail_recap("1858", (9, 6, 1), (9, 9, 1))) == 3


def test_a_pandemic_recap_says_how_near_the_team_came():
    won, lost = (GAMES["iberia"].recap(replay(recorded(name)), NAMES) for name in ("won", "lost-outbreaks"))
    assert won[0].startswith("Researched 4 of 4") and len(won) == 2
    assert lost[1].startswith("Most cards in one hand") and "8 of 8 outbreaks" in lost[2]
