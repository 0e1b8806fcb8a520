"""Where lines come from: a keyboard, with completion and history, or a pipe."""

import sys
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from typing import BinaryIO

import webencodings
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from games.interface import Choice
from games.refusals import Refusal

LONGEST_PIPED_LINE = 4096


class MoveCompleter(Completer):
    """Completes a half-typed move or command when Tab is pressed."""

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
    """Yield the lines of standard input. Raises Refusal at the first that cannot be decoded."""
    try:
        for line in decoded_lines(sys.stdin.buffer):
            yield line
    except UnicodeDecodeError as error:
        raise Refusal(
            f"I stopped at input that is not valid {error.encoding.upper()}. Save the moves as UTF-8, and try again."
        ) from None


def decoded_lines(stream: BinaryIO) -> Iterator[str]:
    """Yield lines with any ending, in UTF-8 or as a byte-order mark says. An endless one is cut short."""
    chunks, _ = webencodings.iter_decode(iter(lambda: stream.readline(LONGEST_PIPED_LINE), b""), "utf-8", "strict")
    begun = ""
    for text in chunks:
        *whole, begun = (begun + text).replace("\r", "\n").split("\n")
        begun = begun[:LONGEST_PIPED_LINE]
        yield from whole
    yield begun
