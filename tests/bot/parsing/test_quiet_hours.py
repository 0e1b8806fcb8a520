from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.parsing.quiet_hours import end_of_quiet, read_quiet_hours
from bot.parsing.zones import zone_info

READ = {
    "": ["off", "None", "never."],
    "22:00-08:00": ["22-8", "22:00 — 08:00", "２２－８", "10-8", "10pm-8", "10-8am", "between ten and eight", "22 8"],
    "22:00-07:00": ["10pm to 7am", "2200-0700", "22h-7h", "10 P.M. ’til 7 A.M."],
    "23:00-07:00": ["11-7", "11-07", "11:00-7:00", "11 o’clock to 7"],
    "23:30-07:00": ["from 23.30 until 7", "23h30-7h", "11:30-7"],
    "00:00-08:00": ["midnight–8am", "12-8", "24:00-8", "12am-8am", "0-8"],
    "01:00-09:00": ["1-9"],
    "09:00-17:00": ["9-17", "9am-5", "9-5pm"],
    "12:00-14:00": ["noon to 2"],
    "22:00-00:00": ["10pm-12", "10 to midnight"],
    "11:00-07:00": ["11am-7am"],
    "10:00-12:00": ["10am-noon"],
    "08:00-07:00": ["8am-7am"],
}


@pytest.mark.parametrize(("text", "quiet"), [(text, quiet) for quiet in READ for text in [quiet, *READ[quiet]]])
def test_quiet_hours_as_people_write_them(text, quiet):
    assert read_quiet_hours(text) == quiet


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("9-5", '"21:00-05:00" or "09:00-17:00"'),
        ("9pm-11", '"21:00-11:00" or "21:00-23:00"'),
        ("8-8", "same time"),
        ("0-24", "same time"),
        ("08:00-07:01", "under an hour"),
        ("22", "a start and an end"),
        ("25-8", "a start and an end"),
        ("22:60-8", "a start and an end"),
        ("13am-8", "a start and an end"),
        ("-" * 101, "too long"),
    ],
)
def test_a_refusal_says_what_would_work(text, message):
    with pytest.raises(ValueError, match=message):
        read_quiet_hours(text)


def moment(text):
    return int(datetime.fromisoformat(text).timestamp())


@pytest.mark.parametrize(
    ("quiet", "at", "end"),
    [
        ("", "2027-01-05T03:00+01", "2027-01-05T03:00+01"),
        ("22:00-08:00", "2027-01-05T21:59:59+01", "2027-01-05T21:59:59+01"),
        ("22:00-08:00", "2027-01-05T22:00+01", "2027-01-06T08:00+01"),
        ("22:00-08:00", "2027-01-05T08:00+01", "2027-01-05T08:00+01"),
        ("22:00-08:00", "2027-03-27T23:00+01", "2027-03-28T08:00+02"),
        ("22:00-08:00", "2027-10-30T23:00+02", "2027-10-31T08:00+01"),
        ("22:00-02:30", "2027-03-27T23:00+01", "2027-03-28T03:00+02"),  # 02:30 never comes
        ("03:00-02:00", "2027-03-27T23:00+01", "2027-03-29T02:00+02"),  # nor does the one waking hour
        ("22:00-02:30", "2027-10-31T02:10+02", "2027-10-31T02:30+02"),  # 02:30 comes twice
        ("22:00-02:30", "2027-10-31T02:10+01", "2027-10-31T02:30+01"),
    ],
)
def test_when_quiet_ends_in_madrid(quiet, at, end):
    assert end_of_quiet(moment(at), quiet, "Europe/Madrid") == moment(end)


CHANGES = [
    ("Europe/Madrid", "2027-03-28T01:00Z"),
    ("Europe/Madrid", "2027-10-31T01:00Z"),
    ("America/Santiago", "2025-09-07T04:00Z"),  # at midnight
    ("America/Santiago", "2025-04-06T03:00Z"),
    ("Australia/Lord_Howe", "2025-10-04T15:30Z"),  # by half an hour
    ("Pacific/Apia", "2011-12-30T10:00Z"),  # by a whole day
]


@settings(deadline=None, max_examples=300)
@given(st.sampled_from(CHANGES), st.integers(-86400, 7200), st.integers(0, 95), st.integers(1, 92))
def test_quiet_ends_at_the_first_waking_moment(change, shift, first, quarters):
    zone, at = change[0], moment(change[1]) + shift
    start, end = (f"{quarter % 96 // 4:02}:{quarter % 4 * 15:02}" for quarter in (first, first + quarters))

    def is_quiet(when):
        clock = f"{datetime.fromtimestamp(when, zone_info(zone)):%H:%M}"
        return start <= clock < end if start < end else not end <= clock < start

    expected = at
    while is_quiet(expected):
        expected += 900 - expected % 900
    assert end_of_quiet(at, f"{start}-{end}", zone) == expected
