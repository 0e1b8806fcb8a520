"""Tapping through several screens by their labels."""

from tests.support.channel import controls


async def tap_through(channel, screen, path):
    """Tap the button or pick the option that has each label in turn, or else the first that begins with it."""
    for label in path.split(" > "):
        found = [
            (control, option)
            for control in controls(screen)
            for option in control.get("options", [control])
            if option["label"].startswith(label)
        ]
        control, option = min(found, key=lambda pair: pair[1]["label"] != label)
        if option is control:
            screen = await channel.tap(channel.ana, screen, custom_id=control["custom_id"])
        else:
            screen = await channel.pick(channel.ana, screen, custom_id=control["custom_id"], value=option["value"])
    return screen
