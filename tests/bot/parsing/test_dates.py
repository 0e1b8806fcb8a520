from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.parsing.dates import read_end


def moment(text):
    return int(datetime.fromisoformat(text).timestamp())


NOW = moment("2026-12-25T15:00+01")  # a Friday
READ = {
    "2026-12-25T18:00": [
        "friday 6pm",
        "Friday 1800",
        "18:00",
        "until 18h",
        "6 p.m.",
        "this evening",
        "3 hours",
        "tonight at 6",
    ],
    "2026-12-25T16:30": ["for 1:30", "an hour and a half", "90m"],
    "2026-12-26T00:00": ["midnight", "Friday at midnight"],
    "2026-12-26T01:00": ["tonight at 1"],
    "2026-12-26T08:00": [
        "till tomorrow",
        "’til tomorrow morning",
        "8am",
        "until the weekend",
        "Sat.",
        "today",
        "for today",
        "the rest of the day",
    ],
    "2026-12-27T08:00": ["the day after tomorrow", "through Saturday", "for tomorrow"],
    "2026-12-28T08:00": [
        "until Monday",
        "next week",
        "next Mon",
        "the 28th",
        "after the weekend",
        *(
            "this weekend",
            "for the weekend",
            "the weekend",
            "through the weekend",
            "this week",
            "from now until Monday",
        ),
    ],
    "2027-01-04T08:00": ["all next week", "for next week", "through next week"],
    "2026-12-28T12:00": ["in 3 days at noon", "noon on Monday", "monday 12.00"],
    "2027-01-01T08:00": ["Friday", "next Friday", "Friday next week", "next month", "January", "1/1"],
    "2027-01-04T15:00": ["10 days", "for ten days", "for the next 10 days", "in 10 days’ time"],
    "2027-01-05T08:00": [
        *("5 Jan", "January 5th", "2027-01-05", "5.1.2027", "5. 1.", "5.1.27", "５ ＪＡＮ", "2027–1–5", "5jan"),
        *("I’m back on the 5th of January", "Tue, Jan. 5, 2027", "5-Jan-2027", "5. Januar", "the fifth of January"),
    ],
    "2027-01-05T18:30": ["5 Jan 18:30", "Jan 5 at 6.30pm", "2027-01-05T18:30", "6:30 pm, 5.1.2027", "5 Jan 18h30"],
    "2027-01-08T15:00": ["for 2 weeks", "a fortnight", "two weeks from now"],
    "2027-01-25T08:00": ["25/1", "1/25", "25/01/2027", "January twenty-fifth"],
    "2027-01-25T15:00": ["a month"],
    "2027-02-01T08:00": ["end of January"],
    "2027-03-25T15:00": ["90 days", "3 months"],
}


@pytest.mark.parametrize(("text", "end"), [(text, end) for end in READ for text in READ[end]])
def test_ends_as_people_write_them(text, end):
    assert read_end(text, NOW, "Europe/Madrid") == moment(end + "+01")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("5/1", 'ambiguous.*"5 January" or "1 May"'),
        ("5/1/2027", "ambiguous"),
        ("Monday at 6", "am or pm"),
        ("Monday 25:00", "no such time"),
        ("Monday 5 Jan", "is a Tuesday"),
        ("30 Feb", "February 2027 has only 28 days"),
        ("25/13", "no such date"),
        ("12.30", "no such date"),
        ("0 Jan", "no such date"),
        ("yesterday", "already passed"),
        ("until today", "already passed"),
        *((text, "minutes or months") for text in ("1m", "for 2 m", "1m 2d")),
        *((text, "less than an hour") for text in ("30m", "59 minutes", "15:30")),
        *(
            (text, "starts now")
            for text in ("Jan 20-27", "20–27 Jan", "from Monday to Friday", "Mon-Fri", "from Monday")
        ),
        *((text, "starts now") for text in ("20 Jan - 27 Jan", "20/1-27/1", "the 20th to the 27th")),
        ("30-Feb", "only 28 days"),
        ("2-3 days", "Give a day"),
        ("2026-01-05", "already passed"),
        ("0 days", "already passed"),
        ("24 Dec", "24 December 2027 is more than 90 days"),
        ("26 March", "more than 90 days"),
        ("91 days", "more than 90 days"),
        ("999999 weeks", "more than 90 days"),
        ("999 years", "more than 90 days"),
        ("", "Give a day"),
        ("5", "Give a day"),
        ("daily", "Give a day"),
        ("soon", "Give a day"),
        ("5" * 101, "too long"),
    ],
)
def test_a_refusal_says_what_would_work(text, message):
    with pytest.raises(ValueError, match=message):
        read_end(text, NOW, "Europe/Madrid")


@pytest.mark.parametrize(
    ("text", "now", "zone", "end"),
    [
        ("tomorrow", "2026-12-25T15:00Z", "Pacific/Auckland", "2026-12-27T08:00+13"),
        ("tomorrow", "2026-12-25T15:00Z", "UTC+05:30", "2026-12-26T08:00+05:30"),
        ("2 days", "2027-03-27T12:00+01", "Europe/Madrid", "2027-03-29T12:00+02"),
        ("20 hours", "2027-03-27T12:00+01", "Europe/Madrid", "2027-03-28T09:00+02"),
        ("Sunday 2:30am", "2027-03-27T12:00+01", "Europe/Madrid", "2027-03-28T03:30+02"),
        ("29 Feb", "2027-12-25T12:00Z", "UTC", "2028-02-29T08:00Z"),
        ("the 31st", "2027-02-01T12:00Z", "UTC", "2027-03-31T08:00Z"),
    ],
)
def test_the_players_own_calendar_and_clock(text, now, zone, end):
    assert read_end(text, moment(now), zone) == moment(end)


WORDS = "0 1 5 31 99 2027 9999 th jan feb friday next week days years at pm noon night end of for / . - : , ½"


@settings(deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=5), st.sampled_from(["", " "]))
def test_any_jumble_is_read_or_refused_in_a_sentence(words, gap):
    try:
        assert NOW < read_end(gap.join(words), NOW, "Europe/Madrid") <= NOW + 91 * 86400
    except ValueError as refusal:
        assert str(refusal).endswith(".")
