"""The Legacy deck, leaving a game early, and keeping sealed things sealed."""

import json
import re

import pytest

from games.campaigns import ExitKind
from games.pandemic.legacy import campaign
from games.pandemic.legacy.story.blanks import BLANK
from games.pandemic.legacy.story.format import KINDS
from games.pandemic.legacy.story.packing import unpacked
from games.refusals import Refusal
from renderer.registry import RENDERERS
from tests.support.legacy import HEADER, LEGACY, OURS, Month, after_results

STOPS = f"""{HEADER}objectives_needed = [1, 1]
objective.goal = {{ name = "Goal", goal = "cure", count = 4 }}
deck = [
  {{ title = "Briefing", text = "b", add = "goal" }},
  {{ stop = "turn", count = 2 }},
  {{ title = "Twist", text = "t", open = ["a", "b"], effects = [{{ do = "panic", cities = "Lima" }}] }},
  {{ stop = "game end" }},
  {{ title = "Debrief", text = "d" }},
  {{ stop = "month end" }},
  {{ title = "Cheers", text = "c", only = "won" }},
  {{ title = "Tears", text = "t", only = "lost" }},
  {{ stop = "february" }},
  {{ title = "Sequel", text = "s" }},
]
dossier.a = {{ title = "Outer", text = "o", open = ["c"] }}
dossier.b = {{ title = "Last", text = "l", open = ["a"] }}
dossier.c = {{ title = "Inner", text = "i" }}
""".encode()
TWIST = ["Twist", "Outer", "Inner", "Last"]


def heard(game):
    return [fact["title"] for fact in game.log_events if fact["kind"] == "story"]


def first_game():
    return Month(LEGACY.new_campaign(STOPS)).agreed()


def a_turn_later(game):
    return game.play("end", by=next(iter(game.awaited)))


def test_cards_are_read_to_each_stop_and_dossiers_are_opened_one_at_a_time():
    game = first_game()
    assert heard(game) == ["Briefing"]
    assert heard(a_turn_later(game)) == ["Briefing", *TWIST]
    assert heard(game.ended(won=True))[5:] == ["Debrief", "Cheers"]
    assert game.last.revealed
    assert heard(Month(game.agreed().after())) == ["Sequel"]


def test_a_moment_that_never_came_is_read_at_the_end_and_a_retry_rewinds_nothing():
    game = first_game().ended(won=False)
    assert heard(game) == ["Briefing", *TWIST, "Debrief"]
    retry = Month(game.agreed().after())
    assert (heard(retry), list(retry.state.unlocked.objectives), retry.ledger.panic) == (
        ["Briefing"],
        ["goal"],
        {"lima": 1},
    )
    assert heard(a_turn_later(retry.agreed()).ended(won=False)) == ["Briefing", "Tears"]


def test_an_abandoned_game_is_a_loss_without_upgrades_whose_cards_are_told_next_time():
    stored = first_game().after(ExitKind.ABANDONED)
    retry = Month(stored)
    assert (LEGACY.next_game(stored), retry.ledger.funding, retry.ledger.used_upgrades) == (
        "January, second try",
        6,
        [],
    )
    assert heard(retry) == [*TWIST, "Debrief", "Briefing"]
    assert LEGACY.next_game(retry.after(ExitKind.ABANDONED)) == "February"


def test_a_game_abandoned_after_its_end_keeps_its_result_and_upgrades():
    game = Month(first_game().ended(won=True).after(ExitKind.ABANDONED))
    assert (game.ledger.results, len(game.ledger.used_upgrades)) == ([True], 2)


def test_a_void_game_leaves_only_what_its_cards_did():
    game = a_turn_later(Month(LEGACY.new_campaign(STOPS)).play("funding 9").agreed())
    game.ledger.change_panic("atlanta", 3)
    game.ledger.lost.append("scientist")
    again = Month(game.ended(won=False).after(ExitKind.VOID))
    assert (LEGACY.stage(again.position), heard(again)) == ("January, set-up", ["Briefing"])
    ledger = again.ledger
    assert (ledger.panic, ledger.lost, ledger.funding, ledger.stickers) == ({"lima": 1}, [], 4, ["atlanta"])


def test_a_game_voided_after_its_end_puts_back_the_cards_that_its_result_turned():
    lost_twice = Month(after_results("L", LEGACY.new_campaign(STOPS))).agreed().ended(won=False)
    assert heard(lost_twice) == ["Briefing", "Tears"]
    assert heard(Month(lost_twice.after(ExitKind.VOID)).agreed().ended(won=True)) == ["Briefing", "Cheers"]


def test_the_last_game_ends_the_campaign_with_a_score_and_no_upgrades():
    game = Month(after_results("LW", LEGACY.new_campaign(STOPS))).agreed().ended(won=True)
    assert LEGACY.result(game.position).won
    stored = game.after()
    assert (LEGACY.next_game(stored), LEGACY.calendar(stored)) == (None, [[False, True], [True]])
    assert LEGACY.chronicle(stored)[1:3] == [
        "Calendar: January won on the second try; February won.",
        "Final score: 15.",
    ]
    with pytest.raises(Refusal, match="campaign is over"):
        Month(stored)


def test_a_cure_that_turns_a_card_says_that_it_closes_undo():
    game = Month(after_results("WW")).agreed()
    seat = game.state.active
    game.state.players[seat].hand = ["chicago", "essen", "london", "madrid", "milan"][
        game.state.players[seat].role == "scientist" :
    ]
    menu = LEGACY.menu(LEGACY.view(game.position, seat), "", game.names)
    assert [choice.move for choice in menu.choices if choice.closes_undo] == ["cure", "end"]
    assert game.play("cure", by=game.names[seat]).last.revealed


def test_the_rules_change_as_slots_are_filled_and_emptied():
    def slots(results):
        topics = LEGACY.topics_in(Month(after_results(results)).position)
        assert max(len(topic.text) for topic in topics) < 1900
        return [topic.title for topic in topics if re.match("Rule .:", topic.title)]

    assert (slots(""), slots("W")) == ([], ["Rule A: Flyways", "Rule B: The Flock"])
    assert slots("WWW") == ["Rule C: Stowaways", "Rule D: Town Meetings"]


def everything_shown(game):
    position, names = game.position, game.names
    view, renderer = LEGACY.view(position, 0), RENDERERS["legacy"]
    exported = unpacked(LEGACY.campaign_before(position)["story"]).script
    shown = [LEGACY.topics_in(position), LEGACY.decisions(position, names), LEGACY.briefing(view, names), game.account]
    shown += [renderer.text(view, names), renderer.alt_text(view, names), renderer.scene(view, names).pieces]
    shown += [LEGACY.chronicle(game.after()), exported, vars(view.state.unlocked), game.log_events]
    for move in ("", "character", "fund", "name", "upgrade first character scientist", "upgrade first event", "event"):
        for typed in (move, f"{move} zzz"):
            try:
                shown.append(LEGACY.menu(view, typed, names))
            except Refusal as refusal:
                shown.append(str(refusal))
    return repr(shown)


def refusals_of(game, words):
    for word in words:
        for move in (word, f"build {word}", f"character {word}", f"fund {word}", f"event {word}"):
            with pytest.raises(Refusal) as refusal:
                LEGACY.menu(LEGACY.view(game.position, game.state.active), move[:-1] + "qq", game.names)
            yield re.sub('"[^"]*"', "", str(refusal.value))


@pytest.mark.parametrize("result", ["W", "L"])
def test_nothing_sealed_is_shown_anywhere(result, full):
    script, stored = OURS.script, LEGACY.new_campaign(None)
    passages, things = [*script.deck, *script.dossier.values()], script.things()
    while LEGACY.next_game(stored):
        game = Month(stored)
        for go_on in (game.agreed, lambda game=game: game.ended(result == "W"), game.agreed):
            unlocked = game.state.unlocked
            if full or (not game.state.retry and unlocked.chapters and game.state.month % 3 == (result == "W")):
                told = {chapter.text for chapter in unlocked.chapters}
                sealed = {word: thing.name for word, thing in things.items() if word not in unlocked.known}
                shown = everything_shown(game) + "".join(refusals_of(game, list(sealed)[:: 1 if full else 6]))
                heard_of = "".join(
                    [*told, *(repr(thing) for thing in unlocked.known.values()), *(c.title for c in unlocked.chapters)]
                )
                assert [
                    name for name in sealed.values() if re.search(rf"\b{name}\b", shown) and name not in heard_of
                ] == []
                read = {entry.passage(script) for entry in game.state.bookmark.heard}
                unread = {max(BLANK.split(one.text), key=len)[:30] for one in passages if one.text and one not in read}
                assert [words for words in unread if words in shown and words not in heard_of] == []
            go_on()
        stored = game.after()


def test_a_file_of_the_first_game_holds_only_its_briefing():
    script = unpacked(LEGACY.campaign_before(Month().position)["story"]).script
    assert [card.title or card.stop for card in script.deck] == ["Four at Once", "epidemic"]
    assert [word for kind in (*KINDS, "dossier") for word in getattr(script, kind)] == [
        "four-cures",
        "shared-notes",
        "full-staff",
    ]


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("format",), 2),
        (("story",), "not base 64 of anything"),
        (("story",), 7),
        (("standing",), []),
        (("standing", "ledger", "panic"), {"lima": 9}),
        (("standing", "ledger", "panic"), {"narnia": 1}),
        (("standing", "ledger", "scars"), {"medic": ["pilot"]}),
        (("standing", "ledger", "events"), {"lima": "whip-round"}),
        (("standing", "ledger", "events"), {"lima": "airlift"}),
        (("standing", "bookmark", "place"), 999),
        (("standing", "bookmark", "heard"), [{"month": 0, "dossier": "nowhere"}]),
    ],
)
def test_a_campaign_that_somebody_has_edited_is_refused(path, value):
    stored = holder = json.loads(json.dumps(after_results("W")))
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    with pytest.raises(Refusal, match="damaged"):
        campaign.from_json(stored)
