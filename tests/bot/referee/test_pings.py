"""Who is pinged after a change. The updates here are never stored."""

from dataclasses import replace
from random import Random

import pytest

from bot.referee.core.pings import who_to_ping
from bot.referee.core.update import MatchUpdate
from storage.log import EntryKind
from tests.support.iberia import Scenario, player
from tests.support.running_games import running

NOW = 1_000_000
AWAY = {"away": str(NOW + 60)}


@pytest.fixture
async def update(referee):
    """Of a game in which seat 0 has a whole turn to take, and seat 1 is next."""
    return MatchUpdate(await referee.match(await running(referee, Scenario(player()))), lambda _: Random(0))


def pings(update, **options):
    return who_to_ping(update.before, update.match, update.entries, NOW, **options)


def from_here(update):
    """Make the changes so far part of the starting position."""
    update.before, update.entries = update.match, ()


def end_turn(update):
    update.play(0, "end")
    update.play_automatic()
    assert list(update.match.decisions) == [1]


def test_a_move_within_a_turn_pings_nobody(update):
    update.play(0, "go toledo")
    assert pings(update).newly_asked == pings(update).pinged == []


def test_the_end_of_a_turn_pings_the_next_player(update):
    end_turn(update)
    assert pings(update).pinged == [1]


def test_a_player_who_is_away_gets_the_turn_but_no_ping(update):
    update.amend_seat(1, notification_settings=AWAY)
    end_turn(update)
    assert (pings(update).handed_to, pings(update).resting, pings(update).pinged) == ([1], {1}, [])


def test_a_player_who_moves_while_away_is_not_resting(update):
    update.amend_seat(0, notification_settings=AWAY)
    update.play(0, "go toledo")
    assert not pings(update).resting


@pytest.mark.parametrize("kind", [EntryKind.MODERATOR, EntryKind.LAPSED])
def test_a_player_who_was_moved_for_and_is_still_awaited_is_pinged(update, kind):
    update.play_unasked(0, "go toledo", kind)
    assert pings(update).pinged == [0]


@pytest.mark.parametrize(("seat", "pinged"), [(0, [0]), (1, [])])
def test_a_seats_new_player_is_pinged_only_if_it_is_awaited(update, seat, pinged):
    update.amend_seat(seat, person=99)
    assert pings(update).pinged == pinged


@pytest.mark.parametrize("absence", ["caretaker", "gone"])
def test_a_player_who_comes_back_to_an_awaited_seat_is_pinged(update, absence):
    update.amend_seat(0, **{absence: True})
    from_here(update)
    update.amend_seat(0, **{absence: False})
    assert pings(update).pinged == [0]


def test_a_player_who_comes_back_by_moving_is_not(update):
    update.amend_seat(0, gone=True)
    from_here(update)
    update.play(0, "go toledo")
    assert not update.match.seats[0].gone and pings(update).pinged == []


def test_a_paused_game_pings_nobody_until_it_resumes_with_the_same_clocks(update):
    update.amend(paused=True)
    assert pings(update, restart_clocks=True).pinged == []
    from_here(update)
    update.amend(paused=False)
    assert (pings(update).pinged, pings(update).newly_asked) == ([0], [])


def test_restarting_the_clocks_pings_everybody_awaited_but_whoever_did_it(update):
    assert pings(update, restart_clocks=True).pinged == [0]
    own_doing = pings(update, restart_clocks=True, watching=[0])
    assert (own_doing.newly_asked, own_doing.pinged) == ([0], [])


def test_an_amended_proposal_pings_everybody_but_the_amender(update):
    turn = update.before.decisions[0]
    update.play(0, "go toledo")
    for match, key in (update.before, "first"), (update.match, "amended"):
        match.decisions = {seat: replace(turn, seat=seat, key=key, consent=True) for seat in (0, 1)}
    assert pings(update).pinged == [1]
