"""The part of /rules that every Pandemic game has."""

from games.interface import Topic
from games.pandemic.box import Box
from games.text import listed


def topics(box: Box) -> tuple[Topic, ...]:
    events = listed(event.name for event in box.events.values())
    return (
        Topic(
            "Hand limit",
            "Whoever holds more than 7 cards, Events included, must discard or play Events before the game goes on. "
            '"discard soria"',
            ("discard",),
        ),
        Topic(
            "Losing",
            "The team loses at the 8th outbreak, when a cube is needed and its colour has none left, or when a player "
            "must draw and fewer than 2 Player cards remain.",
        ),
        Topic(
            "Events",
            "An Event costs no action and can be played on anyone's turn, though not in the middle of a card. During "
            "the draw and the infection, the game waits for you only as your pauses setting says: by default, just "
            f"after an epidemic, if your card could help. The Events are {events}.",
            ("pauses", "carry on"),
        ),
        Topic("Roles", "\n".join(f"{role.name}: {role.brief}." for role in box.roles.values())),
        *(Topic(role.name, role.text, (word, *role.aliases)) for word, role in box.roles.items()),
        *(Topic(event.name, event.text, event.aliases) for event in box.events.values()),
    )
