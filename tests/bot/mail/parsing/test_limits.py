import pytest

from bot.mail.parsing import errors, limits
from bot.mail.parsing.incoming import SenderKind, read_mail
from bot.mail.parsing.instructions import sift
from harness.sample_mails import CORPUS, HEAD, judge, mail, multipart, quote
from harness.sized_mails import REFUSED_BEYOND, TEXT, file, nested, sized


@pytest.mark.parametrize(("make", "limit", "problem"), REFUSED_BEYOND.values(), ids=REFUSED_BEYOND)
@pytest.mark.slow
def test_a_mail_is_read_up_to_each_limit_and_refused_beyond(make, limit, problem):
    within, beyond = read_mail(make(limit)), read_mail(make(limit + 1))
    assert within.lines and not within.problem
    assert (beyond.problem, beyond.lines) == (problem, ())
    assert (beyond.sender, beyond.message_id) == ("ana@example.org", "<1@example.org>")


@pytest.mark.parametrize(
    ("raw", "problem"),
    [
        (nested(3000), errors.TOO_DEEP),
        (HEAD + b"Content-Type: message/rfc822\n\n" * 3000, errors.TOO_DEEP),
        (HEAD + b"\r" * (limits.MOST_RAW_LINES + 1), errors.TOO_MANY_LINES),
        (HEAD + multipart(TEXT)[:-10], errors.CUT_SHORT),
        (HEAD + b"Content-Type: multipart/mixed\n" + TEXT, errors.UNDECODABLE),
        (HEAD + b"Content-Transfer-Encoding: base64\n\ncGFz*c", errors.UNDECODABLE),
        (mail("pass", encoding="rot13"), errors.UNDECODABLE),
        (mail("\x01\x02\x03" * 20), errors.UNDECODABLE),
        (HEAD + b"Content-Type: application/pkcs7-mime\n\nAAAA", errors.ENCRYPTED),
        (mail("-----BEGIN PGP MESSAGE-----\n\nAAAA"), errors.ENCRYPTED),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value[10:40],
)
def test_an_unreadable_body_is_explained(raw, problem):
    incoming = read_mail(raw)
    assert (incoming.problem, incoming.lines, incoming.sender) == (problem, (), "ana@example.org")


def test_a_refused_mail_still_shows_its_reference():
    for incoming in read_mail(mail(f"pass\n{quote()}"), cut_short=True), read_mail(sized(limits.LARGEST_MAIL + 1)):
        assert incoming.problem and not incoming.lines and not incoming.files
        assert "k7m2q9x4" in incoming.everything


def test_a_bounce_that_is_cut_short_is_still_a_bounce():
    assert (
        read_mail((CORPUS / "bounce-postfix.eml").read_bytes()[:-90], cut_short=True).sender_kind is SenderKind.BOUNCE
    )


def test_everything_is_capped_from_the_top():
    everything = read_mail(mail("pass\n>" + "é" * 300_000)).everything
    assert everything.startswith("pass")
    assert len(everything.encode()) <= limits.LONGEST_EVERYTHING


def test_only_three_files_are_kept_and_none_has_a_path():
    files = read_mail(HEAD + multipart(TEXT, *(file(b"../../%d.json" % number) for number in range(5)))).files
    assert files == (("0.json", b"{}"), ("1.json", b"{}"), ("2.json", b"{}"))


@pytest.mark.parametrize(
    "unit", ["<", "<a ", '<a b="', "<a", "<!--", "<![", "&#1", "-", "> ", "\u0301\u0316", "1", "a@"]
)
def test_long_runs_that_would_stall_a_quadratic_reader(unit):
    run = unit * (100_000 // len(unit))
    head = "".join(f"{name}: {run}\n" for name in ("To", "References", "Content-Disposition")).encode()
    for kind in "plain", "html":
        incoming = read_mail(mail(f"pass\n<p>{run}", kind, head=head))
        assert sift(incoming.blocks, [run], judge).instructions[0] == "pass"


def test_an_endless_character_reference_is_only_a_bad_letter():
    assert read_mail(mail(f"pass<p>&#{'1' * 5000};", "html")).problem == errors.bad_encoding("utf-8")


def test_a_tag_with_endless_attributes_is_still_one_tag():
    assert read_mail(mail("pass<p" + ' a="b"' * 5000 + ">end", "html")).lines == ("pass", "end")


def test_base64_whose_lines_a_relay_has_padded_is_not_damaged():
    padded = mail("pass\n" * 20, encoding="base64").replace(b"\n\n", b"\0").replace(b"\n", b" \r\n")
    assert read_mail(padded.replace(b"\0", b"\r\n\r\n")).lines == ("pass",) * 20
