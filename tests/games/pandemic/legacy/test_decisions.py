"""The story's decisions and blanks, and its rules for each number of players."""

import json
from itertools import product

import pytest

from bot.discord.markdown import with_narration
from games.campaigns import ExitKind, StoryCard
from games.pandemic.legacy import campaign
from games.pandemic.legacy.story.file import read_file
from games.pandemic.legacy.story.packing import unpacked
from games.refusals import Refusal
from tests.support.legacy import FORK, LEGACY, OURS, Month, after_results


def at_the_fork(text=FORK):
    return Month(LEGACY.new_campaign(text.encode())).agreed().ended(won=True)


def titles(game):
    return [chapter.title for chapter in game.state.unlocked.chapters]


@pytest.mark.parametrize("move", ["decide second", "decide 2", "Decide to go by sea", "decide go by sea"])
def test_a_decision_is_part_of_the_proposal_and_needs_everybody_again(move):
    game = at_the_fork().play("agree", by="Ben").play(move, by="Ana")
    assert '"Go by sea" in place of "Go by land"' in LEGACY.decisions(game.position, game.names)[1].amendment
    assert titles(game.play("agree", by="Ana")) == ["Start", "The Fork"]
    assert LEGACY.decisions(game.position, game.names)[0].quick_answers[0].closes_undo
    assert game.play("agree", by="Ben").last.revealed
    assert titles(Month(game.after())) == ["Start", "The Fork", "Sails", "Landfall"]


def test_a_decision_can_be_changed_only_while_it_is_open():
    at_the_fork().refuses("decide first", "says already")
    Month(LEGACY.new_campaign(FORK.encode())).refuses("decide second", "no decision")


def test_an_abandoned_game_takes_the_option_proposed_and_a_void_one_takes_none():
    assert titles(Month(at_the_fork().play("decide 2").after(ExitKind.ABANDONED)))[2] == "Sails"
    retry = Month(after_results("L", LEGACY.new_campaign(FORK.encode()))).agreed()
    assert "Dossier LAND, Boots: On foot." in Month(retry.after(ExitKind.ABANDONED)).account
    assert titles(Month(at_the_fork().play("decide 2").agreed().after(ExitKind.VOID))) == ["Start"]


def test_an_export_replays_its_decision_and_holds_nothing_of_the_other_branch():
    game = Month(at_the_fork().play("decide 2").agreed().after())
    exported = LEGACY.campaign_before(game.position)
    assert "On foot" not in repr(unpacked(exported["story"]).script)
    assert "Blisters" not in repr(unpacked(exported["story"]).script)
    assert Month(exported).state == game.state
    assert "By water" not in repr(unpacked(LEGACY.campaign_before(at_the_fork().position)["story"]).script)


def test_blanks_hold_the_names_of_the_moment_when_they_were_read():
    game = Month(LEGACY.new_campaign(FORK.encode())).play("name scientist ada").agreed()
    game.ledger.change_panic("lima", 5)
    told = "The Fork: The red disease has Lima. Ada asks the Medic."
    assert told in game.ended(won=True).account
    game.ledger.names["red"] = "Ember Fever"
    assert told in LEGACY.chronicle(json.loads(json.dumps(game.agreed().after())))


def test_braces_in_a_version_1_file_are_only_text():
    assert "The Fork: {red} has {fallen}. {first} asks {medic}." in at_the_fork(FORK.replace("= 2", "= 1", 1)).account


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ("{fallen}", "{falen}", 'no blank "falen". Did you mean "fallen"'),
        ('open = "sea"', 'open = "air"', 'no dossier "air"'),
        ('open = "sea"', 'open = "land"', "needs a dossier of its own"),
        ('after = "sea"', 'after = "air"', 'no dossier "air"'),
        ("Go by sea", "go by land", "a label of its own"),
        ('{ stop = "month end" },', '{ stop = "february" },', "the last month none"),
        ('after = "sea",', 'after = "sea", destroy = "goal",', "February needs 2 objectives"),
    ],
)
def test_a_mistake_in_a_branch_is_named(old, new, saying):
    with pytest.raises(Refusal, match=saying):
        read_file(FORK.replace(old, new).encode())


def test_the_rules_follow_the_number_of_players_from_game_to_game():
    stored, seen = LEGACY.new_campaign(None), []
    for players in (4, 2, 3):
        game = Month(stored, players).agreed()
        state, told = game.state, " ".join(game.account)
        extra_cards = state.traits(0).hand_limit
        seen.append((extra_cards, state.cards_to_cure(1, "red"), "Y, A Full" in told, "Y, Shared" in told))
        assert ("Not in force with this number of players: A Full Staff." in told) == (players == 2)
        stored = game.ended(won=True).agreed().after()
    assert seen == [(0, 4, True, False), (0, 5, False, False), (1, 5, False, True)]


def test_no_card_of_ours_adds_cubes_between_an_epidemic_and_its_infection():
    script, stop = OURS.script, ""
    for card in script.deck:
        stop = card.stop or stop
        if stop == "epidemic":
            assert not any(one.effects for one in (card, *(script.dossier[word] for word in card.open)))


def played_out(options, won):
    """Our whole story with no move made. A group that loses also loses a character and a city."""
    stored, options = LEGACY.new_campaign(None), iter(options)
    while LEGACY.next_game(stored):
        game = Month(stored, 4)
        briefing = LEGACY.narrate(game.log_events, game.names)
        shown = with_narration(["x" * 300], briefing)
        assert all(line.body[:20] in shown for line in briefing if isinstance(line, StoryCard))
        game.agreed()
        if game.state.month == 10 and not game.state.retry and not won:
            game.ledger.lost.append("scientist")
            game.ledger.change_panic("lima", 5)
        if game.ended(won).state.unlocked.decision and next(options):
            game.play("decide second")
        stored = game.agreed().after()
    return campaign.from_json(stored)


def test_every_branch_of_our_story_is_reached_and_each_has_its_own_ending():
    script, read, endings = OURS.script, set(), set()
    assert [len(card.options) for card in script.deck if card.options] == [2, 2, 2]
    for options in product((0, 1), repeat=3):
        ended = played_out(options, won=not options[0])
        read |= {entry.passage(script) for entry in ended.standing.bookmark.heard}
        assert not any("{" in chapter.text for chapter in ended.unlocked.chapters)
        endings.add(ending := " ".join(chapter.text for chapter in ended.unlocked.chapters[-4:]))
        assert ended.standing.ledger.names["scientist"] in ending
        assert ("Lima" in ending) == bool(options[0])
    assert len(endings) == 8
    assert read == {one for one in (*script.deck, *script.dossier.values()) if one.text}
