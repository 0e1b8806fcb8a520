"""The computer teammate and the odds, where Legacy differs."""

from tests.support.certain_defeats import on_top
from tests.support.legacy import LEGACY, Month, Scenario, player


def its_turn(game, seat=0):
    """Its moves, up to the end of the turn or of the game."""
    moves = []
    while not game.state.ending and (move := LEGACY.advice(LEGACY.view(game.position, seat)).move) != "end":
        moves.append(game.play(move, by=game.names[seat]).spelt)
    return moves


def test_it_goes_out_of_its_way_for_the_objective_that_wins():
    game = Scenario(
        player("bogota"), opened="know-the-midge", delivered=["jar"] * 2, stations=["santiago"], cubes={"miami": 3}
    )
    advice = LEGACY.advice(LEGACY.view(game.position, 0))
    assert advice.reason == (
        "Head for Lima. The aim is to load the Midge Jar, which counts towards the objective Know the Midge. "
        "The plan for this turn: go to Lima, then load the Midge Jar, then go to Santiago, then deliver the cargo."
    )
    assert (its_turn(game), game.state.ending) == (["drive lima", "load jar", "drive santiago", "deliver"], "won")


def test_it_meets_a_wandering_structure():
    game = Scenario(player("miami"), opened="the-flock clean-birds", month=2, met=["hold-the-line"])
    assert its_turn(game)[:3] == ["drive washington", "drive new-york", "ring"]


def test_it_pays_a_toll_and_takes_no_flight_that_panic_forbids():
    marks = {"panic": {"santiago": 4, "lima": 2}}
    game = Scenario(
        player("lima", "santiago", "medic"),
        marks=marks,
        cubes={"santiago": 3},
        outbreaks=7,
        infection_discards=["santiago"],
    )
    assert its_turn(game)[:2] == ["drive santiago santiago", "treat yellow"]


def test_it_cures_with_no_action_left_where_a_mutation_allows():
    hand = "chicago essen london madrid milan"
    game = Scenario(player("lima", hand), opened="four-cures", marks={"mutations": {"blue": 2}}, actions=0)
    assert its_turn(game) == ["cure blue"]


def test_it_takes_the_mildest_scar():
    game = Scenario(player("lima"), cubes={"lima": 3}, infect="lima").play("end")
    assert LEGACY.advice(LEGACY.view(game.position, 0)).move == "scar grounded"


def test_the_first_proposal_rests_a_character_whom_one_more_scar_would_lose():
    marks = {"scars": {"medic": ("shaken", "grounded")}}
    game = Scenario(player(role="medic"), player(role="dispatcher"), marks=marks).ended(won=True)
    assert Month(game.agreed().after()).state.proposal.characters == ("scientist", "dispatcher")


def test_the_odds_follow_the_links_that_outbreaks_now_take():
    def chain_from_london(opened, **details):
        game = on_top(Scenario, "london tokyo", opened=opened, cubes={"london": 3, "lagos": {"blue": 3}}, **details)
        cities = LEGACY.odds(LEGACY.view(game.position, None), {}).picture.cities
        return next(odds.chain for odds in cities if odds.city == "london")

    assert (chain_from_london(""), chain_from_london("flyways")) == (1, 2)
    assert chain_from_london("flyways wetlands", structures={"marsh": ["london"]}) == 1
