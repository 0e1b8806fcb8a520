from tests.support.channel import labels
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


async def test_reminders_come_to_an_end(channel, clock):
    await channel.start(Scenario())
    for _ in range(10):
        clock.advance(days=1)
        await channel.sweep()
    assert len(reminders(channel)) == 3 and "last reminder" in reminders(channel)[-1]["content"]
    await channel.say(channel.ana, "go leon")
    assert "3 actions" in channel.turn_message.content
