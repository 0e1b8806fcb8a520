"""The turnpost command, for a test that has an event loop of its own."""

import asyncio
import os

from bot.cli.main import main


def turnpost_in(folder, monkeypatch, capsys):
    """With none of the tester's own settings, such as a real token. Gives the exit status and all that is printed."""
    monkeypatch.chdir(folder)
    for name in [name for name in os.environ if name.startswith("TURNPOST_")]:
        monkeypatch.delenv(name)

    async def run(arguments):
        return await asyncio.to_thread(main, arguments.split()), "".join(capsys.readouterr())

    return run
