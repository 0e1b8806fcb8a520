"""Turnpost's game file, and telling it from other sites' files."""

from typing import Any

from games.capabilities import HasExternalFormat
from games.chance import Shuffle
from games.fields import field, identifier, optional
from games.options import read_options, with_defaults
from games.record import LONGEST_NAME, MOST_MOVES, RESHUFFLE, STOP, Record, Step, replay
from games.refusals import Refusal
from games.registry import GAMES, find_game
from games.text import listed, one_line, quoted

FORMAT = "turnpost-game"
VERSION = 1
LONGEST_MOVE = 2000
MOST_OPTIONS = 50


def checked(stored: object) -> tuple[Record, Any]:
    """Replay a file of any kind that we read, and return its record and last position.

    Raises a Refusal if it is wrong.
    """
    if isinstance(stored, dict) and stored.get("format") == FORMAT:
        record = from_json(stored)
        return record, replay(record)
    if game := external_game(stored):
        return game.read_external_file(stored)
    ours = f'a Turnpost game file, which has "format": "{FORMAT}"'
    raise Refusal(f"It is not {ours}, or a game file from {external_sites()}.")


def _importable() -> list[HasExternalFormat]:
    return [game for game in GAMES.values() if isinstance(game, HasExternalFormat)]


def external_sites() -> str:
    """Name the sites whose files can be read."""
    return listed(dict.fromkeys(game.site for game in _importable()), "or")


def external_game(stored: Any) -> HasExternalFormat | None:
    """Return the game that another site's file names, or None if it is no such file.

    Raises a Refusal if it is of a title that Turnpost does not have.
    """
    if not (games := {game.external_title: game for game in _importable() if game.is_external_file(stored)}):
        return None
    if (title := identifier(stored, "title", "The file")) not in games:
        raise Refusal(f"It is a game of {quoted(title)}. Of that site's titles, Turnpost has {listed(sorted(games))}.")
    return games[title]


def to_json(record: Record) -> dict[str, Any]:
    ids = list(record.players)
    moves = [
        ({} if step.seat is None else {"player": ids[step.seat]})
        | {"move": step.move}
        | ({"automatic": True} if step.automatic else {})
        | ({"shuffles": step.shuffles} if step.shuffles else {})
        for step in record.steps
        if step.seat is not None or step.move == RESHUFFLE
    ]
    return (
        {
            "format": FORMAT,
            "version": VERSION,
            "game": record.game.name,
            "options": record.options,
            "players": [{"id": player, "name": name} for player, name in record.players.items()],
            "result": record.result,
            "shuffles": record.steps[0].shuffles,
            "moves": moves,
        }
        | ({"stopped": True} if record.steps[-1] == STOP else {})
        | ({"campaign": record.campaign} if record.campaign else {})
    )


def from_json(stored: dict[str, Any]) -> Record:
    """Read a Turnpost game file, checking its shape and limits but not its moves."""
    if (version := field(stored, "version", int, "The file")) != VERSION:
        raise Refusal(f"It is a version {version} file and this Turnpost reads version {VERSION}. Upgrade Turnpost.")
    game = find_game(field(stored, "game", str, "The file"))
    settings = [f"{key}={value}" for key, value in field(stored, "options", dict, "The file").items()]
    if len(settings) > MOST_OPTIONS:
        raise Refusal(f"It has more than {MOST_OPTIONS} options, and {game.title} has {len(game.options)}.")
    options = with_defaults(game.options, read_options(game.options, settings))

    seated = field(stored, "players", list, "The file")
    players = {
        identifier(one, "id", "A player"): one_line(field(one, "name", str, "A player")[:LONGEST_NAME])
        for one in seated
    }
    if len(seated) not in game.players or len(players) < len(seated):
        raise Refusal(f"{game.title} takes {game.players[0]} to {game.players[-1]} players, each with their own id.")

    moves = field(stored, "moves", list, "The file")
    if len(moves) > MOST_MOVES:
        raise Refusal(f"It has more than {MOST_MOVES:,} moves.")
    steps = [Step(None, "", _shuffles(stored, "The set-up"))]
    steps += [_step(move, list(players), f"Move {number}") for number, move in enumerate(moves, 1)]
    if stored.get("stopped") is True:
        steps.append(STOP)
    result = None if stored.get("result") is None else field(stored, "result", dict, "The file")
    return Record(game, options, players, steps, result, campaign=optional(stored, "campaign", dict, "The file"))


def _step(stored: Any, ids: list[str], where: str) -> Step:
    if isinstance(stored, dict) and "player" not in stored and stored.get("move") == RESHUFFLE:
        return Step(None, RESHUFFLE, _shuffles(stored, where))
    player, move = identifier(stored, "player", where), field(stored, "move", str, where)
    if player not in ids:
        raise Refusal(f"{where} is by {quoted(player)}, who is not one of the file's players.")
    if len(move) > LONGEST_MOVE:
        raise Refusal(f"{where} is longer than {LONGEST_MOVE} characters.")
    return Step(ids.index(player), move, _shuffles(stored, where), stored.get("automatic") is True)


def _shuffles(holder: dict[str, Any], where: str) -> list[Shuffle]:
    shuffles = field(holder, "shuffles", list, where) if holder.get("shuffles") is not None else []
    if not all(isinstance(order, list) and all(isinstance(at, int) for at in order) for order in shuffles):
        raise Refusal(f'{where} needs "shuffles" to be lists of whole numbers.')
    return shuffles
