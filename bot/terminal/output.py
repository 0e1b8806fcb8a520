"""Writing to the terminal."""

import shutil
import sys
import textwrap


def say(text: str) -> None:
    """Wrapped between words on a screen, and left in whole lines for a pipe."""
    for line in text.split("\n"):
        print(
            textwrap.fill(line, shutil.get_terminal_size().columns, subsequent_indent="  ")
            if sys.stdout.isatty()
            else line
        )
