import pytest

from games.text import one_line

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize("text", ["well played 👩\u200d🔬", "❤\ufe0f\u200d🔥", "\U0001fae9", SCOTLAND, "می\u200cروم"])
def test_emoji_and_joined_letters_are_kept_whole(text):
    assert one_line(f" {text}\n") == text


@pytest.mark.parametrize("hidden", ["\u200d", "\u200c\u200c", "\u202e", "\x1b", "\ud800", "\U000e0067"])
def test_what_only_hides_in_a_text_is_removed(hidden):
    assert one_line(f"{hidden}@{hidden}Ana 👩{hidden}") == "@Ana 👩"
