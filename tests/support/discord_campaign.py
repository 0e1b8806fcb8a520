"""A Legacy campaign in a Discord channel."""

from harness.move_warnings import insisted
from tests.support.channel import labels
from tests.support.legacy import HEADER

SHORT = f"""{HEADER}objectives_needed = [1, 1]
objective.wave-once = {{ name = "Wave", goal = "act", what = "wave", count = 1 }}
rule.greeting = {{ slot = "A", name = "Greeting", text = "You may wave.", brings = "wave" }}
action.wave = {{ name = "Wave" }}
rule.zeppelins = {{ slot = "B", name = "Zeppelins", text = "Build a hangar.", brings = "hangar" }}
structure.hangar = {{ name = "Hangar", costs = "nothing" }}
character.aeronaut = {{ name = "Aeronaut", brief = "Floats", traits = {{ actions = 1 }} }}
bonus.cake = {{ name = "Cake", month = "february", effects = [{{ do = "actions" }}] }}
deck = [
  {{ title = "Briefing", text = "Say hello.", add = ["wave-once", "greeting"] }},
  {{ stop = "turn", count = 2 }},
  {{ title = "Twist", text = "Lima stirs.", effects = [{{ do = "panic", cities = "Lima" }}] }},
  {{ stop = "month end" }},
  {{ title = "Cheers", text = "Well done.", only = "won", add = "cake" }},
  {{ title = "Tears", text = "Never mind.", only = "lost" }},
  {{ stop = "february" }},
  {{ title = "Sequel", text = "Look upwards.", add = ["zeppelins", "aeronaut"] }},
]
"""
"""Two months, each won by one "wave"."""


def member_of(channel, name):
    return {"Ana": channel.ana, "Ben": channel.ben, "Cy": channel.cy}[name]


async def state_at(channel):
    return (await channel.match()).position.state


async def all_agree(channel):
    for name in await channel.awaited():
        (label,) = [label for label in labels(channel.turn_message) if label.startswith("Agree")]
        await channel.tap(member_of(channel, name), channel.turn_message, label)


async def play(channel, moves):
    """By whoever is awaited."""
    return await channel.say(member_of(channel, (await channel.awaited())[0]), moves)


async def idle_until(channel, reached):
    """Nobody does more than they must, until that is true of the state."""
    while not reached((match := await channel.match()).position.state):
        seat = next(iter(match.decisions))
        await play(channel, insisted(match, seat, match.game.safe_move(match.view(seat))))


async def idle_until_lost(channel):
    await idle_until(channel, lambda state: state.ending and state.proposal)


def next_button(channel):
    (label,) = [label for label in labels(channel.last) if label.startswith("Next")]
    return label


async def start_next(channel):
    await channel.tap(channel.ana, channel.last, next_button(channel))
    await channel.tap(channel.ana, channel.last, "Start")


async def chronicle(channel):
    first = await channel.slash(channel.cy, "campaign")
    return "\n".join(page.content for page in (first, *channel.followups))
