"""The parts of an 18xx.games file that are the same for every title: players, seed, and which actions stand."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from typing import Any, NamedTuple

from games.fields import field, identifier, optional
from games.record import LONGEST_NAME, MOST_MOVES
from games.refusals import Refusal
from games.text import one_line

SITE = "18xx.games"
FILE = "The file"


class Entry(NamedTuple):
    """An action that was not undone."""

    id: int
    moves: list[dict[str, Any]]
    """Itself and then its automatic actions, less any that only talk or leave orders."""


@dataclass(frozen=True)
class SiteFile:
    """The contents of an 18xx.games file, with its undos and redos applied."""

    players: dict[str, str]
    """Each id as text, and the name."""
    ids: list[int | str]
    seed: int
    optional_rules: list[Any]
    entries: list[Entry]


def is_site_file(stored: object) -> bool:
    return isinstance(stored, dict) and "title" in stored


def read_site_file(stored: dict[str, Any]) -> SiteFile:
    players, ids = {}, list[int | str]()
    for player in field(stored, "players", list, FILE):
        name = field(player, "name", str, "A player")
        known_by = name if player.get("id") is None else identifier(player, "id", "A player")
        players[known_by] = one_line(name[:LONGEST_NAME])
        ids.append(int(known_by) if isinstance(player.get("id"), int | float) else known_by)
    if len({player["name"] for player in stored["players"]}) < len(ids) or len(players) < len(ids):
        raise Refusal("Two of its players have the same id or name.")
    settings = optional(stored, "settings", dict, FILE)
    seed = _seed(settings or {}, stored.get("id"))
    rules = optional(settings, "optional_rules", list, "Its settings object") or []
    return SiteFile(players, ids, seed, rules, _live_entries(field(stored, "actions", list, FILE)))


def _seed(settings: dict[str, Any], game_id: object) -> int:
    """Return the file's random seed.

    A hotseat game has its seed as text, which is empty if none was given. With no seed, the game's id gives one.
    """
    seed = settings.get("seed")
    if seed is None or seed == "":
        digits = re.search(r"[0-9]{1,100}", str(game_id)[:200])
    elif isinstance(seed, str):
        digits = re.match(r"[-+]?[0-9]{1,100}", seed.strip())
    else:
        return field(settings, "seed", int, "Its settings object")
    return int(digits[0]) if digits else 0


def _live_entries(actions: list[Any]) -> list[Entry]:
    """Apply the file's undos and redos, and return the actions that remain."""
    if len(actions) > MOST_MOVES:
        raise Refusal(f"It has more than {MOST_MOVES:,} actions.")
    line: list[Entry] = []
    standing = 0  # the rest of the line is undone, and can still be redone
    redos: list[int] = []
    messages: list[Entry] = []
    number = moves = 0
    for action in actions:
        number = _next_id(action, number)
        where = f"Action {number}"
        kind = field(action, "type", str, where)
        if kind == "undo":
            redos.append(standing)
            back_to = optional(action, "action_id", int, where)
            if back_to is None and not standing:
                raise Refusal(f"{where} is an undo, with nothing to undo.")
            standing = standing - 1 if back_to is None else bisect_right(line, back_to, hi=standing, key=lambda e: e.id)
            continue
        if kind == "redo":
            if not redos:
                raise Refusal(f"{where} is a redo, with nothing to redo.")
            standing = redos.pop()
            continue
        automatic = optional(action, "auto_actions", list, where) or ()
        if (moves := moves + 1 + len(automatic)) > MOST_MOVES:
            raise Refusal(f"It has more than {MOST_MOVES:,} actions, counting the automatic ones.")
        entry = Entry(number, [action] if _is_move(kind) else [])
        if automatic:
            entry.moves.extend(part for part in automatic if _is_move(field(part, "type", str, where)))
        if kind == "message":
            messages.append(entry)
        else:
            line[standing:], standing = [entry], standing + 1
            redos.clear()
    return sorted([*line[:standing], *messages], key=lambda entry: entry.id)


def _next_id(action: object, last: int) -> int:
    where = f"The action after {last}" if last else "The first action"
    if not isinstance(action, dict):
        raise Refusal(f"{where} is not an object.")
    number = optional(action, "id", int, where)
    if number is not None and number <= last:
        raise Refusal(f"{where} has the id {number}. Ids must rise from 1.")
    return number or last + 1


def _is_move(kind: str) -> bool:
    return kind not in ("message", "log") and not kind.startswith("program_")
