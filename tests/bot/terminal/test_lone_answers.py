"""At the terminal, a lone answer goes to the last question on the screen, whoever was asked."""

import pytest

PLAY = "play 1858 --players Ana,Ben,Cy --seed 1"


@pytest.mark.parametrize("answer", ["160", "orders 160"])
@pytest.mark.parametrize("asked", ["Ben", "Cy"])
def test_a_limit_is_an_order_of_whoever_was_asked(turnpost, asked, answer):
    _, out, _ = turnpost(PLAY, f"bid M&A 125\n{asked}: orders bid M&A\n{answer}\n{asked}: orders")
    assert "1 When M&A is auctioned, raise by P5 up to P160" in out and "bid P160" not in out


def test_the_question_outlasts_a_restart(turnpost):
    turnpost(f"{PLAY} --db t.db", "bid M&A 125\nCy: orders bid M&A")
    _, out, _ = turnpost(f"{PLAY} --db t.db", "160")
    assert "Cy: Order given" in out and "bid P160" not in out


def test_a_later_question_takes_over(turnpost):
    _, out, _ = turnpost(PLAY, "bid M&A 125\nCy: orders bid M&A\nbid\n160")
    assert "Ben bid P160" in out and "Order given" not in out


def test_another_players_whole_move_is_not_taken_for_the_answer(turnpost):
    _, out, _ = turnpost(PLAY, "bid M&A 125\nCy: orders bid M&A\nbid 130")
    assert "Ben bid P130" in out and "Order given" not in out


def test_a_try_is_finished_and_not_played(turnpost):
    _, out, _ = turnpost(PLAY, "bid M&A 125\ntry bid\n160\nlog")
    assert out.count("Ben bid P160") == 1 and "  Ben bid P160" in out.rpartition("Only a try")[2]


IN_TARRAGONA = "Ben: role doctor\nAna: role sailor\nAna: start alicante\nBen: start tarragona"


@pytest.mark.parametrize("verb", ["go", "travel to", "carriage"])
@pytest.mark.parametrize("command", ["", "try "])
def test_a_move_under_any_of_its_names_is_not_taken_for_the_card_that_a_try_asked_for(turnpost, command, verb):
    """`go` also begins Good Season, and `travel` begins Travel Day and Night."""
    play = "play iberia --players Ana,Ben --seed 1 --option roles=chosen"
    _, out, _ = turnpost(play, f"{IN_TARRAGONA}\ntry ship valencia\n{command}{verb} teruel")
    assert "Ben went to Teruel" in out and "Refused" not in out
