"""Writing to the terminal."""

import shutil
import sys
import textwrap

from bot.commands.reply import Item, Reply, Style, plain
from games.text import listed, quoted

MOST_SUGGESTIONS = 16


def say(text: str) -> None:
    """Print text, wrapped between words on a screen and left in whole lines for a pipe."""
    for line in text.split("\n"):
        print(
            textwrap.fill(line, shutil.get_terminal_size().columns, subsequent_indent="  ")
            if sys.stdout.isatty()
            else line
        )


def print_reply(reply: Reply, whose: str = "") -> None:
    """Print a reply's text and suggestions. `whose` goes before its first line."""
    lines = [f"Refused: {reply.refusal.worded(quoted)}"] if reply.refusal else []
    for block in reply.blocks:
        indent = "  " if block.style is Style.QUOTE else ""
        lines += (
            f"{one.number:>4} {one.text}" if isinstance(one, Item) else indent + plain(one) for one in block.lines
        )
    lines += (picker.hint for picker in reply.pickers if picker.hint)
    if reply.confirmation:
        lines.append(f'To go ahead, type "{whose}{reply.confirmation.line}" again.')
    elif reply.lines_to_type and not (reply.question and reply.question.numbered):
        suggested = (f'"{whose}{line}"' for line in reply.lines_to_type)
        lines.append(f"You could type {listed(suggested, 'or', most=MOST_SUGGESTIONS)}.")
    if lines:
        say(whose + "\n".join(lines))
