"""Failure notices, complaints and unsubscriptions, in shapes that follow no standard."""

import pytest

from bot.mail.parsing.incoming import MARKER, SenderKind, read_mail

HEADERS = "From: Turnpost <bot@example.org>\nTo: ana@example.org\nSubject: Iberia\n"
COPY = f"{HEADERS}Message-ID: <13@example.org>\n\n{MARKER}\n\nA warning: the game is delayed.\n"
SERVER = "Return-Path: <>\nFrom: relay@mx.example.org\nSubject: Ilmoitus"
DESK = "From: desk@example.org\nSubject: About your mail"


def enclosing(head, text, kind="multipart/mixed", report=""):
    parts = [f"\n{text}", *filter(None, [report]), f"Content-Type: message/rfc822\n\n{COPY}"]
    return f"{head}\nContent-Type: {kind}; boundary=b\n\n" + "".join(f"--b\n{part}\n" for part in parts) + "--b--\n"


def report(kind, fields):
    return enclosing(SERVER, "", "multipart/report", f"Content-Type: message/{kind}\n\n{fields}\n")


NATURES = {
    SenderKind.BOUNCE: [
        f"{SERVER}\n\nViestiä ei voitu toimittaa.\n\n{COPY}",
        enclosing(SERVER, "配信できませんでした。"),
        f"{SERVER}\n\nana@example.org: 550 5.1.1 tuntematon",
        f"{DESK}\n\nana@example.org\n552 5.2.2 Postfach voll\n\n{HEADERS}",
        enclosing(DESK, "Destinataire inconnu (550 5.1.1)"),
        f"{DESK}\n\nThe following recipient(s) could not be reached:\n\nana@example.org\n Error Type: SMTP",
        report("delivery-status", "Final-Recipient: rfc822; ana@example.org\nAction: expired\nStatus: 4.4.7"),
        report("delivery-status", "Final-Recipient: rfc822; ana@example.org\nAction: odd\nStatus: 5.0.0"),
    ],
    SenderKind.AUTOMATIC: [
        f"{SERVER}\n\nViivästynyt: 451 4.4.1\n\n{COPY}",
        f"{SERVER}\n\nDelivery is delayed, and we will keep trying.\n\n{COPY}",
        f"Return-Path: <>\nFrom: ana@example.org\nSubject: Poissa\n\nOlen lomalla.\n\n{COPY}",
        report("feedback-report", "Feedback-Type: abuse"),
        report("delivery-status", "Final-Recipient: rfc822; ana@example.org\nAction: delivered\nStatus: 2.0.0"),
        enclosing(DESK, "One of our users marked this as junk."),
        enclosing("From: abuse@example.org", "See the enclosed.").replace("ana@example.org", "redacted"),
        "Return-Path: <>\nFrom: ana@example.org\nSubject: Re: Iberia, game 550\n\nAway.\n550 Main Street",
        enclosing("From: postmaster@example.org\nSubject: Abuse report", "See the enclosed."),
        f"{DESK}\n\nPlease look into this.\n\n{COPY}",
        "From: ana@example.org\nSubject: Re: stop\nAuto-Submitted: auto-replied\n\nI am away.",
    ],
    SenderKind.PERSON: [
        enclosing("From: ana@example.org\nSubject: Fwd: Iberia", "treat"),
        f"From: ben@example.org\nSubject: RE: Iberia\n\nbid 550\n550 Main Street\n\n{HEADERS}\n{MARKER}",
        f"From: ana@example.org\nSubject: RE: Iberia\n\nsay Ben gets 550 5.1.1\n\n{HEADERS}\n{MARKER}",
        "From: ana@example.org\nSubject: Re: Iberia\n\nsay Your message could not be delivered to ben@example.org",
        "From: ana@example.org\nSubject: stop\n\nstop",
    ],
    SenderKind.UNSUBSCRIBE: ["From: ana@example.org\nSubject: stop [x]\nAuto-Submitted: auto-replied\n\nstop"],
}


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind in NATURES for text in NATURES[kind]])
def test_who_or_what_sent_it(kind, text):
    assert read_mail(text.encode()).sender_kind is kind
