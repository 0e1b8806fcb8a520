"""What a mail's lines ask for, given its game and the mail that it answers. It belongs off the event loop."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial

from bot.commands.registry import Command, When
from bot.mail import commands
from bot.mail.asks import ConfirmCommand, ConfirmModAction, VoteWanted, WasItYourRequest, of_kind
from bot.mail.context import MailContext, caller_at
from bot.mail.inbound.line_kinds import apart, judge
from bot.mail.inbound.tokens import without_codes
from bot.mail.parsing.incoming import Incoming
from bot.mail.parsing.instructions import INSTRUCTIONS, PROSE, Judge, LineKind, Sifted, sift
from bot.mail.parsing.signatures import retracts
from bot.referee.core.match import Match
from games.refusals import Refusal
from games.text import listed, one_line, quoted
from games.vocabulary import plain_words

SHORT_ANSWER = 3
MOST_SHOWN = 12
EMPTY = "I found nothing new in your mail. Write your moves at the very top, above the quoted text."

Step = tuple[Command, str]


@dataclass(frozen=True)
class Interpretation:
    """What a mail asks for."""

    steps: list[Step]
    """Empty for a mail that has only greetings or thanks."""
    plain: bool = True
    """It has an instruction for certain, so a person wrote it."""
    remark: str = ""
    grants_request: bool = False


def left_out(lines: list[str]) -> str:
    """Return the sentence that tells a sender which of their lines were not acted on."""
    shown = listed((quoted(line, 80) for line in lines), most=MOST_SHOWN)
    return f"I saw no instruction in this, and left it out: {shown}." if lines else ""


def sifted_lines(mail: Incoming, names: list[str], kind_of: Judge) -> Sifted:
    """Return the mail's instructions and what is left out. `names` are its sender's, besides the one in From."""
    blocks = [
        replace(block, lines=tuple(line for whole in block.lines for line in apart(without_codes(whole), kind_of)))
        for block in mail.blocks
    ]
    sifted = sift(blocks, [mail.sender_name or mail.sender.partition("@")[0], *filter(None, names)], kind_of)
    if len(sifted.left_out) > MOST_SHOWN:  # whatever resembles a move must be among those shown
        sifted.left_out.sort(key=lambda line: kind_of(line) in PROSE)
    return sifted


def strangers_lines(mail: Incoming) -> tuple[list[str], list[str]]:
    """Return the instructions in a mail that has no secret, and the lines that were left out."""
    try:
        sifted = sifted_lines(mail, [], partial(judge, None, []))
    except Refusal:  # they are asked to confirm whatever is taken from these
        sifted = Sifted([without_codes(line) for line in mail.lines])
    return [one_line(line)[:300] for line in sifted.instructions[: commands.MOST_LINES]], sifted.left_out


def interpret(context: MailContext, match: Match | None, mail: Incoming) -> Interpretation:
    """Return the steps that a mail asks for. Raises Refusal if any line is in doubt."""
    if plain_words(mail.subject)[:1] in (["stop"], ["unsubscribe"]):
        return Interpretation([(commands.STOP, "")])
    if mail.problem:
        raise Refusal(mail.problem)
    seats = match.seats_of(caller_at(context.mailbox, match)) if match else []
    names = [context.mailbox.name, *(match.names[seat] for seat in seats if match)]
    kind_of, when = cache(partial(judge, match, seats)), When.of(match)
    sifted = sifted_lines(mail, names, kind_of)
    lines, ignored = [_as_an_answer(context, match, seats, line) for line in sifted.instructions], sifted.left_out
    if not lines:
        if not sifted.has_greeting or any(kind_of(line) not in PROSE for line in ignored):
            raise Refusal(EMPTY)
        return Interpretation([])
    if grants := WasItYourRequest() in (context.asked or ()) and commands.read_line(lines[0], when)[0] is commands.YES:
        lines = [*context.mailbox.request.splitlines(), *lines[1:]] if context.mailbox.request else lines
    # Any line that they did not write is of our own making.
    kinds = [kind_of(line) if line in sifted.instructions else LineKind.COMMAND for line in lines]
    unclear = [line for line, kind in zip(lines, kinds, strict=True) if kind in PROSE]
    plain = not INSTRUCTIONS.isdisjoint(kinds)
    if when != When.PLAYING and plain and not any(commands.read_line(one, when)[0] is commands.START for one in lines):
        # With no game being played, they cannot be moves.
        chat = [line for line in unclear if not re.search("[@=]", line) and not retracts(line) and _in_no_lobby(line)]
        lines, ignored = [line for line in lines if line not in chat], chat + ignored
    # By itself it may be the answer to a question, such as a city, which only the referee can tell.
    elif unclear and when == When.PLAYING and (len(lines) > 1 or len(plain_words(lines[0])) > SHORT_ANSWER):
        raise Refusal(f'I did not understand {quoted(unclear[0], 80)}. To pass words on to the table, put "say" first.')
    return Interpretation(commands.plan(lines, when), plain, left_out(ignored), grants)


def _in_no_lobby(line: str) -> bool:
    """Return whether a line would be no command in a lobby either, as this mail may open one."""
    return commands.read_line(line, When.LOBBY)[0] is commands.MOVE


def _as_an_answer(context: MailContext, match: Match | None, seats: list[int], line: str) -> str:
    """Return the line, or the vote that a bare yes or no means. After a warning, a bare answer is refused."""
    word = " ".join(plain_words(line[:200]))
    if not (context.asked and re.fullmatch(r"yes|no|ok|okay|agreed?|sure|yep|yeah|nope", word)):
        return line
    warned = [ask.line for ask in of_kind(ConfirmCommand, context.asked)]
    if warned or of_kind(ConfirmModAction, context.asked):
        words = warned[0] if warned else "confirm"
        raise Refusal(f'To go ahead, reply with "{words}". Otherwise you need not answer.')
    if VoteWanted() not in context.asked or not match:
        return line
    vote = f"vote {'no' if word.startswith('no') else 'yes'}"
    for seat in set(seats) & set(match.decisions):
        with suppress(Refusal):
            match.menu(seat, line)
            break
    else:
        return vote
    move = f"{match.names[seat]}: {word}"
    raise Refusal(f'That could be your vote or your move. Say "{vote}" for the vote, or "{move}" for the move.')
