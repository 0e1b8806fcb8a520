"""Finding the instructions among the blocks that a person wrote.

A line is left out only if it is set apart from the instructions, or is plainly a footer or part of a signature, and
it neither resembles a move nor puts one in doubt. Any other line is kept, so that the mail is refused over it.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache

from bot.mail.parsing import errors
from bot.mail.parsing.greetings import Greetings, without_smileys
from bot.mail.parsing.lines import Block, Rejoined, is_speech, plainer
from bot.mail.parsing.signatures import LONG, casts_doubt, has_contact, is_about_mail, is_heading, may_be_about_the_move
from games.refusals import Refusal
from games.text import quoted
from games.vocabulary import squashed

SHORT = 4  # words in a greeting or a sign-off
LONGEST_TRIMMED = 600  # more than any line of moves

_IN_QUOTES = re.compile(r"""(?:"([^"]*)"|'(.*)'|«([^«»]*)»|`([^`]*)`|\*([^*]*)\*)[.,!]?""")
_FREE_TEXT = re.compile(r"(?i)(?:^\W{0,3}|[;:,]\s*|\b(?:then|and)\s+)(?:say|notes?|name|call)\b|\bbecause\s")
_NAMING = re.compile(r"(?i)\bas\s+\S")
_POSTSCRIPT = re.compile(r"(?i)p\.? ?s\b")
_AFTER_A_NAME = re.compile(r" ?[,|·•(] ?| [-–—/] ")
# These mean what they say even from a player of that name.
_NEVER_A_NAME = re.compile("yes|no|ok|done|pass|end|stop|undo|pay|run|stay|agree|refuse|treat|build|cure|help")


class LineKind(Enum):
    """What the rules make of a line."""

    COMMAND = auto()
    LEGAL_MOVE = auto()  # or the beginning of one
    ILLEGAL_MOVE = auto()  # as things stand: an earlier line may make it legal
    MISTYPED = auto()  # begins like an instruction, or with a near miss
    ABOUT_GAME = auto()  # names a place or another player, or ends with a move
    OTHER = auto()


INSTRUCTIONS = frozenset({LineKind.COMMAND, LineKind.LEGAL_MOVE, LineKind.ILLEGAL_MOVE})
PROSE = frozenset({LineKind.ABOUT_GAME, LineKind.OTHER})
Judge = Callable[[str], LineKind]


@dataclass
class Sifted:
    """The lines of a mail, sorted into instructions and those left out."""

    instructions: list[str] = field(default_factory=list)  # with whatever was not understood among them
    left_out: list[str] = field(default_factory=list)  # the answer must say so
    has_greeting: bool = field(default=False, compare=False)  # or thanks, which need no mention


def sift(blocks: Sequence[Block], names: Sequence[str], judge: Judge) -> Sifted:
    """Sort the lines from a sender who goes by `names`. Raises a Refusal where it is unclear what was meant."""
    sifter = _Sifter(Greetings(names), cache(judge))
    for block in blocks:
        sifter.read(block)
    return sifter.result()


class _Sifter:
    """Reads blocks from the top, and remembers whether the instructions have begun and the signature has."""

    def __init__(self, greetings: Greetings, judge: Judge) -> None:
        self._greetings, self._judge = greetings, judge
        self._sifted = Sifted()
        self._kept, self._left_out = self._sifted.instructions, self._sifted.left_out
        self._remarks: list[str] = []  # left out, but neither footer nor signature
        self._signed = False

    def result(self) -> Sifted:
        if self._kept:
            return self._sifted
        # With nothing else in the mail, a remark may be the answer to a question.
        rest = [line for line in self._left_out if line not in self._remarks]
        return Sifted([_bare(line) for line in self._remarks], rest, self._sifted.has_greeting)

    def read(self, block: Block) -> None:
        if block.may_be_quoted:
            if moves := [line for line in block.lines if self._kind(line) not in PROSE]:
                raise Refusal(errors.maybe_quoted(moves[0]))
            return
        if block.follows_quote and not self._kept:  # some programs put the signature above the quote
            self._signed = False
        if self._is_notice(block.lines):
            self._left_out.append(" ".join(block.lines))
            return
        is_below_all = block.is_below_quotes and bool(self._kept)
        already = len(self._kept)
        for at, line in enumerate(block.lines):
            rest, is_apart = block.lines[at:], len(self._kept) == already
            if self._is_polite(line):
                self._sifted.has_greeting = True
                closes = self._greetings.is_sign_off(line) and bool(self._kept or self._remarks)
                self._signed |= closes or self._greetings.is_name(line)
            elif not re.search(r"[\w?]", without_smileys(line)):
                self._signed |= line in ("--", "—", "–") and bool(self._kept)
            elif self._is_notice([line]) or self._is_footer(line, is_apart):
                self._left_out.append(line)
            elif self._signed:
                self._check_signature(rest, is_first=at == 0)
                self._left_out.append(line)
            elif is_below_all and self._kind(line) is LineKind.COMMAND and not self._is_meant(line):
                self._left_out.append(line)  # relays add the likes of "Unsubscribe" at the very end
            elif self._opens_signature(rest, is_apart):
                self._signed = True
                self._left_out.append(line)
            elif is_apart and self._is_remark(rest, is_first=at == 0):
                self._left_out.append(line)
                self._remarks += [] if line.endswith(",") else [line]
            else:
                self._keep(line)

    def _kind(self, line: str) -> LineKind:
        return self._judge(_bare(line))

    def _is_polite(self, line: str) -> bool:
        if len(line) > LONGEST_TRIMMED or is_speech(line) or not self._greetings.is_polite(line):
            return False
        if self._kind(line) not in INSTRUCTIONS:
            return True
        if _NEVER_A_NAME.fullmatch(squashed(line)) or ":" in without_smileys(line):  # "Ana: B" answers for a seat
            return False
        return self._signed or (bool(self._kept) and not line.islower())  # "Bo" is also short for "boat"

    def _is_notice(self, lines: Sequence[str]) -> bool:
        """Whether this is a long passage about the mail itself, such as a disclaimer or a warning."""
        text, kind = " ".join(lines), self._kind(lines[0])
        if len(text.split()) < LONG or not is_about_mail(text if len(lines[0].split()) > SHORT + 1 else lines[0]):
            return False
        if casts_doubt(text) or (kind is LineKind.COMMAND and self._is_meant(text)):
            return False
        if kind is not LineKind.OTHER and (text[0].islower() or not is_about_mail(lines[0])):
            return False
        short = [line for line in lines if len(line.split()) <= SHORT + 1 and not line.endswith(".")]
        is_prose = all(self._kind(line) in PROSE and not casts_doubt(line) for line in short)
        return is_prose and LineKind.LEGAL_MOVE not in map(self._kind, lines)

    def _is_footer(self, line: str, is_apart: bool) -> bool:
        """Whether this is a line such as "Sent from my phone", or a link."""
        if not (is_about_mail(line) or has_contact(line)) or casts_doubt(line):
            return False
        kind = self._kind(line)
        if kind is LineKind.OTHER:
            return True
        if (line[0].islower() and "<http" not in line) or kind is LineKind.LEGAL_MOVE:
            return False
        if has_contact(line):
            return not is_speech(line) and (is_apart or self._signed or is_heading(line.partition(":")[0]))
        is_long = len(line.split()) >= SHORT and (is_apart or self._signed)
        return is_long and kind is not LineKind.ABOUT_GAME and not (kind is LineKind.COMMAND and self._is_meant(line))

    def _is_meant(self, command: str) -> bool:
        """A footer can begin like a command, as "Note: this email is confidential" does."""
        return not self._kept or command[0].islower() or command.lower().startswith("say")

    def _opens_signature(self, lines: Sequence[str], is_apart: bool) -> bool:
        line = lines[0]
        name, *title = _AFTER_A_NAME.split(line[:200], maxsplit=1)
        if (
            title
            and self._greetings.is_name(name)
            and (is_heading(title[0]) or "(" in line)
            and self._kind(title[0]) in PROSE
        ):
            return True
        kind, length = self._kind(line), len(line.split())
        if not self._kept or line[0].islower() or casts_doubt(line):
            return False
        is_card = is_heading(line) and length > 1 and any(map(has_contact, lines[: SHORT + 1]))
        if kind is not LineKind.OTHER:
            return is_card and length > 2 and kind is LineKind.MISTYPED  # "Head of Sales"
        if length <= SHORT and (any(map(self._greetings.is_name, lines[1:2])) or (is_apart and line.endswith(","))):
            return True  # a sign-off, in any language
        return is_card or (is_apart and is_heading(line) and length > 1 and len(lines) > 1)

    def _is_remark(self, lines: Sequence[str], is_first: bool) -> bool:
        """Whether the first of these lines, with no instruction just above it, can be left out."""
        line = lines[0]
        if self._kind(line) is not LineKind.OTHER or casts_doubt(line) or self._trimmed(line)[0] != _bare(line):
            return False
        if not self._kept and len(line.split()) <= SHORT and line.endswith((",", "!")):
            return True  # a greeting, in any language
        if may_be_about_the_move(line):
            return False
        # Programs begin with a capital. Without one, it may be a mistyped move or carry on from the move above.
        is_lower = is_first and line[0].islower() and not re.fullmatch(r"\S+@\S+", line)
        return not is_lower and all(self._kind(below) in PROSE for below in lines[1:])

    def _check_signature(self, lines: Sequence[str], is_first: bool) -> None:
        """Refuse if the first of these lines, which are below the sign-off, may be more than a signature."""
        line, kind = lines[0], self._kind(self._trimmed(lines[0])[0])
        goes_on = any(self._kind(below) in PROSE and not self._is_polite(below) for below in lines[1:])
        is_title = is_heading(line) and len(line.split()) > 2 and goes_on
        if (casts_doubt(line) and not is_title) or (_POSTSCRIPT.match(line) and may_be_about_the_move(line)):
            is_clear = False
        elif kind is LineKind.OTHER or (kind is LineKind.COMMAND and not line[0].islower()):
            is_clear = True
        elif is_heading(line) or line[0].isdigit():  # "Research", "Build Co Ltd", "28013 Madrid"
            is_clear = goes_on or not (is_first or kind is LineKind.LEGAL_MOVE)
        else:
            is_clear = goes_on and not (is_first or line[0].islower() or kind is LineKind.LEGAL_MOVE)
        if not is_clear:
            raise Refusal(
                f"{quoted(line)} comes after your sign-off, so I can't tell whether you meant it. "
                "Put every instruction above your sign-off, or leave that line out."
            )

    def _keep(self, source: str) -> None:
        line, ending = self._trimmed(source)
        if is_speech(line) and isinstance(source, Rejoined):
            self._refuse_swallowed_move(source)
        self._kept.append(line)
        self._signed = any(len(word) > 1 and self._greetings.is_name(word) for word in ending.split())

    def _trimmed(self, line: str) -> tuple[str, str]:
        """Return the instruction without the polite words around it, and those that came after it."""
        line = _bare(line)
        if len(line) > LONGEST_TRIMMED or is_speech(line):
            return line, ""
        core, ending = _bare(self._greetings.without_opening(line)), ""
        if not _FREE_TEXT.search(core):
            whole = without_smileys(core)
            core, ending = self._greetings.split_ending(whole)
            if ending and _NAMING.search(core):
                if ending[0].islower() or whole != f"{core} {ending}":
                    raise Refusal(
                        f"I can't tell whether {quoted(ending)} is part of the name in {quoted(whole, 80)}. "
                        "End the line with the name."
                    )
                core, ending = whole, ""
        core = _bare(core)
        return (core, ending) if core and self._judge(core) is not LineKind.OTHER else (line, "")

    def _refuse_swallowed_move(self, line: Rejoined) -> None:
        """Refuse if a move may have been joined to a `say` or `note`, which would take it as words."""
        for piece in map(_bare, line.pieces[1:]):
            kind = self._judge(piece)
            if kind in INSTRUCTIONS or (kind is LineKind.MISTYPED and len(piece.split()) <= 3):
                raise Refusal(
                    f"I can't tell whether {quoted(piece)} is an instruction or the end of the long line above it. "
                    "Put a blank line before an instruction, or make the long line shorter."
                )


def _bare(line: str) -> str:
    """Return the line without quotation marks around it, or a final full stop."""
    line = line.strip()
    if wrapped := _IN_QUOTES.fullmatch(plainer(line)):
        line = wrapped[wrapped.lastindex or 0].strip()
    return line if _FREE_TEXT.search(line) else line.removesuffix(".").rstrip()
