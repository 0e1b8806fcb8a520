"""A game as a list of moves and shuffles: Turnpost's game file, and checking one against the rules."""

from dataclasses import dataclass
from typing import Any, TypeVar

from games.chance import RecordedShuffles, Shuffle
from games.interface import AnyGame, Outcome
from games.options import read_options, with_defaults
from games.prose import one_line, quoted
from games.refusals import Refusal
from games.registry import find_game

FORMAT = "turnpost-game"
VERSION = 1
MOST_MOVES = 50_000
LONGEST_MOVE = 500
LONGEST_NAME = 100

T = TypeVar("T")
KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "true or false"}


@dataclass(frozen=True)
class Step:
    seat: int | None
    """None for the set-up."""
    move: str
    shuffles: list[Shuffle]
    automatic: bool = False


@dataclass(frozen=True)
class Record:
    game: AnyGame
    options: dict[str, str]
    players: dict[str, str]
    """Each player's id in the file and their name, in seat order."""
    steps: list[Step]
    """The set-up, then the moves."""
    result: dict[str, int] | None = None


def numbered(names: list[str]) -> dict[str, str]:
    return {str(seat): name for seat, name in enumerate(names, 1)}


def scores(game: AnyGame, position: Any, players: dict[str, str]) -> dict[str, int] | None:
    result = game.result(position)
    return dict(zip(players, result.scores, strict=True)) if result else None


def to_json(record: Record) -> dict[str, Any]:
    ids = list(record.players)
    moves = [
        {"player": ids[step.seat], "move": step.move}
        | ({"automatic": True} if step.automatic else {})
        | ({"shuffles": step.shuffles} if step.shuffles else {})
        for step in record.steps
        if step.seat is not None
    ]
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": record.game.name,
        "options": record.options,
        "players": [{"id": player, "name": name} for player, name in record.players.items()],
        "result": record.result,
        "shuffles": record.steps[0].shuffles,
        "moves": moves,
    }


def from_json(stored: object) -> Record:
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise Refusal(f'It is not a Turnpost game file, which has "format": "{FORMAT}".')
    if (version := _field(stored, "version", int, "The file")) != VERSION:
        raise Refusal(f"It is a version {version} file and this Turnpost reads version {VERSION}. Upgrade Turnpost.")
    game = find_game(_field(stored, "game", str, "The file"))
    settings = (f"{key}={value}" for key, value in _field(stored, "options", dict, "The file").items())
    options = with_defaults(game.options, read_options(game.options, settings))

    seated = _field(stored, "players", list, "The file")
    players = {
        _id(one, "id", "A player"): one_line(_field(one, "name", str, "A player")[:LONGEST_NAME]) for one in seated
    }
    if len(seated) not in game.players or len(players) < len(seated):
        raise Refusal(f"{game.title} takes {game.players[0]} to {game.players[-1]} players, each with their own id.")

    moves = _field(stored, "moves", list, "The file")
    if len(moves) > MOST_MOVES:
        raise Refusal(f"It has more than {MOST_MOVES:,} moves.")
    steps = [Step(None, "", _shuffles(stored, "The set-up"))]
    steps += [_step(move, list(players), f"Move {number}") for number, move in enumerate(moves, 1)]
    result = None if stored.get("result") is None else _field(stored, "result", dict, "The file")
    return Record(game, options, players, steps, result)


def _field(holder: object, key: str, kind: type[T], where: str) -> T:
    value = holder.get(key) if isinstance(holder, dict) else None
    if not isinstance(value, kind):
        raise Refusal(f'{where} needs "{key}" to be {KINDS[kind]}.')
    return value


def _id(holder: object, key: str, where: str) -> str:
    if isinstance(holder, dict) and isinstance(holder.get(key), int):
        return str(holder[key])
    return _field(holder, key, str, where)


def _step(stored: Any, ids: list[str], where: str) -> Step:
    player, move = _id(stored, "player", where), _field(stored, "move", str, where)
    if player not in ids:
        raise Refusal(f"{where} is by {quoted(player)}, who is not one of the file's players.")
    if len(move) > LONGEST_MOVE:
        raise Refusal(f"{where} is longer than {LONGEST_MOVE} characters.")
    return Step(ids.index(player), move, _shuffles(stored, where), stored.get("automatic") is True)


def _shuffles(holder: dict[str, Any], where: str) -> list[Shuffle]:
    shuffles = _field(holder, "shuffles", list, where) if holder.get("shuffles") is not None else []
    if not all(isinstance(order, list) and all(isinstance(at, int) for at in order) for order in shuffles):
        raise Refusal(f'{where} needs "shuffles" to be lists of whole numbers.')
    return shuffles


def replay(record: Record) -> Any:
    """Put every move through the rules, and return the last position."""
    game, names = record.game, list(record.players.values())
    position = None
    for number, step in enumerate(record.steps):
        chance = RecordedShuffles(step.shuffles)
        try:
            outcome: Outcome[Any] = (
                game.set_up(len(names), record.options, chance)
                if step.seat is None
                else game.play(position, step.seat, step.move, names, chance)
            )
            if chance.unused:
                raise Refusal("It has a shuffle that the rules do not call for.")
        except Refusal as refusal:
            where = f"Move {number}, {quoted(step.move)}" if number else "The set-up"
            raise Refusal(f"{where}: {refusal}") from None
        position = outcome.position
    if record.result is not None and record.result != scores(game, position, record.players):
        raise Refusal("Its moves do not lead to the result that it states.")
    return position
