"""Redraw the boards and sheets in docs/images/ from the project's own games. Run it after a change to the renderer.

The README's two pictures are not made here. They are screenshots of the bot's messages, from simcord's preview.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

from games import game_file
from games.capabilities import HasOdds
from games.chance import Shuffler
from games.interface import AnyGame, Menu, Subject
from games.options import with_defaults
from games.playout import playout
from games.rail.state import Asked, State
from games.record import outcomes
from games.registry import GAMES
from harness.records import own_rail_game
from renderer.registry import draw

FOLDER = Path(__file__).parents[1] / "docs/images"
NAMES = ["Ana", "Ben", "Chloé", "Dev", "Eve", "Flo"]
OPENING_BIDS = ("bid CA 165", "bid CA 170", "bid DH 75", "bid CS 45", "bid BO 225", "bid CS 50")
PANDEMIC_PLAYERS = 3
PANDEMIC_TURN = "Turn 8"


def save(name: str, game: AnyGame, position: Any, players: int, subject: Subject = "") -> None:
    (FOLDER / f"{name}.png").write_bytes(draw(game.name, game.view(position, None), NAMES[:players], subject).png)


def first(positions: Iterator[State], wanted: Callable[[State], object]) -> State:
    return next(position for position in positions if wanted(position))


def rail_positions(record: str) -> Iterator[State]:
    return (outcome.position for outcome in outcomes(game_file.checked(own_rail_game(record))[0]))


def menu(game: AnyGame, state: State, so_far: str) -> Menu:
    """Return the awaited player's menu after these words."""
    found = game.menu(game.view(state, state.awaited), so_far, NAMES[: state.players])
    assert found
    return found


def draw_1830() -> None:
    game, positions = GAMES["1830"], rail_positions("1830-bank")
    auction = next(positions)
    for bid in OPENING_BIDS:
        auction = game.play(auction, auction.awaited, bid, NAMES[: auction.players], Shuffler(Random(1))).position
    save("1830-privates", game, auction, auction.players, "privates")
    paying = first(positions, lambda state: state.asked == Asked.DIVIDEND and (state.operating.earned or 0) >= 200)
    save("1830-map", game, paying, paying.players)
    save("1830-market", game, paying, paying.players, "market")


def draw_1858() -> None:
    game, positions = GAMES["1858"], rail_positions("1858-four-auction")
    building = first(positions, lambda state: state.asked == Asked.TRACK and _trains(state) and _tiles(game, state))
    hexes, [tiles, *_] = menu(game, building, "lay"), _tiles(game, building)
    save("1858-hexes", game, building, building.players, hexes.picture)
    save("1858-tiles", game, building, building.players, tiles.picture)
    paying = first(positions, lambda state: state.phase >= 4 and state.asked == Asked.DIVIDEND and _trains(state) > 1)
    save("1858-run", game, paying, paying.players)


def _tiles(game: AnyGame, state: State) -> list[Menu]:
    """Return the menus of tiles in which there are several to choose from, and the choice makes a difference."""
    if not any(choice.move == "lay" for choice in menu(game, state, "").choices):
        return []
    menus = (menu(game, state, choice.move) for choice in menu(game, state, "lay").choices)
    return [one for one in menus if len(one.choices) in (5, 6) and len({c.detail for c in one.choices}) > 1]


def _trains(state: State) -> int:
    return len(state.operating.trains) if state.actor in state.companies else 0


def draw_pandemic(name: str, board: str, odds: str = "") -> None:
    """Draw a game that the computer has played for some turns."""
    game = GAMES[name]
    options, preferences = with_defaults(game.options, {}), [with_defaults(game.preferences, {})] * PANDEMIC_PLAYERS
    positions = (outcome.position for _, outcome in playout(game, options, preferences, Random(1), computer=True))
    position = next(position for position in positions if game.stage(position) == PANDEMIC_TURN)
    save(board, game, position, PANDEMIC_PLAYERS)
    if odds:
        assert isinstance(game, HasOdds)
        save(odds, game, position, PANDEMIC_PLAYERS, game.odds(game.view(position, None), options).picture)


if __name__ == "__main__":
    draw_1830()
    draw_1858()
    draw_pandemic("iberia", "board")
    draw_pandemic("pandemic", "world", "odds")
