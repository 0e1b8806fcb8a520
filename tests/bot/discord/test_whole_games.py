import json

from games import game_file
from harness.records import dealing, recorded
from tests.support.channel import labels


async def play_through(channel, whole, make_move):
    channel.referee.randomness = dealing(whole)
    players = [channel.ana, channel.ben]
    await channel.slash(channel.ana, "game new")
    await channel.tap(channel.ben, channel.last, "Join")
    await channel.pick(channel.ana, channel.last, "Seat order: listed")
    await channel.tap(channel.ana, channel.last, "Start")
    moves = [step for step in whole.steps[1:] if not step.automatic]
    for number, step in enumerate(moves):
        if number == len(moves) // 2:
            await channel.restart()
        await make_move(players[step.seat], step.move)
    assert channel.pinged == {channel.ana.id, channel.ben.id}
    assert labels(channel.last) == ["Rematch", "Time-lapse", "Board", "Log"]

    exported = (await channel.slash(channel.cy, "game export")).attachments[0]
    assert game_file.from_json(json.loads(await exported.read())) == whole


async def test_a_game_won_by_taps_alone_with_a_restart_in_the_middle(channel):
    await play_through(channel, recorded("won"), channel.tap_out)
    assert "You win" in channel.last.content


async def test_a_game_lost_by_typing_and_then_a_new_one(channel):
    whole = recorded("lost-cubes")
    await play_through(
        channel, whole, lambda member, move: channel.say(member, "end anyway" if move == "end" else move)
    )
    assert "The game is lost" in channel.last.content
    turns = (await channel.match()).position.state.turn
    assert sum(", your turn.**" in post["content"] for post in channel.posts) == turns
    assert "This game is over" in (await channel.say(channel.ana, "end")).content

    await channel.slash(channel.cy, "game new")
    assert "Cy is the host" in channel.last.content
