"""Why a body cannot be trusted to be read whole, in words for its sender."""

from bot.mail.parsing.limits import LARGEST_MAIL, MOST_NEW_LINES
from games.text import quoted

_AFRESH = "Reply again with only your moves, and delete the quoted text."

TOO_LARGE = f"Your mail is too large: I read up to {LARGEST_MAIL // 2**20} MB. Send it again without attachments."
CUT_SHORT = "Your mail was too large or reached me cut short. Send it again without attachments."
TOO_DEEP = f"Your mail has parts nested too deeply for me to read. {_AFRESH}"
TOO_MANY_PARTS = "Your mail has too many parts for me to read. Send it again without attachments."
TOO_MANY_HEADERS = "Your mail has too many headers for me to read. Send it straight to me, without forwarding."
TOO_MANY_LINES = f"Your mail has too many lines for me to read. {_AFRESH}"
TOO_MUCH_TEXT = f"Your mail has too much text for me to read. {_AFRESH}"
TOO_MUCH_WRITTEN = f"Your mail has more than {MOST_NEW_LINES} lines, not counting quotes. {_AFRESH}"
ENCRYPTED = "Your mail is encrypted or wrapped in a signature, so I cannot read it. Send it again without either."
NO_TEXT = "Your mail has no text that I can read. Write in the body of the mail, as plain text or HTML."
UNDECODABLE = "The text of your mail is damaged. Send it again as plain text."


def bad_encoding(encoding: str) -> str:
    return f"I can't read your mail in its encoding, {quoted(encoding)}. Send it as Unicode, or without accents."


def maybe_quoted(line: str) -> str:
    return f"I can't tell whether you wrote {quoted(line)} or it is part of the quote. {_AFRESH}"


class Unreadable(Exception):
    """A mail cannot be read whole. `read_mail` catches it, and its message goes to the sender."""
