"""Telling a person's instructions from their manners. A line is dropped only when we know what it is."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.mail.reading.lines import Rejoined, is_speech, plainer
from bot.mail.reading.pleasantries import Pleasantries, without_smileys
from bot.mail.reading.signatures import LONGEST_SIGNATURE, is_contact, signature_opening
from games.prose import quoted
from games.refusals import Refusal
from games.vocabulary import squashed

LONGEST_TRIMMED = 600  # more than any line of moves

_WRAPPED = re.compile(r"""(?:"([^"]*)"|'(.*)'|«([^«»]*)»|`([^`]*)`|\*([^*]*)\*)[.,!]?""")
_POSTSCRIPT = re.compile(r"(?i)^((p\.? ?)+s\b|(oh|and|then|also|btw|edit)\b)(\W+(oh|and|then|also)\b)*\W*")
_SECOND_THOUGHT = re.compile(r"(?i)(actually|wait|oops|no|don'?t|scratch|sorry|correction|on second|instead)\b")
_NOTICE = re.compile(r"(?i)\W*note\W+this (e-?mail|message|communication)\b")
# These mean what they say even from a player of that name.
_NEVER_A_NAME = re.compile("yes|no|ok|done|pass|end|stop|undo|pay|run|stay|agree|refuse|treat|build|cure|help")


class Seems(Enum):
    INSTRUCTION = auto()  # a command or move, legal or not
    NEAR = auto()  # begins like one, or with a near miss
    OTHER = auto()


@dataclass(frozen=True)
class Sifted:
    instructions: list[str]  # with whatever was not understood among them, so that the whole mail is refused
    ignored: list[str]  # under the signature, but like an instruction
    signature: list[str] = field(default_factory=list)  # only if it was known by its looks, which could be wrong
    seems: dict[str, Seems] = field(default_factory=dict, compare=False)  # how each instruction was judged


Judge = Callable[[str], Seems]


def sift(lines: Sequence[str], names: Sequence[str], judge: Judge) -> Sifted:
    """Raises a Refusal where it is unclear whether an instruction was meant."""
    pleasantries = Pleasantries(names)
    sifted = Sifted([], [])
    begun = signed = False
    for at, source in enumerate(lines):
        line = _bare(source)
        if _is_pleasantry(line, pleasantries, judge, begun, signed):
            signed = signed or (begun and (line == "--" or pleasantries.closes(without_smileys(line))))
            continue
        line, seems, signs = _without_manners(line, pleasantries, judge)
        if begun and not signed and _is_a_signature(rest := lines[at : at + LONGEST_SIGNATURE + 1], names, judge):
            sifted.signature.extend(rest)
            break
        if not signed:
            if is_speech(line):
                _refuse_swallowed_move(source, judge)
            sifted.instructions.append(line)
            sifted.seems[line] = seems
            begun = begun or seems is Seems.INSTRUCTION
            signed = begun and signs
        elif (seems is Seems.INSTRUCTION and not _like_a_signature(line)) or _is_afterthought(line, judge):
            raise Refusal(
                f"{quoted(line)} comes after your sign-off, so I can't tell whether you meant it. "
                "Put every instruction above your sign-off, or leave that line out."
            )
        elif seems is not Seems.OTHER or _POSTSCRIPT.match(line):
            sifted.ignored.append(line)
        else:
            sifted.ignored.extend(piece for piece in _later_pieces(source) if judge(piece) is Seems.INSTRUCTION)
    return sifted


def _is_a_signature(lines: Sequence[str], names: Sequence[str], judge: Judge) -> bool:
    """It must open with nothing that is even near to a move, and hold no instruction or second thought."""

    def is_no_move(line: str) -> bool:
        return is_contact(line) or judge(_bare(line)) is Seems.OTHER  # "Tel" is near to "sell"

    if not ((opening := signature_opening(lines, names)) and all(map(is_no_move, opening))):
        return False
    return not any(
        _is_afterthought(line, judge) or not (is_no_move(line) or _like_a_signature(line))
        for source in lines
        for line in filter(None, (_bare(source), *_later_pieces(source)))
        if not _NOTICE.match(line)
    )


def _like_a_signature(line: str) -> bool:
    """Such as "New York, NY" or "Build Co Ltd", which begin as instructions do."""
    words = line.split()
    titled = all(word[0].isupper() for word in words) and not line.isupper()
    return ";" not in line and ((len(words) > 2 and titled) or (line[0].isupper() and "," in line))


def _is_afterthought(line: str, judge: Judge) -> bool:
    rest = _POSTSCRIPT.sub("", line)
    return bool(_SECOND_THOUGHT.match(rest)) or (rest != line and judge(rest) is not Seems.OTHER)


def _bare(line: str) -> str:
    """Without quotation marks around it or a final full stop."""
    line = line.strip()
    if wrapped := _WRAPPED.fullmatch(plainer(line)):
        line = wrapped[wrapped.lastindex or 0].strip()
    return line if is_speech(line) else line.removesuffix(".").rstrip()


def _is_pleasantry(line: str, pleasantries: Pleasantries, judge: Judge, begun: bool, signed: bool) -> bool:
    if _NOTICE.match(line):
        return True
    if is_speech(line) or len(line) > LONGEST_TRIMMED:
        return False
    words = without_smileys(line)
    if not words or words == "--":
        return True
    if not pleasantries.whole(words):
        return False
    if judge(_bare(words)) is not Seems.INSTRUCTION:
        return True
    if _NEVER_A_NAME.fullmatch(squashed(words)) or ":" in words:  # "Ana: B" answers for a seat
        return False
    return signed or (begun and pleasantries.is_plainly_signed(words))


def _without_manners(line: str, pleasantries: Pleasantries, judge: Judge) -> tuple[str, Seems, bool]:
    """The line, how it seems, and whether it ended with the sender's name."""
    seems = judge(line)
    if is_speech(line) or len(line) > LONGEST_TRIMMED:
        return line, seems, False
    core, signs = pleasantries.trimmed(line)
    core = _bare(core)
    if core and core != line and (core_seems := judge(core)).value <= min(seems.value, Seems.NEAR.value):
        return core, core_seems, signs
    return line, seems, False


def _later_pieces(line: str) -> list[str]:
    return [_bare(piece) for piece in line.pieces[1:]] if isinstance(line, Rejoined) else []


def _refuse_swallowed_move(line: str, judge: Judge) -> None:
    """Speech takes any words, so the rules would not notice a move that was wrongly joined to it."""
    for piece in _later_pieces(line):
        seems = judge(piece)
        if seems is Seems.INSTRUCTION or (seems is Seems.NEAR and len(piece.split()) <= 3):
            raise Refusal(
                f"I can't tell whether {quoted(piece)} is an instruction or the end of the long line above it. "
                "Put a blank line before an instruction, or make the long line shorter."
            )
