from io import BytesIO

import pytest
from PIL import Image

from bot.discord.views import menus
from tests.support.channel import controls, labels
from tests.support.iberia import Scenario, player


def in_madrid(**details):
    return Scenario(
        player("madrid", "madrid soria", "sailor"), player("vigo", "new-rails"), cubes={"madrid": 3}, **details
    )


async def state(channel):
    return (await channel.match()).position.state


@pytest.mark.pictures
async def test_a_hand_off_is_one_new_message_and_the_rest_are_edits(channel):
    await channel.start(in_madrid(draw="jaen leon"))
    posts = len(channel.posts)
    await channel.say(channel.ana, "treat; go toledo")
    assert len(channel.posts) == posts
    assert "Sailor in Toledo, 2 actions" in channel.last.content

    await channel.say(channel.ana, "end")
    assert (len(channel.posts), channel.pinged) == (posts + 1, {channel.ben.id})
    message = channel.last
    assert message.content.startswith(f"**<@{channel.ben.id}>, your turn.**")
    assert "Ana removed 1 red from Madrid and went to Toledo." in message.content
    assert labels(message) == ["Take turn", "Board", "Undo", "Odds", "Help"]
    assert "Ben in Vigo" in message.attachments[0].description
    assert Image.open(BytesIO(await message.attachments[0].read())).format == "PNG"


async def test_a_common_action_is_two_taps_and_the_panel_is_enough_to_play_from(channel):
    await channel.start(in_madrid())
    panel = await channel.panel(channel.ana)
    assert panel.attachments and "Madrid, Soria (red)" in panel.content and "4 actions" in panel.content
    assert "End turn (no undo)" in labels(panel)
    panel = await channel.tap(channel.ana, await channel.tap(channel.ana, panel, "Carriage"), "Toledo")
    assert "Ana went to Toledo" in panel.content and "3 actions" in panel.content
    panel = await channel.tap(channel.ana, panel, "Undo")
    assert (await state(channel)).players[0].city == "madrid"


async def test_a_slip_of_the_thumb_does_not_end_the_turn(channel):
    await channel.start(in_madrid(actions=1))
    panel = await channel.tap(channel.ana, await channel.panel(channel.ana), "End turn (no undo)")
    assert "still have 1 action" in panel.content and (await state(channel)).turn == 1
    panel = await channel.tap(channel.ana, await channel.tap(channel.ana, panel, "Back"), "Treat")
    assert labels(panel) == ["Refresh", "Undo", "Hint", "Rules", "Try moves", "End turn (no undo)"]
    await channel.tap(channel.ana, panel, "End turn (no undo)")
    assert (await state(channel)).turn == 2


async def test_back_goes_one_question_back_and_a_foregone_question_is_skipped(channel):
    await channel.start(in_madrid())
    panel = await channel.tap(channel.ben, await channel.panel(channel.ben), "Play Event")
    panel = await channel.tap(channel.ben, await channel.pick(channel.ben, panel, "Vigo"), "Porto")
    assert labels(panel) == ["No more railroads", "Back", "Start over"]
    panel = await channel.tap(channel.ben, await channel.tap(channel.ben, panel, "Back"), "Braga")
    await channel.tap(channel.ben, panel, "No more railroads")
    assert (await state(channel)).railroads == [("braga", "vigo")]


async def test_a_request_for_consent_says_what_is_asked(channel):
    await channel.start(Scenario(player(hand="madrid"), player()))
    await channel.slash(channel.ben, "me", setting="consent ask")
    assert "whether Ana may give Madrid to Ben" in (await channel.say(channel.ana, "give")).content
    assert "Ana wants to give Madrid to you" in channel.last.content
    await channel.tap(channel.ben, channel.last, "Refuse")
    assert "Ben did not let Ana give Madrid to Ben." in channel.last.content


async def test_only_the_latest_message_calls_anyone_and_nothing_is_told_twice(channel):
    await channel.start(in_madrid())
    for member, line in ((channel.ana, "treat"), (channel.ana, "/move end"), (channel.ben, "go porto; go braga; end")):
        await channel.say(member, line)
    everything = "\n".join(message.content for message in channel.public)
    assert [everything.count(text) for text in ("your turn", "removed 1 red", "went to Porto then Braga")] == [1, 1, 1]


async def test_a_repeated_tap_plays_once(channel):
    await channel.start(in_madrid())
    one, twin = await channel.panel(channel.ana), await channel.panel(channel.ana)
    await channel.tap(channel.ana, one, "Treat")
    answer = await channel.tap(channel.ana, twin, "Treat")
    assert "earlier moment" in answer.content and "3 actions" in answer.content
    assert (await state(channel)).cubes["red"] == {"madrid": 2}


async def test_an_old_undo_button_undoes_nothing(channel):
    await channel.start(in_madrid())
    await channel.say(channel.ana, "treat")
    one, twin = await channel.say(channel.ana, "treat"), await channel.panel(channel.ana)
    await channel.tap(channel.ana, one, "Undo")
    assert "nothing was undone" in (await channel.tap(channel.ana, twin, "Undo")).content
    assert (await state(channel)).actions == 3


async def test_somebody_elses_event_does_not_void_a_button(channel):
    await channel.start(in_madrid())
    panel = await channel.panel(channel.ana)
    await channel.tap_out(channel.ben, "event new-rails vigo porto")
    await channel.tap(channel.ana, panel, "Treat")
    assert ((await state(channel)).actions, (await state(channel)).railroads) == (3, [("porto", "vigo")])


async def test_an_old_turn_message_answers_with_the_present(channel):
    await channel.start(in_madrid())
    await channel.say(channel.ana, "end")
    old = controls(channel.last)[0]["custom_id"]
    await channel.say(channel.ben, "end")
    answer = await channel.tap(channel.ben, await channel.post_button(old), "Copy")
    assert "earlier turn" in answer.content and "Waiting for Ana" in answer.content


async def test_spectators_and_moves_out_of_turn_change_nothing(channel):
    await channel.start(in_madrid())
    await channel.say(channel.ana, "treat; treat; treat; go toledo")
    before = await channel.entries()
    assert "no seat" in (await channel.say(channel.cy, "end")).content
    assert "no seat" in (await channel.tap(channel.cy, channel.last, "End turn (no undo)")).content
    assert "no seat" in (await channel.tap(channel.cy, channel.last, "Undo")).content
    assert labels(await channel.panel(channel.cy)) == ["Refresh", "Rules"]
    assert "not your turn" in (await channel.say(channel.ben, "go porto")).content
    assert "not waiting for you" in (await channel.tap(channel.ben, channel.last, "End turn (no undo)")).content
    assert "not yours" in (await channel.say(channel.ben, "Ana: end")).content
    assert "last move was by Ana" in (await channel.slash(channel.ben, "undo")).content
    assert await channel.entries() == before


async def test_two_awaited_players_answer_from_one_message(channel):
    await channel.start(Scenario(player(hand="good-season"), player(hand="purify-water"), draw="epidemic soria"))
    await channel.say(channel.ana, "end")
    message = channel.last
    assert f"<@{channel.ana.id}>" in message.content and channel.pinged == {channel.ben.id}
    await channel.tap(channel.ben, message, "Carry on (no undo)")
    assert "not waiting for you" in (await channel.tap(channel.ben, message, "Carry on (no undo)")).content
    await channel.tap(channel.ana, message, "Carry on (no undo)")
    assert ((await state(channel)).turn, channel.pinged) == (2, {channel.ben.id})


async def test_more_than_25_choices(channel):
    await channel.start(Scenario(player(hand="travel-day-and-night")))
    panel = await channel.say(channel.ana, "event travel me")
    assert [len(control["options"]) for control in controls(panel) if "options" in control] == [25, 22]
    await channel.pick(channel.ana, panel, "Zaragoza")
    assert (await state(channel)).players[0].city == "zaragoza"


async def test_more_choices_than_a_message_holds(channel, monkeypatch):
    monkeypatch.setattr(menus, "PAGE", 25)
    await channel.start(Scenario(player(hand="hospital-founding")))
    panel = await channel.tap(channel.ana, await channel.say(channel.ana, "event hospital"), "More choices")
    await channel.pick(channel.ana, panel, "Zaragoza")
    assert (await state(channel)).hospitals == {"yellow": "zaragoza"}


async def test_a_move_too_long_for_a_button_is_still_tapped_out(channel):
    await channel.start(Scenario(player(hand="when-the-plans-were-good"), player_discards=["ring-railroads"]))
    links = "barcelona tarragona tarragona valencia alicante cartagena"
    await channel.tap_out(channel.ana, f"event when-the-plans-were-good ring-railroads {links}")
    assert (await state(channel)).railroads_left == 17


async def test_one_person_plays_several_seats(channel):
    await channel.start(in_madrid(), players=[channel.ana, channel.ana])
    panel = await channel.tap(channel.ana, await channel.panel(channel.ana), "Play as Ana 2")
    assert "Play Event" in labels(panel)
    await channel.say(channel.ana, "treat; event new rails vigo porto; end")
    assert f"<@{channel.ana.id}> as Ana 2, your turn" in channel.last.content


async def test_a_mention_names_a_player(channel):
    await channel.start(Scenario(player("madrid", "madrid"), player("vigo")))
    await channel.say(channel.ana, f"give <@{channel.ben.id}>")
    assert (await state(channel)).players[1].hand == ["madrid"]


async def test_what_the_scientist_sees_stays_hers(channel):
    await channel.start(Scenario(player(role="scientist"), draw="huesca teruel jaen", infection_discards=[]))
    assert "1 Huesca, 2 Teruel, 3 Jaén" in (await channel.say(channel.ana, "peek")).content
    others = [await channel.panel(channel.ben), await channel.say(channel.ben, "order huesca")]
    assert await channel.ben.autocomplete(channel.here, "move", "text", "order ") == []
    await channel.say(channel.ana, "order teruel huesca jaen")
    others += [
        channel.last,
        await channel.slash(channel.ben, "log"),
        await channel.slash(channel.ben, "board", text=True),
    ]
    assert not any(city in message.content for message in others for city in ("Huesca", "Teruel", "Jaén"))
    assert "was played to the end" in (await channel.slash(channel.ben, "game export")).content


async def test_autocomplete(channel):
    await channel.start(Scenario(player("madrid", "travel-day-and-night"), cubes={"toledo": 2}))

    async def offers(typed, member=channel.ana):
        found = await member.autocomplete(channel.here, "move", "text", typed)
        assert len(found) <= 25 and all(len(one["name"]) <= 100 and len(one["value"]) <= 100 for one in found)
        return {one["value"]: one["name"] for one in found}

    assert list(await offers("")) == ["carriage", "railroad", "event", "end"]
    assert await offers("carriage TOL") == {"carriage toledo": "carriage toledo ‹2 black›"}
    assert await offers("go TOL") == {"go toledo": "go toledo ‹Black city · cubes: 2 black · 1 action›"}
    assert "go toledo; treat" in await offers("go toledo; ")
    assert list(await offers("event travel me san seb")) == ["event travel-day-and-night politician san-sebastian"]
    assert len(await offers("event travel me ")) == 25
    assert await offers("end; ") == await offers("nonsense ") == await offers("", channel.cy) == {}
    assert (
        "went to Toledo and removed 1" in (await channel.say(channel.ana, "carriage toledo ‹2 black›; treat")).content
    )


@pytest.mark.parametrize(
    ("command", "options", "text"),
    [
        ("help", {}, "Take turn"),
        ("rules", {}, "researching all four"),
        ("rules", {"topic": "enfermera"}, "I know no rule"),
        ("rules", {"topic": "water"}, "one or two purification tokens"),
        ("move", {"text": "Help"}, "Take turn"),
        ("me", {"setting": "always"}, "**always**"),
        ("me", {"setting": "ask"}, "Which do you mean"),
        ("rules", {"topic": "NURSE"}, "prevention token"),
        ("rules", {"topic": "cadiz"}, "black port"),
        ("board", {}, "Waiting for Ana"),
        ("board", {"text": True}, "Madrid 3"),
        ("log", {}, "The diseases start"),
        ("game status", {}, "your turn"),
        ("move", {}, "no seat"),
    ],
)
async def test_anyone_may_look(channel, command, options, text):
    await channel.start(in_madrid())
    assert text in (await channel.slash(channel.cy, command, **options)).content


@pytest.mark.parametrize("command", ["board", "log", "undo", "move", "game start", "game join", "game cancel"])
async def test_without_a_game_each_command_says_how_to_begin(channel, command):
    assert "/game new" in (await channel.slash(channel.ana, command)).content


async def test_the_log_pages_back_to_the_start(channel):
    await channel.start(in_madrid())
    for _ in range(30):
        await channel.say(channel.ana, "railroad zaragoza")
        await channel.slash(channel.ana, "undo")
    page = await channel.slash(channel.ben, "log")
    assert page.content.endswith("Ana took back their last move.")
    while "Earlier" in labels(page):
        page = await channel.tap(channel.ben, page, "Earlier")
    assert "The diseases start" in page.content


async def test_changing_a_preference_settles_an_open_pause(channel):
    await channel.start(Scenario(player(), player(hand="purify-water"), draw="epidemic soria"))
    await channel.say(channel.ana, "end")
    page = await channel.pick(channel.ben, await channel.slash(channel.ben, "me"), "Pauses for my Events: never")
    assert "**never**" in page.content and (await state(channel)).turn == 2


async def test_an_interaction_is_acknowledged_before_any_work(channel, monkeypatch):
    await channel.start(in_madrid())
    load = channel.referee.match

    async def checked(game):
        callbacks = [request for request in channel.env.http_requests if request.path.endswith("/callback")]
        assert len(callbacks) == acknowledged + 1
        return await load(game)

    monkeypatch.setattr(channel.referee, "match", checked)
    for act in (lambda: channel.say(channel.ana, "treat"), lambda: channel.panel(channel.ana)):
        acknowledged = sum(request.path.endswith("/callback") for request in channel.env.http_requests)
        assert "3 actions" in (await act()).content


async def test_too_many_requests_are_refused_for_that_person_only(channel, clock):
    await channel.env.bot.stop_working()
    await channel.env.restart_bot(channel.new_bot(requests_per_minute=2))
    answers = [(await channel.slash(channel.ana, "help")).content for _ in range(3)]
    assert ["Wait a few seconds" in answer for answer in answers] == [False, False, True]
    assert "Take turn" in (await channel.slash(channel.ben, "help")).content
    clock.advance(seconds=30)
    assert "Take turn" in (await channel.slash(channel.ana, "help")).content


async def test_a_superseded_message_loses_its_buttons_and_those_that_a_release_left_still_work(channel):
    await channel.start(in_madrid())
    await channel.say(channel.ana, "treat; treat; treat; go toledo")
    assert {"End turn (no undo)", "Undo"} <= set(labels(channel.last))
    await channel.wait(hours=25)
    assert "Snooze" in labels(channel.last)
    await channel.tap(channel.ana, channel.last, "End turn (no undo)")
    assert not any(map(labels, channel.public[:-1]))
    old_turn, old_board = [await channel.post_button(one) for one in ("t1|turn|1|past", "t1|board|1")]
    assert "earlier turn" in (await channel.tap(channel.ana, old_turn, "Copy")).content
    assert (await channel.tap(channel.ana, old_board, "Copy")).attachments


@pytest.mark.parametrize("word", ["pass", "skip", "done", "draw"])
async def test_a_vague_word_for_ending_plays_nothing_and_says_what_would(channel, word):
    await channel.start(in_madrid())
    before = await channel.entries()
    assert 'To finish your turn and draw, say "end".' in (await channel.say(channel.ana, word)).content
    assert await channel.entries() == before


async def test_undo_the_map_and_the_hand_can_be_asked_for_in_plain_words(channel):
    await channel.start(in_madrid())
    for words in ("undo that", "Undo my last move", "take it back"):
        await channel.say(channel.ana, "treat")
        assert "Undone: Ana removed" in (await channel.say(channel.ana, words)).content
    board, panel = await channel.slash(channel.ana, "board"), await channel.slash(channel.ana, "move")
    assert (await channel.say(channel.ana, "show me the map")).content == board.content
    assert (await channel.say(channel.ana, "my hand")).content == panel.content
