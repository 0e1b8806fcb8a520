"""The check against Discord's official schema can pass and can fail."""

import pytest

from harness.discord_schema import in_request

MESSAGES = "/channels/1/messages"


def with_button(**changes):
    button = {"type": 2, "style": 1, "label": "Go", "custom_id": "go", **changes}
    return {"content": "Hello", "components": [{"type": 1, "components": [button]}], "allowed_mentions": {"users": [7]}}


def test_a_good_message_fits(shared):
    assert in_request("POST", MESSAGES, with_button()) == []


@pytest.mark.parametrize(
    ("path", "body", "named"),
    [
        (MESSAGES, with_button(style=99), "style"),
        (MESSAGES, with_button(disabled="no"), "disabled"),
        (MESSAGES, {"content": 5}, "content"),
        ("/interactions/1/token/callback", {"type": 4, "data": with_button(label=[])}, "label"),
        ("/channels/1/massages", with_button(), "not a route"),
    ],
)
def test_a_bad_request_is_caught_every_time(shared, path, body, named):
    for _ in range(2):  # verdicts are cached
        assert named in "".join(in_request("POST", path, body))
