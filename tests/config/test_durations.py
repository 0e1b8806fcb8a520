from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from config.durations import DAY, HOUR, MINUTE, format_duration, read_duration

READ = {
    15 * MINUTE: ["a quarter of an hour", "quarter hour", "0:15", "fifteen mins."],
    30 * MINUTE: ["half an hour", "a half-hour", "every half hour", "½ hour", ".5h", "twice an hour"],
    45 * MINUTE: ["three quarters of an hour", "forty-five minutes"],
    HOUR: ["hourly", "every hour", "an hour", "one hour"],
    90 * MINUTE: ["an hour and a half", "one and a half hours", "1h30", "1:30", "1½ hours", "1 hr & 30 min", "1h 30m"],
    6 * HOUR: ["every 6 hours", "6-hourly", "four times a day", "4x/day", "ＥＶＥＲＹ　６ｈ", "once every six hours"],
    12 * HOUR: ["twice a day", "twice daily", "2 times per day", "half a day", "“12 hours”"],
    DAY: ["daily", "Every day!", "once a day", "twenty-four hours", "24‑hour", "each day"],
    2 * DAY: ["every other day", "two days", "a couple of days", "every second day"],
    7 * DAY: ["weekly", "once a week", "a week"],
    14 * DAY: ["a fortnight", "fortnightly", "every other week"],
}


@pytest.mark.parametrize(("text", "seconds"), [(text, seconds) for seconds in READ for text in READ[seconds]])
def test_lengths_and_frequencies(text, seconds):
    assert read_duration(text) == timedelta(seconds=seconds)


@pytest.mark.parametrize(
    "text",
    ["12", "two", "every", "every 6", "twice", "1-2 days", "1:75", "1d12", "biweekly", "0 times a day", "1h " * 40],
)
def test_an_unclear_length_asks_for_a_unit(text):
    with pytest.raises(ValueError, match="a number and a unit"):
        read_duration(text)


@pytest.mark.parametrize("text", ["0:00", "100 times an hour", "366 days"])
def test_a_length_out_of_range(text):
    with pytest.raises(ValueError, match="from 1 minute to 365 days"):
        read_duration(text)


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (0, "1 minute"),
        (HOUR - 1, "1 hour"),
        (90 * MINUTE, "1 hour 30 minutes"),
        (30 * HOUR, "1 day 6 hours"),
        (10 * DAY, "10 days"),
        (14 * DAY, "2 weeks"),
    ],
)
def test_spelling(seconds, text):
    assert format_duration(seconds) == text


@given(st.integers(1, 365 * DAY // MINUTE))
def test_what_is_spelt_reads_back(minutes):
    assert read_duration(format_duration(minutes * MINUTE)) == timedelta(minutes=minutes)
