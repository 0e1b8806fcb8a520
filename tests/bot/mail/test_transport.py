import asyncio
import os
import socket
import ssl
import time
from dataclasses import replace

import pytest
import trustme

from bot.mail import imap, smtp
from bot.mail.errors import MailServerError, MessageRejected, RecipientRefused, TemporaryFailure
from bot.mail.imap import fetch
from bot.mail.smtp import send
from config.mail import Server
from harness.dovecot import Dovecot
from harness.mail_servers import MailServers

ANA = "ana@example.org"
LARGEST = 1_000_000


def mail(body="hello"):
    return f"Return-Path: <{ANA}>\r\nSubject: A move\r\n\r\n{body}\r\n".encode()


def bodies(mails):
    return [each.raw.split()[-1].decode() for each in mails]


def deliver(servers, words):
    for word in words.split():
        servers.deliver(mail(word))


async def test_a_mail_is_sent_byte_for_byte(mail_servers):
    raw = f"In-Reply-To: <{'x' * 200}@example.org>\r\n\r\n.\r\n..Córdoba\r\n".encode()
    await send(mail_servers.settings, ANA, raw)
    assert (mail_servers.received, mail_servers.logins) == ([(ANA, raw)], 1)


@pytest.mark.parametrize(
    ("step", "answer", "meaning"),
    [
        ("RCPT", f"550 5.1.1 <{ANA}>: User unknown in relay recipient table", RecipientRefused),
        ("RCPT", "550 <rate.limit@example.org> is unknown", RecipientRefused),
        ("RCPT", "552 5.2.2 Over quota", RecipientRefused),
        ("RCPT", "450 4.2.1 The user is over a rate limit", TemporaryFailure),
        ("RCPT", "451 Local problem", MessageRejected),
        ("RCPT", "550 5.7.1 Account suspended", MessageRejected),
        ("RCPT", "421 Closing", MailServerError),
        ("RCPT", "530 5.7.0 Authentication required", MailServerError),
        ("RCPT", f"554 5.7.1 <{ANA}>: Relay access denied", MailServerError),
        ("RCPT", "553 5.7.1 Sender address rejected: not owned by user", MailServerError),
        ("MAIL", "550 No", MailServerError),
        ("MAIL", "451 Later", MailServerError),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded", MailServerError),
        ("DATA", "451 4.3.0 Later", MessageRejected),
        ("DATA", "554 5.7.1 Looks like spam", MessageRejected),
        ("DATA", "552 5.3.4 Message size exceeds fixed limit", MessageRejected),
        ("DATA", "550 Request failed; Mailbox unavailable", MessageRejected),
        ("DATA", "554 5.2.2 Mailbox full", MessageRejected),
        ("DATA", None, MessageRejected),
    ],
)
async def test_what_a_refusal_means(mail_servers, step, answer, meaning):
    if step == "RCPT":
        mail_servers.refuse(ANA, *answer.split(" ", 1))
    else:
        mail_servers.answers[step] = answer
    with pytest.raises(meaning) as raised:
        await send(mail_servers.settings, ANA, mail())
    assert "@" not in str(raised.value)
    mail_servers.accept(ANA)
    mail_servers.answers.clear()
    await send(mail_servers.settings, ANA, mail())
    assert len(mail_servers.received) == 1


@pytest.mark.parametrize("recipient", ["añа@example.org", f"{ANA}\r\nNOOP"])
async def test_an_unusable_recipient_is_refused(mail_servers, recipient):
    with pytest.raises(RecipientRefused):
        await send(mail_servers.settings, recipient, mail())


async def test_a_mail_over_the_stated_size_is_rejected(mail_servers):
    mail_servers.stop_smtp()
    mail_servers.start_smtp(data_size_limit=20)
    with pytest.raises(MessageRejected, match="larger"):
        await send(mail_servers.settings, ANA, mail())


@pytest.mark.parametrize("answer", ["421 Gone", None])
async def test_a_failure_at_quit_is_success(mail_servers, answer):
    mail_servers.answers["QUIT"] = answer
    await send(mail_servers.settings, ANA, mail())
    assert mail_servers.received


async def test_a_loopback_server_that_offers_no_login_gets_none(mail_servers):
    mail_servers.stop_smtp()
    mail_servers.start_smtp(auth_require_tls=True)
    await send(mail_servers.settings, ANA, mail())
    assert mail_servers.received and not mail_servers.logins


async def both_fail(settings, saying):
    for attempt in (lambda: send(settings, ANA, mail()), lambda: fetch(settings, None, LARGEST)):
        with pytest.raises(MailServerError, match=saying) as raised:
            await attempt()
        assert settings.password not in str(raised.value)


async def test_a_wrong_password(mail_servers):
    await both_fail(replace(mail_servers.settings, password="hunter2"), "refused the login.*mail_password")


async def test_servers_that_are_down_lose_nothing(mail_servers):
    mail_servers.stop_smtp()
    mail_servers.stop_imap()
    deliver(mail_servers, "one")
    await both_fail(mail_servers.settings, "is down")
    mail_servers.start_imap()
    assert bodies((await fetch(mail_servers.settings, None, LARGEST))[1]) == ["one"]


async def test_a_server_that_says_nothing(mail_servers, monkeypatch):
    monkeypatch.setattr(smtp, "STEP_SECONDS", 0.2)
    monkeypatch.setattr(imap, "STEP_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        server = Server(*silent.getsockname())
        await both_fail(replace(mail_servers.settings, smtp=server, imap=server), "did not answer in time")


async def test_a_cancelled_fetch_hangs_up_at_once(mail_servers):
    asked, gone = asyncio.Event(), asyncio.Event()

    async def stall(reader, writer):
        writer.write(b"* OK\r\n")
        tag = (await reader.readline()).split()[0]
        writer.write(b"* CAPABILITY IMAP4rev1\r\n%s OK Done\r\n" % tag)
        await reader.readline()
        asked.set()
        await reader.read()
        gone.set()
        writer.close()

    async with await asyncio.start_server(stall, "127.0.0.1", 0) as server, asyncio.timeout(10):
        settings = replace(mail_servers.settings, imap=Server(*server.sockets[0].getsockname()))
        task = asyncio.create_task(fetch(settings, None, LARGEST))
        await asked.wait()
        task.cancel()
        await gone.wait()


async def test_each_mail_is_fetched_once_and_in_order(mail_servers):
    settings = mail_servers.settings
    bookmark, mails, more = await fetch(settings, None, LARGEST)
    assert (bookmark.uid, mails, more) == (0, [], False)
    deliver(mail_servers, "one two three four")
    bookmark, mails, more = await fetch(settings, bookmark, LARGEST, most=2)
    assert (bodies(mails), more) == (["one", "two"], True)
    bookmark, mails, more = await fetch(settings, bookmark, LARGEST, most=2)
    assert (bodies(mails), more) == (["three", "four"], False)
    assert await fetch(settings, bookmark, LARGEST) == (bookmark, [], False)
    assert not any("S" in path.name.partition(":2,")[2] for path in mail_servers.inbox)


async def test_a_renumbered_inbox_is_read_from_the_start(mail_servers):
    deliver(mail_servers, "one two")
    before, first, _ = await fetch(mail_servers.settings, None, LARGEST)
    mail_servers.renumber()
    after, second, _ = await fetch(mail_servers.settings, before, LARGEST)
    assert after.validity != before.validity and bodies(first) == bodies(second) == ["one", "two"]


async def test_a_malformed_mail_comes_untouched_with_its_age(mail_servers):
    raw = b"Return-Path: <>\r\nno colon \xff\r\nContent-Type: multipart/mixed;;\r\n\r\n{5}\r\n" + b"x" * 5000 + b"\r\n"
    mail_servers.deliver(raw)
    os.utime(mail_servers.inbox[0], (time.time() - 7200,) * 2)
    [fetched] = (await fetch(mail_servers.settings, None, LARGEST))[1]
    assert fetched == (raw, False, pytest.approx(7200, abs=60))


async def test_a_large_mail_is_cut_short(mail_servers):
    raw = mail("0123456789\r\n" * 40_000)
    mail_servers.deliver(raw)
    [whole] = (await fetch(mail_servers.settings, None, len(raw)))[1]
    [cut] = (await fetch(mail_servers.settings, None, len(raw) - 1))[1]
    assert whole[:2] == (raw, False) and cut[:2] == (raw[: 256 * 1024], True)


async def test_a_batch_is_bounded_in_bytes(mail_servers, monkeypatch):
    monkeypatch.setattr(imap, "BATCH_BYTES", len(mail()) + 1)
    deliver(mail_servers, "one two three")
    _, mails, more = await fetch(mail_servers.settings, None, LARGEST)
    assert (bodies(mails), more) == (["one", "two"], True)


async def test_unfetchable_mails_do_not_block_the_next(mail_servers):
    deliver(mail_servers, "one bad worse four")
    for path in mail_servers.inbox[1:3]:
        path.chmod(0)
    bookmark, mails, more = await fetch(mail_servers.settings, None, LARGEST)
    assert (bookmark.uid, bodies(mails), more) == (4, ["one", "four"], False)


async def test_a_spell_in_which_nothing_can_be_fetched_loses_nothing(mail_servers):
    deliver(mail_servers, "one two")
    mail_servers.inbox[1].chmod(0)
    bookmark, mails, more = await fetch(mail_servers.settings, None, LARGEST)
    assert (bodies(mails), more) == (["one"], False)
    deliver(mail_servers, "three")
    mail_servers.inbox[2].chmod(0)
    with pytest.raises(MailServerError, match="will not hand it over"):
        await fetch(mail_servers.settings, bookmark, LARGEST)
    for path in mail_servers.inbox:
        path.chmod(0o644)
    assert bodies((await fetch(mail_servers.settings, bookmark, LARGEST))[1]) == ["two", "three"]


@pytest.fixture
def as_if_remote(monkeypatch):
    monkeypatch.setattr(Server, "is_loopback", False)


async def test_no_password_goes_to_a_remote_server_without_tls(mail_servers, as_if_remote, monkeypatch):
    with pytest.raises(MailServerError, match="did not agree on encryption"):
        await fetch(mail_servers.settings, None, LARGEST)
    monkeypatch.setattr(imap, "STARTTLS_PORT", mail_servers.settings.imap.port)
    await both_fail(mail_servers.settings, "offers no encryption")
    assert not mail_servers.logins


@pytest.fixture(params=["starttls", "implicit"])
def with_tls(request, dovecot, tmp_path, monkeypatch):
    """Starts servers with a certificate for the name given, and a password that is not ASCII."""

    def start(name, trusted):
        authority = trustme.CA()
        (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "trusted.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))
        certificate = authority.issue_cert(name)
        certificate.private_key_and_cert_chain_pem.write_to_path(tmp_path / "server.pem")
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        certificate.configure_cert(context)
        own = Dovecot(tmp_path / "server.pem", "contraseña")
        request.addfinalizer(own.remove)
        servers = MailServers(own, "contraseña")
        request.addfinalizer(servers.stop_smtp)
        servers.start_imap()
        deliver(servers, "one")
        if request.param == "starttls":
            servers.start_smtp(tls_context=context, auth_require_tls=True)
            monkeypatch.setattr(imap, "STARTTLS_PORT", own.port)
        else:
            servers.start_smtp(ssl_context=context)
            servers.settings = replace(servers.settings, imap=Server("127.0.0.1", own.tls_port))
            monkeypatch.setattr(smtp, "TLS_PORT", servers.settings.smtp.port)
            monkeypatch.setattr(imap, "TLS_PORT", own.tls_port)
        return servers

    return start


async def both_work(servers):
    await send(servers.settings, ANA, mail())
    assert servers.received and servers.logins == 1
    assert bodies((await fetch(servers.settings, None, LARGEST))[1]) == ["one"]


async def test_a_trusted_certificate(with_tls, as_if_remote):
    await both_work(with_tls("127.0.0.1", trusted=True))


async def test_any_certificate_will_do_on_loopback(with_tls):
    await both_work(with_tls("other.example", trusted=False))


@pytest.mark.parametrize(("name", "trusted"), [("127.0.0.1", False), ("other.example", True)])
async def test_an_untrusted_or_misnamed_certificate(with_tls, as_if_remote, caplog, name, trusted):
    caplog.set_level("CRITICAL", "mail.log")  # aiosmtpd logs the broken handshake as an error
    servers = with_tls(name, trusted)
    await both_fail(servers.settings, "cannot be trusted")
    assert not servers.logins
