import pytest

from bot.mail.parsing.incoming import END_MARK, MARKER, read_mail
from games.refusals import Refusal
from harness.sample_mails import HEAD, OURS, instructions, mail, multipart, quote

UNMARKED = "\n".join(OURS) + "\n"
WROTE = "On Fri, Dec 25, 2026 at 10:00 AM Turnpost <bot@example.org> wrote:\n"
LONG_SAY = "say I think that we should all meet in Madrid, and try to cure yellow at"


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"pass\n{UNMARKED}end", ["pass"]),
        (f"pass\n{UNMARKED}go toledo\n{UNMARKED}", ["pass"]),
        (f"pass\n{MARKER}\ngo toledo", ["pass"]),
        (f"pass {UNMARKED}", ["pass"]),
        ("pass\n\nTurnpost: write your\nreply above this line.\ngo toledo", ["pass"]),
        (f"go toledo\n\n{END_MARK}k7\n", []),
        (f"{UNMARKED[:-1]}. Keep it to yourself, because whoever has\nit can move for you.\n\npass", []),
        (f"> {MARKER}\n\npass", ["pass"]),
        (f"{WROTE}pass\n{quote()}", ["pass"]),
        (f"pass\n{WROTE}\ngo toledo", ["pass"]),
        (f"pass\n{WROTE}go toledo\n{WROTE}{quote()}", ["pass"]),
        (f"pass\nFrom: Ana <ana@example.org>\nTo: bot@example.org\n\ngo toledo\n\n{quote()}\nend", ["pass"]),
        (f"away 5 Jan 2027\nTurnpost wrote:\n{quote()}", ["away 5 Jan 2027"]),
        (f"away 5 Jan 2027 10:00\n{WROTE}{quote()}", ["away 5 Jan 2027 10:00"]),
        (f"og madrid:\n{quote()}", ["og madrid:"]),
        (f"say on 5 Jan 2027 at 10:00 Ben wrote:\n{quote()}", ["say on 5 Jan 2027 at 10:00 Ben wrote:"]),
        ("De: treat\nDa: pass\nAna: end", ["De: treat", "Da: pass", "Ana: end"]),
        ("Ana: invite ben@example.org\nAna: pass", ["Ana: invite ben@example.org", "Ana: pass"]),
        ("3\n3.\n1. 110\n2)end\n• pass\n1.5", ["3", "3.", "110", "end", "pass", "1.5"]),
        ("\ufeffgo\xa0ma\u200bdrid<mailto:bot@example.org?body=x>\n[image: board]", ["go madrid"]),
        ("pass\n\n--- Ana Ruiz ---\nend", ["pass", "--- Ana Ruiz ---", "end"]),
        ("pass\n-----\nend", ["pass", "end"]),
        (f"pass\n-- \nAna\n{quote()}end", ["pass", "end"]),
        ("-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\npass\n-----BEGIN PGP SIGNATURE-----\nAA", ["pass"]),
    ],
)
def test_plain_text(text, lines):
    assert list(read_mail(mail(text)).lines) == lines


@pytest.mark.parametrize(
    ("html", "lines"),
    [
        ("pass<br>end<BR/>3", ["pass", "end", "3"]),
        ("<a title='a > b' href=x>pass</a> <3", ["pass <3"]),
        ("<table><tr><td>go<td>madrid<tr><td>end</table>", ["go madrid", "end"]),
        ('<div style="white-space: pre-wrap">pass\nend</div>', ["pass", "end"]),
        ('<div style="overflow: hidden" aria-hidden="false">pass</div>', ["pass"]),
        ("pass<blockquote>a<blockquote>b</blockquote>go toledo</blockquote>end", ["pass", "end"]),
        ("pass<blockquote>go toledo", ["pass"]),
        ("pass<br>&gt; go toledo", ["pass"]),
        ('pass<div class="gmail_quote">go toledo</div>', ["pass"]),
        ('pass<div id="x_divRplyFwdMsg">Turnpost</div>go toledo', ["pass"]),
        ("say ask <ben@example.org> first", ["say ask <ben@example.org> first"]),
    ],
)
def test_html(html, lines):
    assert list(read_mail(mail(html, "html")).lines) == lines


def test_plain_text_stands_in_for_empty_html():
    raw = HEAD + multipart(b"\npass", b"Content-Type: text/html\n\n<br>", kind=b"alternative")
    assert read_mail(raw).lines == ("pass",)


def test_half_of_a_quoted_line_that_lost_its_mark_is_named():
    with pytest.raises(Refusal, match='whether you wrote "go toledo"'):
        instructions(mail(f"pass\n\n> {'word ' * 14}\ngo toledo\n> more\n"))


def test_wrapped_speech_is_rejoined():
    assert instructions(mail(f"{LONG_SAY}\ntomorrow.\nend")) == [f"{LONG_SAY} tomorrow.", "end"]


@pytest.mark.parametrize("move", ["treat", "traet"])
def test_a_move_under_a_full_line_of_speech_is_not_swallowed(move):
    with pytest.raises(Refusal, match=move):
        instructions(mail(f"{LONG_SAY}\n{move}"))


def test_nothing_is_rejoined_where_a_longer_line_was_left_whole():
    lines = [f"{LONG_SAY} once, before the next epidemic", LONG_SAY, "treat"]
    assert instructions(mail("\n".join(lines))) == lines
