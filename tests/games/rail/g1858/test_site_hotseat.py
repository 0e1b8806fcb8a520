"""18xx.games files from hotseat games, and actions that give the wrong kind of entity."""

import pytest

from games import game_file
from games.refusals import Refusal


def site_file(seed=5, actions=()):
    players = [{"id": 16856, "name": "Ana"}, {"id": 2, "name": "Ben"}]
    return {"id": "hs_abcd_77", "title": "1858", "players": players, "settings": {"seed": seed}, "actions": [*actions]}


@pytest.mark.parametrize(("seed", "number"), [("", 77), (None, 77), ("123", 123), (" 123 ", 123), ("0", 0), ("x", 0)])
def test_a_seed_may_be_text(seed, number):
    assert game_file.checked(site_file(seed))[1].seed == number


def test_a_seed_of_another_kind_is_refused():
    with pytest.raises(Refusal, match='"seed" to be a whole number'):
        game_file.checked(site_file([1]))


@pytest.mark.parametrize(
    ("entity", "kind", "saying"),
    [
        (16856, "Player", 'should be "player", not "Player"'),
        (16856, "corporation", 'should be "player", not "corporation"'),
        ("MZA", "player", 'should be "corporation", not "player"'),
        ("Zed", "user", 'must be "player", "corporation", "minor" or "company", not "user"'),
        ("Zed", "corporation", 'no company "Zed"'),
        (9, "player", "not one of the file's players"),
    ],
)
def test_a_wrong_entity_type_is_named_as_the_cause(entity, kind, saying):
    with pytest.raises(Refusal, match=saying):
        game_file.checked(site_file(actions=[{"type": "pass", "entity": entity, "entity_type": kind}]))
