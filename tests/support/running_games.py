"""Putting a made-to-order position into a running game."""

from dataclasses import replace

from bot.referee.core.caller import Caller
from bot.referee.tables.lobby import Lobbies
from storage import games, turn_clocks
from storage.games import Table
from storage.turn_clocks import TurnClock
from tests.support.iberia import IBERIA

ANA, BEN, CY = (Caller(f"test:{name}", name) for name in ("Ana", "Ben", "Cy"))


async def set_position(referee, game, scenario):
    """Replace a stored game's position with the scenario's, and start the clocks that it needs."""
    async with referee.database.transaction() as session:
        row = await games.load(session, game)
        await games.save(session, replace(row, position=scenario.game.to_json(scenario.position)))
        now = referee.now()
        waits = [
            TurnClock(game, ask.seat, now, now + referee.remind_after, runs_from=now)
            for ask in scenario.state.open_asks
        ]
        await turn_clocks.replace(session, game, waits)


async def running(referee, scenario=None, callers=(ANA, BEN), place="here"):
    """Start a game and return its id."""
    lobbies = Lobbies(referee)
    lobby = await lobbies.open(callers[0], Table(place, destination=place), IBERIA, {"order": "listed"})
    for caller in callers[1:]:
        await lobbies.join(caller, lobby.id)
    await lobbies.start(callers[0], lobby.id)
    if scenario:
        await set_position(referee, lobby.id, scenario)
    return lobby.id
