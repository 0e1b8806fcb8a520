"""`turnpost run` with discord.py pointed at the stand-in, and able to reach nothing but the ports given.

The arguments are Python to run first, the stand-in's port, and any other ports.
"""

import sys
from typing import Any

import discord
import yarl

LOOPBACK = "127.0.0.1"
LOOKUPS = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr")


def confine(ports: list[int]) -> None:
    """Make this process refuse to reach anything but these loopback ports."""

    def watch(event: str, details: tuple[Any, ...]) -> None:
        connects = event in ("socket.connect", "socket.sendto")
        if (connects and details[1] not in allowed) or (event in LOOKUPS and details[0] != LOOPBACK):
            print(f"Confined: {event} {details[connects]}", file=sys.stderr)
            raise PermissionError("only the test's own servers may be reached")

    allowed = [(LOOPBACK, port) for port in ports]
    sys.addaudithook(watch)


if __name__ == "__main__":
    prelude, ports = sys.argv[1], [int(port) for port in sys.argv[2:]]
    confine(ports)
    discord.http.Route.BASE = discord.Asset.BASE = f"http://{LOOPBACK}:{ports[0]}"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{LOOPBACK}:{ports[0]}/gateway")
    exec(prelude, {})
    from bot.cli.main import main  # only now, as the prelude may have changed the clock

    sys.exit(main(["run"]))
