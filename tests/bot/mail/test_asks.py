"""A mail's questions are stored as release 0.1.0 stored them."""

import pytest

from bot.mail import asks
from storage.menus import Purpose, ShownQuestion

QUESTION = ShownQuestion("0:1", "bid M&A", False, 1, Purpose.ORDER)


@pytest.mark.parametrize(
    ("stored", "ask"),
    [
        ("1:0.turn 3: a", asks.OpenDecision(1, "0.turn 3: a")),
        ("asking lay O8", asks.RestOfMove("lay O8")),
        ('question ["0:1", "bid M&A", false, 1, "order", 0]', asks.PrivateQuestion(QUESTION)),
        ("in sandbox", asks.SandboxShown()),
        ("vote 12", asks.OpenVote(12)),
        ("wants vote", asks.VoteWanted()),
        ("invitation 4", asks.Invited(4)),
        ("request", asks.WasItYourRequest()),
        ("sender 7", asks.WasItYourAddress(7)),
        ("sender taken", asks.WasItYourAddress(None)),
        ("confirm step 5", asks.ConfirmModAction(5, is_campaign=False)),
        ("confirm campaign 5", asks.ConfirmModAction(5, is_campaign=True)),
        ("vote abandon", asks.ConfirmCommand("vote abandon")),
        ("seat resign Dr: Who", asks.ConfirmCommand("seat resign Dr: Who")),
    ],
)
def test_a_question_is_stored_and_loaded(stored, ask):
    assert (asks.load_ask(stored), str(ask)) == (ask, stored)
