"""Tapping through several screens by their labels."""

from tests.support.channel import controls


async def tap_through(channel, screen, path):
    """Tap the button or pick the option that begins with each label in turn."""
    for label in path.split(" > "):
        control, option = next(
            (control, option)
            for control in controls(screen)
            for option in control.get("options", [control])
            if option["label"].startswith(label)
        )
        if option is control:
            screen = await channel.tap(channel.ana, screen, custom_id=control["custom_id"])
        else:
            screen = await channel.pick(channel.ana, screen, custom_id=control["custom_id"], value=option["value"])
    return screen
