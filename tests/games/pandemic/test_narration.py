"""Sentences that need special wording, and the short descriptions of roles and Events."""

import pytest

from bot.discord.labels import LONGEST
from games.registry import GAMES

NAMES = ["Ana", "Ben", "Cy"]


def narrated(name, *log_events):
    return [line.text for line in GAMES[name].narrate(log_events, NAMES)]


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        (["epidemic", "epidemic"], "Ana drew two Epidemics."),
        (["lima", "epidemic"], "Ana drew Lima (yellow) and an Epidemic."),
        (["airlift", "paris"], "Ana drew Airlift (Event) and Paris (blue)."),
    ],
)
def test_drawing_epidemics(cards, expected):
    assert narrated("pandemic", {"kind": "drew", "seat": 0, "cards": cards}) == [expected]


@pytest.mark.parametrize(
    ("pawns", "expected"),
    [([1], "Ben moved to Vigo."), ([0], "Ben moved Ana to Vigo."), ([0, 1, 2], "Ben moved to Vigo with Ana and Cy.")],
)
def test_a_player_who_moves_their_own_pawn_is_named_once(pawns, expected):
    assert narrated("iberia", {"kind": "sent", "seat": 1, "pawns": pawns, "city": "vigo"}) == [expected]


def test_only_the_last_place_of_the_nurses_token_is_told():
    assert narrated(
        "iberia",
        {"kind": "started", "seat": 1, "city": "ciudad-real"},
        {"kind": "went", "seat": 1, "by": "carriage", "city": "cordoba"},
        {"kind": "protected", "seat": 1, "region": "26"},
        {"kind": "went", "seat": 1, "by": "carriage", "city": "malaga"},
        {"kind": "protected", "seat": 1, "region": "33"},
    ) == [
        "Ben starts in Ciudad Real.",
        "Ben went to Córdoba then Málaga and protected region 33 (Córdoba–Jaén–Granada).",
    ]


@pytest.mark.parametrize("name", ["pandemic", "iberia"])
def test_every_description_fits_a_discord_menu(name):
    box = GAMES[name].state_type.box
    assert max(len(card.brief) for card in (*box.roles.values(), *box.events.values())) <= LONGEST
