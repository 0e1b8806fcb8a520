"""What each player is told of an amendment, and when their silence lets a proposal pass."""

from random import Random

import pytest

from games.chance import Shuffler
from games.playout import uniform_random_move
from tests.support.legacy import LEGACY, Month, Scenario, player


def asked(game, name):
    return next(one for one in LEGACY.decisions(game.position, game.names) if game.names[one.seat] == name)


def safe_move(game, name):
    return LEGACY.safe_move(LEGACY.view(game.position, game.names.index(name)))


def test_the_others_are_told_all_that_changed_since_they_last_agreed():
    game = Month().play("fund forecast for airlift", by="Ben").play("agree")
    game.play("character scientist; funding 5", by="Ben")
    assert asked(game, "Ana").amendment.startswith(
        "The proposal has changed: funding 5 (was 4); Ana as Researcher (was Scientist); Ben as Scientist"
    )
    assert "Forecast" not in asked(game, "Ana").amendment
    assert asked(game, "Ana").consent and not asked(game, "Ben").amendment
    assert "Ben as the Scientist and Ana as the Researcher" in game.account[-1]


@pytest.mark.parametrize("line", ["funding 0", "character civilian Ana", "character scientist", "name scientist Bozo"])
def test_silence_is_no_consent_to_the_funding_or_ones_own_character(line):
    game = Month().play(line, by="Ben")
    assert (asked(game, "Ana").lapses_to, asked(game, "Ben").lapses_to) == ("", "agree")
    game.play("fund forecast for airlift" if line != "funding 0" else "character medic", by="Ben")
    assert asked(game, "Ana").amendment.endswith("Silence will not count as agreement.")


@pytest.mark.parametrize("line", ["character medic", "fund forecast for airlift", "funding 0; funding 4"])
def test_silence_may_let_other_changes_pass(line):
    assert asked(Month().play(line, by="Ben"), "Ana").lapses_to == "agree"


def test_amending_something_else_is_no_consent():
    assert asked(Month().play("funding 0", by="Ben").play("character medic"), "Ana").lapses_to == ""


def test_a_safe_move_takes_back_what_needed_an_answer():
    game = Month()
    first = asked(game, "Ana").detail
    game.play("funding 0; name scientist Bozo; character civilian Ana", by="Ben")
    for move in ("character scientist", "name scientist Noor Haddad", "funding 4"):
        assert safe_move(game, "Ana") == move
        game.play(move)
    assert (asked(game, "Ana").detail, safe_move(game, "Ana")) == (first, "agree")


def test_an_upgrade_of_ones_own_character_needs_an_answer():
    game = Scenario(player(role="medic"), cured=["red"], eradicated=["red"]).ended(won=True)
    game.play("upgrade second character medic pilot", by="Ben")
    assert "Pilot for the Medic in place of mutation 2" in asked(game, "Ana").amendment
    assert (asked(game, "Ana").lapses_to, safe_move(game, "Ana")) == ("", "upgrade second mutation red")


def test_naming_ones_own_character_leaves_the_others_answers_standing():
    game = Month(players=4).play("agree", by="Ben").play("object", by="Cy")
    key = asked(game, "Di").key
    game.play("name scientist Ada")
    assert (list(game.awaited), asked(game, "Di").key, asked(game, "Cy").lapses_to) == (["Ana", "Cy", "Di"], key, "")
    assert "Ben" in game.play("name researcher Bozo").awaited


def test_a_record_in_which_everybody_answers_again_after_a_naming_replays():
    game = Month(players=3)
    moves = [(1, "agree"), (2, "object"), (0, "name scientist Ada"), (2, "object"), (0, "agree"), (2, "agree")]
    for seat, move in moves:
        game._make(seat, move)
    assert not game.state.turn
    game._make(1, "agree")
    assert game.state.turn == 1


def test_a_stored_proposal_with_no_record_of_consent_is_compared_with_the_first():
    game = Month().play("funding 0", by="Ben")
    stored = LEGACY.to_json(game.position)
    del stored["state"]["proposal"]["accepted"], stored["state"]["proposal"]["kept_answers"]
    game.position = LEGACY.from_json(stored)
    assert asked(game, "Ana").lapses_to == "" and "funding 0 (was 4)" in asked(game, "Ana").amendment
    assert game.agreed().ledger.funding == 0


@pytest.mark.parametrize("by", ["lapsed", "caretaker", "moderator"])
def test_an_answer_given_for_a_player_is_not_told_as_their_agreement(by):
    [line] = LEGACY.narrate([{"kind": "agreed", "seat": 0, by: True}], ["Ana", "Ben"])
    assert line.text in ("Ana gave no answer.", "Ana was excused from answering.")


@pytest.mark.parametrize("seed", range(12))
def test_a_silent_players_safe_moves_are_legal_and_soon_need_no_answer(seed):
    source = Random(seed)
    game = Month(players=3) if seed % 2 else Scenario(cured=["red"], eradicated=["red"]).ended(won=True)
    for _ in range(8):
        seat, move = uniform_random_move(LEGACY, game.position, game.names, source)
        if move != "agree":
            stored = LEGACY.to_json(LEGACY.play(game.position, seat, move, game.names, Shuffler(source)).position)
            game.position = LEGACY.from_json(stored)
    for name in game.awaited:
        for _ in range(4):
            if name in game.awaited and safe_move(game, name) != "agree":
                game.play(safe_move(game, name), by=name)
        assert safe_move(game, name) == "agree"
