"""People tapping anything that they can see, old or new, until the game is over."""

import json
from random import Random

from bot.discord.markdown import length
from bot.referee.core.referee import seeded
from games import game_file, record
from games.registry import PREFERENCES
from tests.support.channel import controls


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(4 if metafunc.config.getoption("--full") else 1))


async def test_random_taps_end_in_a_game_that_replays(channel, clock, seed):
    source, people = Random(seed), [channel.ana, channel.ben, channel.cy]
    channel.referee.randomness = seeded(seed)
    for member in people:
        wishes = ", ".join(f"{option.key}={source.choice(list(option.values))}" for option in PREFERENCES)
        await channel.slash(member, "me", setting=wishes)
    await channel.start(players=source.choices(people, k=source.randint(2, 5)))

    async def tap_something(member, message):
        offered = controls(message)
        moves = [one for one in offered if one["custom_id"].startswith(("t1|play", "t1|pick", "t1|turn"))]
        control = source.choice(moves if moves and source.random() < 0.85 else offered)
        if "options" in control:
            result = await member.select(
                message, [source.choice(control["options"])["value"]], custom_id=control["custom_id"]
            )
        else:
            result = await member.click(message, custom_id=control["custom_id"])
        answer = result.response or message
        assert result.acknowledged and answer.ephemeral and 0 < length(answer.content) <= 2000
        return answer

    while (match := await channel.match()).status == "playing":
        awaited = [
            member
            for member in people
            if any(f"discord:{member.id}" in match.row.seats[seat].accounts for seat in match.decisions)
        ]
        member = source.choice(awaited if source.random() < 0.8 else people)
        message = channel.last if source.random() < 0.9 else source.choice(channel.public[1:])
        for _ in range(8):
            message = await tap_something(member, message) if controls(message) else message
        clock.advance(hours=source.choice([0, 0, 0, 30]))
        await channel.sweep()

    exported = (await channel.slash(channel.ana, "game export")).attachments[0]
    assert record.replay(game_file.from_json(json.loads(await exported.read()))) == match.position
