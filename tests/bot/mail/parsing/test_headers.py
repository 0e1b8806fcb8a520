import pytest

from bot.mail.parsing.incoming import SenderKind, identity, read_mail
from harness.sample_mails import CORPUS, HEAD, mail, multipart


def headed(text):
    return read_mail(f"{text}\n\npass\n".encode())


@pytest.mark.parametrize(
    ("value", "name", "address"),
    [
        ("ANA@Example.org", "", "ana@example.org"),
        ('"Pérez, Ana" <ana@example.org>', "Pérez, Ana", "ana@example.org"),
        ("Pérez, Ana <ana@example.org>", "Ana", "ana@example.org"),
        ("=?iso-8859-1?Q?Ana_P=E9rez?= <ana@example.org>", "Ana Pérez", "ana@example.org"),
        ('"Ben <ben@example.org>" <ana@example.org>', "Ben <ben@example.org>", "ana@example.org"),
        ("ana@example.org, ben@example.org", "", ""),
        ("ana@example.org\nFrom: ben@example.org", "", ""),
        ("Ana <ana @example.org>", "", ""),
        ("(" * 5000, "", ""),
        ("", "", ""),
    ],
    ids=lambda value: value[:30],
)
def test_the_sender(value, name, address):
    incoming = headed(f"From: {value}")
    assert (incoming.sender_name, incoming.sender, incoming.lines) == (name, address, ("pass",))


def test_recipients():
    incoming = headed(
        "To: Us: Bot+K7@example.org,\n cy@example.org;\nCc: ben@example.org\nDelivered-To: cy@example.org"
    )
    assert incoming.recipients == ("bot+k7@example.org", "cy@example.org", "ben@example.org")
    assert (incoming.to, incoming.cc) == (("bot+k7@example.org", "cy@example.org"), ("ben@example.org",))


@pytest.mark.parametrize(
    ("value", "subject"),
    [
        ("Re: =?utf-8?Q?C=C3?=\n =?utf-8?Q?=A1diz?= now", "Re: Cádiz now"),
        ("=?utf-8?B?Q8OhZGl6?= y Málaga", "Cádiz y Málaga"),
        ("=?utf-8?Q?one=0D=0ABcc:_two=00?=", "one Bcc: two"),
        ("=?nonsense?Q?C=E1diz?=", "C\ufffddiz"),
    ],
)
def test_the_subject(value, subject):
    assert headed(f"Subject: {value}").subject == subject


@pytest.mark.parametrize("value", ["", "<a b@example.org>", "<é@example.org>", f"<{'a' * 999}@b>", "<=?x?q?a?=@b>"])
def test_an_id_that_we_could_not_repeat_is_left_out(value):
    assert headed(f"Message-ID: {value}").message_id == ""


def test_a_long_thread_keeps_its_nearest_parents():
    references = "\n ".join(f"<{number}@example.org>" for number in range(5000))
    parents = headed(f"In-Reply-To: <x@example.org>\nReferences: {references}").parents
    assert parents[:3] == ("<x@example.org>", "<4999@example.org>", "<4998@example.org>")
    assert len(parents) == 50


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ("Auto-Submitted: No (a person)", SenderKind.PERSON),
        ("Subject: Re: Out of office gang: your turn", SenderKind.PERSON),
        ("Subject: Undeliverable promises", SenderKind.PERSON),
        ("Disposition-Notification-To: ana@example.org", SenderKind.PERSON),
        ("X-Auto-Response-Suppress: All", SenderKind.PERSON),
        ("From: bruno.reply@example.org", SenderKind.PERSON),
        ("Precedence: Bulk", SenderKind.AUTOMATIC),
        ("List-Unsubscribe: <mailto:off@example.org>", SenderKind.AUTOMATIC),
        ("Subject: Réponse automatique : Iberia", SenderKind.AUTOMATIC),
        ("From: MAILER-DAEMON", SenderKind.AUTOMATIC),
        ("From: MAILER-DAEMON\nSubject: Returned mail: see transcript", SenderKind.BOUNCE),
    ],
)
def test_who_sent_it(header, kind):
    assert headed(header).sender_kind is kind


def test_a_bounce_that_a_person_encloses_is_not_a_bounce():
    enclosed = b"Content-Type: message/rfc822\n\n" + (CORPUS / "bounce-postfix.eml").read_bytes()
    incoming = read_mail(HEAD + multipart(b"\nhelp", enclosed))
    assert (incoming.sender_kind, incoming.lines, incoming.files) == (SenderKind.PERSON, ("help",), ())


@pytest.mark.parametrize("raw", [mail("pass\n"), mail("pass\n").replace(b"Message-ID", b"X-Was")])
def test_a_mail_delivered_twice_has_one_identity(raw):
    again = b"Received: by mx.example.org;\r\n Friday\r\n" + raw.replace(b"\n", b"\r\n")
    assert identity(again) == identity(raw)


def test_different_mails_have_different_identities():
    nameless = mail("pass").replace(b"<1@example.org>", b"<>")
    quoting = b"From: ana@example.org\n\nMessage-ID: <1@example.org>\n"
    mails = [mail("pass"), mail("pass").replace(b"<1@", b"<2@"), nameless, nameless + b"; end", quoting, b""]
    assert len({identity(raw) for raw in [*mails, b"Date: Friday\n" + nameless]}) == 7
