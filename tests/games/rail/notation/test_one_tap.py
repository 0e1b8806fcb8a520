"""The turn message's buttons and the shortlists say what they do, in every title."""

import re

import pytest

from games.capabilities import LONGEST_LABEL, NEXT_MOVE
from games.rail import best_run
from games.rail.actions import Station
from games.rail.building import Builder
from games.rail.legal import forced_action
from games.rail.notation import turn_buttons as buttons
from games.rail.notation.offers import first_choices
from games.rail.notation.shortlist import shortlist
from games.rail.rules import perform
from games.rail.state import Asked
from games.rail.steps.stations import legal_stations
from tests.games.rail.g1858.test_notation import operating
from tests.games.rail.g1858.test_playouts import sample_of_positions
from tests.support.rail_typing import TITLES, Typist, sample_positions

EVERY_TITLE = pytest.mark.parametrize("title", ["1858", *TITLES])


def positions(title):
    return sample_of_positions(1, 6) if title == "1858" else sample_positions(title, 0, 2)


def routine(state):
    return next((one for one in buttons.turn_buttons(state, Typist(state).names) if NEXT_MOVE in one.move), None)


@EVERY_TITLE
def test_every_kind_of_move_comes_before_the_shortcuts_and_each_leads_somewhere(title):
    for state in positions(title):
        typist, kinds = Typist(state), [choice.move for choice in first_choices(state)]
        offered = buttons.turn_buttons(state, typist.names)
        assert [choice.move for choice in offered[: len(kinds)]] == kinds
        assert len({choice.move for choice in offered}) == len(offered)
        for choice in offered[len(kinds) :]:
            if NEXT_MOVE not in choice.move:
                menu = typist.menu(choice.move)
                assert ("…" in choice.label) == bool(menu and menu.choices), choice


@EVERY_TITLE
def test_a_one_tap_turn_does_what_its_label_says_and_names_each_step_that_it_skips(title):
    found = [(state, choice) for state in positions(title) if (choice := routine(state))]
    assert found
    for state, choice in found:
        company, typist = state.actor, Typist(state)
        for move in choice.move.split(NEXT_MOVE):
            assert not typist.warning(move)
            typist = typist.after(move)
        assert typist.state.turn.number > state.turn.number or typist.state.asked == Asked.NOTHING
        assert choice.label.startswith(f"Run {state.title.money(best_run.search(state).revenue)}, pay, end")
        assert len(choice.label) <= LONGEST_LABEL
        slowly = Typist(state)
        while slowly.state.turn.number == state.turn.number and (asked := slowly.state.asked) != Asked.NOTHING:
            move = {Asked.RUN: "run best", Asked.DIVIDEND: "pay full"}.get(asked, "pass")
            assert move != "pass" or forced_action(slowly.state) or buttons.SKIPPED[asked] in choice.label
            slowly = slowly.after(move)
        assert slowly.state == typist.state
        falls = any(fact["kind"] == "price" and fact["after"] < fact["before"] for fact in typist.news)
        assert falls == ("(price" in choice.label) or f"{company} closes" in choice.label


@EVERY_TITLE
def test_no_legal_lay_or_station_gains_more_than_the_first_of_the_shortlist(title):
    building = [state for state in positions(title) if state.asked in (Asked.TRACK, Asked.STATION)]
    building = [state for state in building if state.actor in state.companies and state.operating.trains]
    assert building
    for state in building:
        listed, now, gains = shortlist(state), best_run.search(state).revenue, [0]
        for action in Builder(state).lays() if state.asked == Asked.TRACK else map(Station, legal_stations(state)):
            perform(after := state.copy(), action)
            after.turn.operator = state.actor
            gains.append(best_run.search(after).revenue - now)
        shown = [int(re.search(r"run \+(\d+)", choice.label)[1]) for choice in listed.choices]
        assert shown == sorted(shown, reverse=True)
        assert [*shown, 0][0] == max(gains), listed
        assert all(Typist(state).menu(choice.move) is None for choice in listed.choices)


def test_a_list_that_the_budget_cut_short_says_so(monkeypatch):
    monkeypatch.setattr(best_run, "STEPS_A_SHEET", 3 * best_run.STEPS_A_CHOICE)
    monkeypatch.setattr(best_run, "_gains", best_run._gains.__wrapped__)  # without its cache
    assert re.match(r"The list is partial: I tried \d of \d+ lays", shortlist(operating().state).note)


def test_a_run_that_a_short_search_cannot_prove_is_marked_as_a_floor(monkeypatch):
    state = operating().state
    unproven = best_run.search(state)._replace(proven=False)
    monkeypatch.setattr(buttons, "quick_best_run", lambda _: unproven)
    assert routine(state).label.startswith(f"Run P{unproven.revenue}+, pay, end")
