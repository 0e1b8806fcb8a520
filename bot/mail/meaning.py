"""What a mail's lines ask for, given its game and the mail that it answers. It belongs off the event loop."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.mail import commands
from bot.mail.codes import without_codes
from bot.mail.commands import Command, When
from bot.mail.reading.incoming import Incoming
from bot.mail.reading.sifting import Seems, sift
from bot.mail.visit import REQUEST, WANTS_VOTE, Visit, caller_at
from bot.referee.sitting import Sitting
from games.prose import listed, one_line, quoted
from games.refusals import Refusal
from games.vocabulary import plain_words

SHORT_ANSWER = 3
EMPTY = "I found nothing new in your mail. Write your moves at the very top, above the quoted text."

Step = tuple[Command, str]


@dataclass(frozen=True)
class Meaning:
    steps: list[Step]
    """None for a mail of nothing but good manners."""
    plain: bool = True
    """It has an instruction for certain, so a person wrote it."""
    remark: str = ""
    grants_request: bool = False


def left_out(lines: list[str]) -> str:
    return f"I saw no instruction in this, and left it out: {listed(map(quoted, lines[:5]))}." if lines else ""


def _taken_for_a_signature(lines: list[str]) -> str:
    """Every line, so that no move among them could go unnoticed."""
    every = listed(quoted(line, 200) for line in lines)
    return f"I took this for your signature, and left it out: {every}." if lines else ""


def strangers_lines(mail: Incoming) -> tuple[list[str], list[str]]:
    """The instructions in a mail that has no secret, and the lines that were left out."""
    lines = [without_codes(one_line(line))[:300] for line in mail.lines[: commands.MOST_LINES]]
    with suppress(Refusal):
        sifted = sift(lines, [mail.sender_name], partial(commands.judge, None, []))
        return sifted.instructions, sifted.signature
    return lines, []


def meaning_of(visit: Visit, sitting: Sitting | None, mail: Incoming) -> Meaning:
    if plain_words(mail.subject)[:1] in (["stop"], ["unsubscribe"]):
        return Meaning([(commands.STOP, "")])
    if mail.problem:
        raise Refusal(mail.problem)
    seats = sitting.seats_of(caller_at(visit.mailbox, sitting)) if sitting else []
    names = [mail.sender_name, visit.mailbox.name, *(sitting.names[seat] for seat in seats if sitting)]
    judge, when = partial(commands.judge, sitting, seats), commands.moment_of(sitting)
    written = [line for whole in mail.lines for line in commands.apart(without_codes(whole), judge)]
    sifted = sift(written, list(filter(None, names)), judge)
    lines, ignored = [_as_an_answer(visit, sitting, seats, line) for line in sifted.instructions], sifted.ignored
    if not lines:
        if ignored or not any(map(plain_words, written)):
            raise Refusal(EMPTY)
        return Meaning([])
    if grants := REQUEST in (visit.asked or ()) and commands.read_line(lines[0], when)[0] is commands.YES:
        lines = [*visit.mailbox.request.splitlines(), *lines[1:]] if visit.mailbox.request else lines
    seeming = [sifted.seems.get(line, Seems.INSTRUCTION) for line in lines]  # any other line is of our own making
    unclear = [line for line, seems in zip(lines, seeming, strict=True) if seems == Seems.OTHER]
    plain = Seems.INSTRUCTION in seeming
    if when != When.PLAYING and plain and not any(commands.read_line(one, when)[0] is commands.START for one in lines):
        # With no game being played, they cannot be moves.
        chat = [line for line in unclear if "@" not in line and "=" not in line and _in_no_lobby(line)]
        lines, ignored = [line for line in lines if line not in chat], chat + ignored
    # By itself it may be the answer to a question, such as a city, which only the referee can tell.
    elif unclear and when == When.PLAYING and (len(lines) > 1 or len(plain_words(lines[0])) > SHORT_ANSWER):
        raise Refusal(f'I did not understand {quoted(unclear[0], 80)}. To pass words on to the table, put "say" first.')
    remark = f"{left_out(ignored)} {_taken_for_a_signature(sifted.signature)}".strip()
    return Meaning(commands.plan(lines, when), plain, remark, grants)


def _in_no_lobby(line: str) -> bool:
    """Nor is it meant for a lobby that this mail opens."""
    return commands.read_line(line, When.LOBBY)[0] is commands.MOVE


def _as_an_answer(visit: Visit, sitting: Sitting | None, seats: list[int], line: str) -> str:
    """A bare yes or no may be for a vote or a warning, and must then never be taken for a move."""
    word = " ".join(plain_words(line[:200]))
    if not (visit.asked and re.fullmatch(r"yes|no|ok|okay|agreed?|sure|yep|yeah|nope", word)):
        return line
    if warned := [ask for ask in visit.asked if ask.startswith(("confirm ", "erase ", "seat ", "vote abandon"))]:
        words = "confirm" if warned[0].startswith("confirm ") else warned[0]
        raise Refusal(f'To go ahead, reply with "{words}". Otherwise you need not answer.')
    if WANTS_VOTE not in visit.asked or not sitting:
        return line
    vote = f"vote {'no' if word.startswith('no') else 'yes'}"
    for seat in set(seats) & set(sitting.decisions):
        with suppress(Refusal):
            sitting.menu(seat, line)
            break
    else:
        return vote
    move = f"{sitting.names[seat]}: {word}"
    raise Refusal(f'That could be your vote or your move. Say "{vote}" for the vote, or "{move}" for the move.')
