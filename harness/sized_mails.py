"""Mails of any size in each way that has a limit."""

from collections.abc import Callable

from bot.mail.parsing import errors, limits
from harness.sample_mails import HEAD, mail, multipart

TEXT = b"\npass k7m2q9x4"


def nested(depth: int) -> bytes:
    openings = (b"Content-Type: multipart/mixed; boundary=b%d\n\n--b%d\n" % (level, level) for level in range(depth))
    return HEAD + b"".join(openings) + TEXT + b"".join(b"\n--b%d--" % level for level in reversed(range(depth)))


def file(name: bytes, data: bytes = b"{}") -> bytes:
    return b'Content-Type: application/json\nContent-Disposition: attachment; filename="%s"\n\n%s' % (name, data)


def sized(size: int) -> bytes:
    return HEAD + multipart(TEXT, file(b"a", b"x" * (size - len(HEAD + multipart(TEXT, file(b"a", b""))))))


REFUSED_BEYOND: dict[str, tuple[Callable[[int], bytes], int, str]] = {
    "size": (sized, limits.LARGEST_MAIL, errors.TOO_LARGE),
    "depth": (nested, limits.DEEPEST, errors.TOO_DEEP),
    "parts": (lambda n: HEAD + multipart(*[TEXT] * (n - 1)), limits.MOST_PARTS, errors.TOO_MANY_PARTS),
    "headers": (lambda n: HEAD + b"X: y\n" * (n - 4) + TEXT, limits.MOST_HEADERS, errors.TOO_MANY_HEADERS),
    "text": (lambda n: mail("pass\n>" + "x" * (n - 6)), limits.LONGEST_TEXT, errors.TOO_MUCH_TEXT),
    "tags": (lambda n: mail("pass" + "<b>" * n, "html"), limits.MOST_TAGS, errors.TOO_MUCH_TEXT),
    "lines": (lambda n: mail("pass" + "\n>" * (n - 1)), limits.MOST_LINES, errors.TOO_MANY_LINES),
    "html lines": (lambda n: mail("pass" + "<br>" * n, "html"), limits.MOST_LINES, errors.TOO_MANY_LINES),
    "new lines": (lambda n: mail("pass\n" * n), limits.MOST_NEW_LINES, errors.TOO_MUCH_WRITTEN),
}
