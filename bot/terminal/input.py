"""Where lines come from: a keyboard, with completion and history, or a pipe."""

import codecs
import sys
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from typing import BinaryIO

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from games.interface import Choice

LONGEST_PIPED_LINE = 4096


class MoveCompleter(Completer):
    def __init__(self, complete: Callable[[str], Iterable[Choice]]) -> None:
        self._complete = complete

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        for choice in self._complete(typed):
            yield Completion(choice.move, -len(typed), choice.move.rpartition("; ")[2], choice.note)


async def typed_lines(prompt: Callable[[], str], complete: Callable[[str], Iterable[Choice]]) -> AsyncIterator[str]:
    session: PromptSession[str] = PromptSession(completer=MoveCompleter(complete), complete_while_typing=False)
    while True:
        try:
            yield await session.prompt_async(prompt())
        except KeyboardInterrupt:
            print('Type "quit" or press Ctrl+D to stop.')
        except EOFError:
            return


async def piped_lines() -> AsyncIterator[str]:
    for line in decoded_lines(sys.stdin.buffer):
        yield line


def decoded_lines(stream: BinaryIO) -> Iterator[str]:
    """Lines with any ending, in UTF-8, marked UTF-16 or Windows' Western code page. An endless one is cut short."""
    raw = stream.readline(LONGEST_PIPED_LINE)
    wide = codecs.getincrementaldecoder("utf-16")("replace") if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else None
    narrow = codecs.getincrementaldecoder("utf-8-sig")()
    begun = ""
    while raw:
        try:
            text = (wide or narrow).decode(raw)
        except UnicodeDecodeError:
            text = raw.decode("cp1252", "replace")
            narrow.reset()
        *whole, begun = (begun + text).replace("\r", "\n").split("\n")
        begun = begun[:LONGEST_PIPED_LINE]
        yield from whole
        raw = stream.readline(LONGEST_PIPED_LINE)
    yield begun
