"""Reading a mail's lines as commands and moves, and putting them in order."""

from collections.abc import Sequence
from difflib import get_close_matches

from bot.commands.registry import Command, When
from bot.mail.handlers import COMMANDS, address, play
from games.refusals import NotUnderstood, Refusal
from games.text import quoted
from games.vocabulary import plain_words

__all__ = ["address"]  # importing it declares its commands

MOST_LINES = 30
LONGEST_INSTRUCTION = 1000
"""More than any command takes. The patterns that read commands are quadratic in this, and stop every thread."""
MOVE = Command("", play.move)
UNDO, STOP, YES, NO, NEW, START = (COMMANDS[name] for name in ("undo", "stop", "yes", "no", "new", "start"))
TAKE_MOVES = ("try", "queue", "suggest", "sandbox")
"""Commands whose words are moves that are not to be played now."""
WORDS = [name for command in COMMANDS for name in command.names]


def named(name: str) -> Command:
    """Return the command that a half-finished mail has stored under this name."""
    return COMMANDS[name] if name else MOVE


def read_line(line: str, when: When) -> tuple[Command, str]:
    """Return the command that a line means, which may be `MOVE`, and its words. An overlong one is cut short."""
    line = line[:LONGEST_INSTRUCTION]
    command, words = COMMANDS.read(line, when)
    return command or MOVE, words


def plan(lines: Sequence[str], when: When) -> list[tuple[Command, str]]:
    """Return a mail's steps in order. All its moves are one step, as early as possible, so a refusal changes least."""
    if len(lines) > MOST_LINES:
        raise Refusal(f"That is {len(lines)} lines, and I take up to {MOST_LINES} in a mail.")
    before: list[tuple[Command, str]] = []
    after: list[tuple[Command, str]] = []
    moves: list[str] = []
    playing, elsewhere = when == When.PLAYING, False
    for line in lines:
        if len(line) > LONGEST_INSTRUCTION:
            raise Refusal(
                f"{quoted(line)} is too long. A line can have up to {LONGEST_INSTRUCTION:,} characters, "
                "and most commands take fewer."
            )
        command, words = read_line(line, when)
        if command is MOVE and playing and elsewhere:
            raise Refusal(f"{quoted(line)} comes after a line that opens another game. Send it in a mail of its own.")
        elsewhere = elsewhere or command.opens
        if command is MOVE and when != When.PLAYING:
            usable = [name for one in COMMANDS if when & one.when for name in one.names]
            near = get_close_matches("".join(plain_words(line[:200])[:1]), usable, n=1, cutoff=0.7)
            advice = f'Did you mean "{near[0]}"?' if near else '"help" lists what I can do.'
            raise NotUnderstood(
                f"I did not understand {quoted(line)}, and no game is being played in this thread. {advice}"
            )
        if command is MOVE and (above := [one.name for one, _ in after if one.name in TAKE_MOVES]):
            raise Refusal(
                f'I can\'t tell whether {quoted(line)} is a real move or belongs to the "{above[-1]}" above it. '
                f'Put it on the same line as "{above[-1]}", after a semicolon. To play it for real, put it above.'
            )
        if command is MOVE:
            moves.append(words)
        elif command is UNDO and moves:
            raise Refusal('Put "undo" before any moves, or leave out the move that you would take back.')
        else:
            (before if command is UNDO or not (playing or moves) else after).append((command, words))
        if command.opens or command is START:
            when = When.PLAYING if command is START else When.LOBBY
    return [*before, *([(MOVE, "; ".join(moves))] if moves else []), *after]
