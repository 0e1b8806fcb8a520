"""The runs in the reference games of 1830, 1889 and 18Chesapeake: their forms in the files, and the search."""

import pytest

from games.rail.best_run import search
from games.rail.eighteenxx.importing import Import
from games.rail.map_state import network_of
from games.rail.route_finding import Finder, waypoints_of
from games.rail.state import Asked
from games.rail.steps.earnings import routes_objection
from games.refusals import Refusal
from tests.support.family_records import RECORDS, UNCHECKABLE, record_file, sampled, title_of

WITH_RUNS = [name for name in RECORDS if not name.startswith("1889/real")]


@pytest.mark.parametrize("name", sampled(WITH_RUNS))
def test_the_best_run_is_proven_can_be_typed_and_is_never_below_the_recorded_one(shared, name):
    game, best, compared = Import(title_of(name), record_file(shared, name)), None, 0
    for action in game.play():
        state = game.state
        if best and state.asked == Asked.DIVIDEND:
            assert best.revenue >= state.turn.earnings, action
            compared += 1
        if best := search(state) if state.asked == Asked.RUN else None:
            assert (best.proven, routes_objection(state, best.run)) == (True, None), action
            network = network_of(state, state.actor)
            typed = [
                (state.runner(train), [[hex] for hex in waypoints_of(network, route)])
                for train, route in best.run.routes
            ]
            assert Finder(network).routes(typed) == [route for _, route in best.run.routes], action
    assert compared


def test_a_stated_revenue_is_checked(shared):
    name = "1889/generated/gen-12"
    stored = record_file(shared, name)
    run = next(action for action in stored["actions"] if action.get("routes"))
    earns = run["routes"][0]["revenue"]
    run["routes"][0]["revenue"] += 10
    with pytest.raises(Refusal, match=f"earns ¥{earns}, and the file says {earns + 10}"):
        list(Import(title_of(name), stored).play())


def test_routes_with_no_connections_are_refused(shared):
    with pytest.raises(Refusal, match=r"Action 49.*oldest form.*cannot be checked"):
        list(Import(title_of(UNCHECKABLE), record_file(shared, UNCHECKABLE)).play())
