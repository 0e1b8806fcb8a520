"""Laying out a game's log: as a page, as a text file, and as menus of what can be looked for in it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from itertools import groupby

from bot.commands.options import Options
from bot.commands.reply import Item, Picker, PickerOption, Reply, Suggestion, Time
from bot.parsing.zones import zone_info
from bot.referee.past.timeline import LoggedMove, Timeline
from games.checkpoints import checkpoint
from games.interface import seat_word
from games.refusals import Ambiguous, NotUnderstood, Refusal
from games.text import counted, listed, quoted
from games.vocabulary import Vocabulary

ITEM_MARKUP, TIME_LENGTH = 12, 25
"""Characters to allow for a line's number and markup, and for a time."""
SITTING = 10 * 60
"""A page gives the time again once this many seconds have passed since the last that it gave."""
MOST_LINES = 200


class LogPages:
    """The moves of a timeline that a request's options select. Use it off the event loop.

    `naming` is the words that keep a suggestion to this game.
    """

    def __init__(self, timeline: Timeline, options: Options, zone: str, naming: str) -> None:
        self._timeline, self._match, self._zone, self._naming = timeline, timeline.match, zone, naming
        readers: dict[str, Callable[[str], str]] = {
            "round": timeline.round_called,
            "player": lambda name: seat_word(self._match.seat_called(name)),
            "company": self._company_called,
        }
        chosen = {key: read(options[key]) for key, read in readers.items() if options.get(key)}
        if words := options.get(""):
            chosen |= _whichever_fits(words, {key: read for key, read in readers.items() if key not in chosen})
        self._round = chosen.pop("round", "")
        self._filters = [f"{key} {value}" for key, value in chosen.items()]
        self._moves, self._whose = timeline.moves, ""
        if "player" in chosen:
            seat = self._match.seat_called(chosen["player"])
            self._moves = [move for move in self._moves if move.entries[0].seat == seat]
            self._whose = f" by {self._match.names[seat]}"
        if company := chosen.get("company"):
            self._moves = [move for move in self._moves if company in timeline.companies(move.entries)]
            self._whose += f" that concern {company}"

    def _company_called(self, name: str) -> str:
        if not (companies := self._timeline.all_companies):
            raise NotUnderstood("No company has played a part in this game.")
        return Vocabulary("company in this game", {one: (one,) for one in companies}).find(name)

    def _words(self, *words: str) -> str:
        return " ".join(filter(None, (*words, *self._filters, self._naming)))

    def page(self, heading: str, before: int, start: int, room: int) -> Reply:
        """Return the moves that fit in `room` characters: from `start` or the round, or else the last `before` one."""
        if self._round and (before or start):
            raise Refusal("Give a round or a move's number, but not both.")
        if self._round:
            start = self._timeline.rounds[self._round] + 1
            start = next((move.number for move in self._timeline.moves if move.round == self._round), start)
        wanted = [move for move in self._moves if start <= move.number and (not before or move.number < before)]
        reply = Reply().say(heading, f"Only moves{self._whose}:" if self._whose else "")
        room -= len(heading) + len(self._whose)
        shown = self._fitting(wanted, room) if start else self._fitting(wanted[::-1], room)[::-1]
        if not shown:
            return reply.say("The log has no such moves.").suggest(Suggestion("Latest", "log", self._naming))
        for name, moves in groupby(shown, key=lambda move: move.round):
            reply.stress(name)
            told = None
            for move in moves:
                if told is None or abs(move.at - told) >= SITTING:
                    reply.aside((Time(told := move.at, self._zone),))
                reply.quote(Item(move.number, self._timeline.text(move), move.undone))
        if shown[0].number > (self._moves[0].number if self._filters else 1):
            reply.suggest(Suggestion("Earlier", "log", self._words(f"before {shown[0].number}")))
        last = shown[-1].entries[-1].number
        if last < self._moves[-1].number:
            reply.suggest(Suggestion("Later", "log", self._words(f"from {last + 1}")))
        return reply.suggest(
            Suggestion("Find…", "log", f"find {self._naming}", button_only=True),
            Suggestion("Download", "log", self._words("download"), button_only=True, beside=True),
        )

    def _fitting(self, moves: list[LoggedMove], room: int) -> list[LoggedMove]:
        """Return as many of the first moves as fit, with their headings and times, and at least one."""
        for count, move in enumerate(moves[:MOST_LINES]):
            neighbour = moves[count - 1] if count else None
            room -= len(self._timeline.text(move)) + ITEM_MARKUP
            if not neighbour or neighbour.round != move.round:
                room -= len(move.round) + ITEM_MARKUP + TIME_LENGTH
            elif neighbour.at != move.at:
                room -= TIME_LENGTH
            if count and room < 0:
                return moves[:count]
        return moves[:MOST_LINES]

    def as_file(self) -> Reply:
        """Return all the selected moves as a text file, each with its time."""
        match, zone = self._match, zone_info(self._zone)
        moves = [move for move in self._moves if self._round in ("", move.round)]
        lines = [f"Game {match.id}, {match.title}, with {listed(match.names)}. Times are in {self._zone}."]
        for name, in_round in groupby(moves, key=lambda move: move.round):
            lines += ["", name]
            for move in in_round:
                checkpoint()
                at = datetime.fromtimestamp(move.at, zone)
                lines.append(f"{move.number:>5}  {at:%Y-%m-%d %H:%M}  {self._timeline.text(move)}")
        file = "\n".join([*lines, "", match.waiting_for, ""]).encode()
        reply = Reply(files={f"{match.game.name}-{match.id}-log.txt": file})
        return reply.say(f"The log of game {match.id}, as text: {counted(len(moves), 'move')}{self._whose}.")

    def index(self, spell: Callable[[str, str], str]) -> Reply:
        """Return menus of the players, companies and rounds."""
        players = {name: f"player {seat_word(seat)}" for seat, name in enumerate(self._match.names)}
        companies = {name: f"company {name}" for name in self._timeline.all_companies}
        rounds = {name: f"round {name}" for name in self._timeline.rounds}
        reply = Reply().say("Pick whose moves to show, or a round to go to.")
        for label, choices in (("Player", players), ("Company", companies), ("Round", rounds)):
            if choices:
                options = [PickerOption(name, f"{words} {self._naming}") for name, words in choices.items()]
                example = spell("log", f"{label.lower()} {next(iter(choices))}")
                reply.pickers.append(Picker(label, "log", options, f"As in {example}: {listed(choices, 'or', 60)}."))
        return reply


def _whichever_fits(words: str, readers: Mapping[str, Callable[[str], str]]) -> dict[str, str]:
    """Read words that came with no key as the one kind of thing that they can name, or refuse."""
    found = {}
    for key, read in readers.items():
        with suppress(NotUnderstood):
            found[key] = read(words)
    if len(found) > 1:
        raise Ambiguous(f"{quoted(words)} could be a {' or a '.join(found)}. Put one of those words before it.")
    if not found:
        raise NotUnderstood(f'{quoted(words)} is no round, player or company in this log. Put "find" to list them.')
    return found
