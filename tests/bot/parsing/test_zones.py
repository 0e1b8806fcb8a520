from datetime import UTC, datetime, timedelta
from importlib.resources import files

import pytest

from bot.parsing.zones import COMMON, PLACES, read_zone, suggest_zones, zone_info

READ = {
    "America/New_York": ["america/new_york", " new  YORK ", "Eastern", "EST", "US/Eastern", "Eastern Standard Time"],
    "America/Los_Angeles": ["San Francisco", "Pacific Time", "PST", "P.D.T.", "Portland, Oregon", "Seattle, USA"],
    "America/Chicago": ["Central Time (US & Canada)", "CDT", "Austin, Texas"],
    "America/Sao_Paulo": ["São Paulo", "sao-paulo", "Brazil"],
    "America/St_Johns": ["St. John’s", "Saint Johns"],
    "Europe/Madrid": [
        "Spain",
        "España",
        "Barcelona",
        "Córdoba, Spain",
        "Ｍａｄｒｉｄ",
        "zone=Madrid",
        "Zone = 'Spain'",
    ],
    "Europe/Berlin": ["Munich", "CET", "CEST", "Central European Summer Time", "Germany"],
    "Europe/London": ["the UK", "BST", "London, England", "GB"],
    "Europe/Amsterdam": ["The Netherlands", "Amsterdam"],
    "Europe/Kyiv": ["Kiev", "Europe/Kiev", "Ukraine"],
    "Atlantic/Reykjavik": ["Iceland"],
    "Asia/Kolkata": ["Mumbai", "India", "Asia/Calcutta", "India Standard Time"],
    "Asia/Shanghai": ["Beijing", "China"],
    "Asia/Seoul": ["South Korea"],
    "Australia/Sydney": ["AEST"],
    "UTC": ["utc", "GMT", "UTC+0", "-00:00", "Etc/UTC"],
    "UTC+02:00": ["UTC+2", "+2", "utc + 02:00", "ＵＴＣ＋２", "Etc/GMT-2", "zone=+2"],
    "UTC-05:00": ["GMT-5", "GMT−5", "UTC–0500"],
    "UTC+05:30": ["+0530", "+530", "UTC+5.5", "(GMT+05:30)"],
    "UTC+12:45": ["+1245", "UTC+12.75"],
}


@pytest.mark.parametrize(("text", "zone"), [(text, zone) for zone in READ for text in READ[zone]])
def test_zones_as_people_name_them(text, zone):
    assert read_zone(text) == zone


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("IST", "Europe/Dublin, Asia/Jerusalem or Asia/Kolkata"),
        ("CST", "America/Chicago or Asia/Shanghai"),
        ("Australia", "Australia/Sydney.*Australia/Perth"),
        ("U.S.A.", "America/New_York.*America/Los_Angeles"),
        ("United States", "America/New_York.*America/Los_Angeles"),
        ("Georgia", "America/New_York or Asia/Tbilisi"),
        ("London, Ontario", "Europe/London or America/Toronto"),
        ("Barcelnoa", "Did you mean Europe/Madrid"),
        ("Europe/Berln", "Did you mean Europe/Berlin"),
        ("Springfield, Illinois", "Did you mean America/Chicago"),
        ("Portland, Maine", "America/New_York"),
        ("Europe", "Give a big city"),
        ("UTC+15", "UTC-12 to UTC"),
        ("+05:17", "No place has that offset"),
        ("", "Give a big city"),
        ("../zones", "don't know"),
        ("x" * 101, "too long"),
    ],
)
def test_a_refusal_says_what_would_work(text, message):
    with pytest.raises(ValueError, match=message):
        read_zone(text)


def test_every_zone_is_read_and_reads_back():
    listed = set(files("tzdata").joinpath("zones").read_text().split()) - {"Factory"}
    assert {*PLACES, *COMMON.split()} <= listed
    for name in listed:
        zone = read_zone(name)
        assert read_zone(zone) == zone
        assert datetime(2027, 1, 1, tzinfo=zone_info(zone)).utcoffset() is not None


@pytest.mark.parametrize(("text", "winter", "summer"), [("EST", -5, -4), ("CET", 1, 2), ("UTC-3:30", -3.5, -3.5)])
def test_regions_follow_daylight_saving_and_offsets_do_not(text, winter, summer):
    rules = zone_info(read_zone(text))
    offsets = [datetime(2027, month, 15, tzinfo=UTC).astimezone(rules).utcoffset() for month in (1, 7)]
    assert offsets == [timedelta(hours=winter), timedelta(hours=summer)]


@pytest.mark.parametrize("zone", ["../zones", "zone.tab", "Europe", ""])
def test_only_known_zones_are_opened(zone):
    with pytest.raises(ValueError, match="don't know"):
        zone_info(zone)


@pytest.mark.parametrize(
    ("typed", "first"),
    [("mad", "Europe/Madrid"), ("san fr", "America/Los_Angeles"), ("+2", "UTC+02:00"), ("Lodnon", "Europe/London")],
)
def test_the_likeliest_suggestion_is_first(typed, first):
    assert suggest_zones(typed)[0] == first


@pytest.mark.parametrize("typed", ["", "a", "europe/", "utc+", "utc+99", "usa", "x" * 101])
def test_suggestions_fit_a_menu_and_can_be_chosen(typed):
    zones = suggest_zones(typed)
    assert len(set(zones)) == len(zones) <= 25
    assert [read_zone(zone) for zone in zones] == zones
