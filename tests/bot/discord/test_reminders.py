from datetime import UTC, datetime

import pytest

from tests.support.channel import direct_messages, labels, pinged_by
from tests.support.iberia import Scenario, player


def reminders(channel):
    return [post for post in channel.posts if post["content"].startswith(("Reminder", "You have not"))]


async def test_a_reminder_comes_after_a_day_with_the_buttons(channel, clock):
    await channel.start(Scenario())
    clock.advance(hours=23, minutes=59)
    await channel.sweep()
    assert not reminders(channel)
    clock.advance(minutes=1)
    await channel.sweep()
    await channel.sweep()
    assert (len(reminders(channel)), channel.pinged) == (1, {channel.ana.id})
    assert "your turn" in channel.last.content and "Take turn" in labels(channel.last)


async def test_the_scheduler_sends_once_what_fell_due_while_the_bot_was_down(channel, clock):
    await channel.start(Scenario())
    clock.advance(days=7)
    for _ in range(2):
        await channel.restart()
        assert len(reminders(channel)) == 1


async def test_the_clock_starts_again_for_the_next_player_but_not_for_an_event(channel, clock):
    await channel.start(Scenario(player(hand="new-rails")))
    clock.advance(hours=20)
    await channel.say(channel.ana, "end")
    clock.advance(hours=20)
    await channel.say(channel.ana, "event new rails vigo porto")
    await channel.sweep()
    assert not reminders(channel)
    clock.advance(hours=4)
    await channel.sweep()
    assert (len(reminders(channel)), channel.pinged) == (1, {channel.ben.id})


async def test_somebody_who_stops_halfway_is_told_once_that_the_turn_is_still_theirs(channel, clock):
    await channel.start(Scenario(player(), actions=1))
    await channel.say(channel.ana, "go toledo")
    for _ in range(4):
        clock.advance(minutes=15)
        await channel.sweep()
    assert (len(reminders(channel)), channel.pinged) == (1, {channel.ana.id})
    await channel.tap(channel.ana, channel.last, "End turn (no undo)")
    assert channel.pinged == {channel.ben.id}


async def test_reminders_back_off_then_go_to_the_table_and_the_moderators_and_end(channel):
    role = channel.guild.create_role("referees")
    await channel.slash(channel.admin(), "mod settings", moderators=role)
    await channel.start(Scenario())
    heard = {}
    for day in range(1, 31):
        before = len(channel.posts)
        await channel.wait(days=1)
        for post in channel.posts[before:]:
            assert heard.setdefault(day, pinged_by(post)) == pinged_by(post)
    ana, ben = channel.ana.id, channel.ben.id
    assert heard == {1: {ana}, 3: {ana}, 6: {ana}, 7: {ana, ben}, 9: {role.id}}
    assert "last reminder" in reminders(channel)[-1]["content"]
    await channel.say(channel.ana, "go leon")
    assert "3 actions" in channel.turn_message.content


@pytest.mark.parametrize(("every", "hours"), [("table", [6, 18]), ("twice a day", [12]), ("never", [])])
async def test_the_table_sets_the_pace_and_a_player_may_set_their_own(channel, every, hours):
    await channel.start(Scenario())
    assert "Only the host" in (await channel.slash(channel.ben, "game pace", setting="remind 1h")).content
    await channel.slash(channel.ana, "game pace", setting="Remind: 6 hrs")
    await channel.slash(channel.ana, "me", every=every)
    came = []
    for hour in range(6, 30, 6):
        before = len(reminders(channel))
        await channel.wait(hours=6)
        came += [hour] * (len(reminders(channel)) - before)
    assert came == hours


async def test_a_turn_in_quiet_hours_pings_when_they_end_even_as_the_clocks_change(channel, clock):
    clock.now = datetime(2027, 3, 27, 22, 30, tzinfo=UTC).timestamp()  # Madrid's clocks go forward tonight
    assert "need your time zone" in (await channel.slash(channel.ben, "me", quiet="11pm-8am")).content
    await channel.slash(channel.ben, "me", zone="madrid", quiet="11pm–8am")
    await channel.start(Scenario())
    await channel.say(channel.ana, "end")
    assert "your turn" in channel.last.content and channel.pinged == set()
    await channel.wait(hours=7, minutes=29)
    assert channel.pinged == set()
    await channel.wait(minutes=1)
    assert channel.pinged == {channel.ben.id} and datetime.fromtimestamp(clock.now, UTC).hour == 6
    await channel.wait(hours=40)  # overdue, but midnight again
    assert len(reminders(channel)) == 1
    await channel.wait(hours=8)
    assert len(reminders(channel)) == 2


async def test_snooze_brings_the_reminder_back_later(channel):
    await channel.start(Scenario())
    await channel.wait(days=1)
    assert "nothing to snooze" in (await channel.tap(channel.ben, channel.last, "Snooze")).content
    await channel.tap(channel.ana, await channel.tap(channel.ana, channel.last, "Snooze"), "3 days")
    await channel.wait(hours=71)
    assert len(reminders(channel)) == 1
    await channel.wait(hours=1)
    assert len(reminders(channel)) == 2


async def test_one_direct_message_covers_games_that_are_out_of_step(channel):
    await channel.slash(channel.ana, "me", setting="where DM")
    await channel.start(Scenario())
    await channel.wait(hours=5)
    other = await channel.beside().start(game="1858")
    await channel.wait(1, hours=30)
    _first_turn, _second_turn, message = direct_messages(channel.ana)
    assert all(f"/{place.guild.id}/{place.here.id} began waiting <t:" in message.content for place in (channel, other))
    assert "take a stock turn" in message.content and not reminders(channel) and not reminders(other)
    assert (await channel.slash(channel.ana, "turns")).content == message.content
    assert "No game" in (await channel.ben.user.slash("turns")).response.content
    await channel.ana.user.click(message, label="Snooze")
    await channel.wait(hours=4)
    assert len(direct_messages(channel.ana)) == 4


async def test_a_closed_dm_falls_back_to_the_channel_and_is_not_tried_again(channel):
    await channel.slash(channel.ana, "me", setting="where=dm")
    await channel.start(Scenario())
    path = f"/channels/{channel.ana.user.dm_channel.id}/messages"
    channel.env.inject_error("POST", path, status=403, code=50007, times=None)
    await channel.wait(24, days=3)
    assert len(reminders(channel)) == 2 and channel.pinged == {channel.ana.id}
    assert sum(request.path == path for request in channel.env.http_requests) == 1
    assert "could not send you a direct message" in (await channel.panel(channel.ana)).content


async def test_you_are_next_is_opt_in(channel):
    await channel.start(Scenario(player(), player(), player()), (channel.ana, channel.ben, channel.cy))
    await channel.pick(channel.ana, await channel.slash(channel.ana, "me"), "Ping me when I am next: on")
    await channel.say(channel.ana, "end")
    assert channel.pinged == {channel.ben.id}
    await channel.say(channel.ben, "end")
    assert channel.pinged == {channel.cy.id, channel.ana.id} and "you are next" in channel.last.content


async def test_an_absence_shows_at_every_table_and_holds_reminders_until_it_ends(channel):
    places = [await channel.start(Scenario()), await channel.beside().start(game="1858")]
    assert "Away until" in (await channel.slash(channel.ana, "me", away="until 25 January")).content
    assert all("Ana is away" in place.last.content and "away until" in place.turn_message.content for place in places)
    await channel.wait(24, days=9)
    assert not any(reminders(place) or place.said("has waited") for place in places)
    await channel.wait(days=1)
    assert [len(reminders(place)) for place in places] == [1, 1]


@pytest.mark.parametrize(
    ("options", "saying"),
    [
        ({"zone": "IST"}, "Kolkata"),
        ({"zone": "Madird"}, "Madrid"),
        ({"away": "5/1"}, "January"),
        ({"every": "5"}, "unit"),
        ({"every": "2 minutes"}, "from 1 hour"),
        ({"setting": "where=dm, colour=red"}, "I know no setting"),
        ({"setting": "where=dm, where=channel"}, "twice"),
    ],
)
async def test_a_bad_setting_says_what_would_work_and_changes_nothing(channel, options, saying):
    before = (await channel.slash(channel.ana, "me")).content
    assert saying in (await channel.slash(channel.ana, "me", **options)).content
    assert (await channel.slash(channel.ana, "me")).content == before
