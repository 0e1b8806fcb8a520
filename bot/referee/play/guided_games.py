"""Finding a guided game, and giving it the form that pictures are drawn from. It is never stored."""

from bot.referee.core.match import Match
from games.interface import AnyGame
from games.refusals import Refusal
from games.registry import GAMES, find_game
from games.text import listed
from games.tutorial import NAMES, GuidedGame, HasTutorial
from storage.games import GameRow, Seat, Status, Table


def taught_games() -> list[AnyGame]:
    return [game for game in GAMES.values() if isinstance(game, HasTutorial)]


def guided_game(name: str, step: int = 0) -> GuidedGame:
    if (game := find_game(name)) not in taught_games():
        raise Refusal(f"{game.title} has no guided game. Try {listed((one.name for one in taught_games()), 'or')}.")
    return GuidedGame(game, step)


def as_match(guided: GuidedGame) -> Match:
    """Return a match at no table that has the guided game's position."""
    row = GameRow(
        id=0,
        table=Table(""),
        kind=guided.game.name,
        status=Status.PLAYING,
        host=None,
        options={},
        expires_at=None,
        entries=guided.number,
        head=guided.number,
        undos=0,
        position=guided.game.to_json(guided.position),
        seats=tuple(Seat(None, name) for name in NAMES),
        pace={},
        paused=False,
        missed=0,
        vote={},
        delivery_error=None,
        waits={},
    )
    return Match(row)
