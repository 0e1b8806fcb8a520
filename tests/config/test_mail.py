import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from config.mail import MailSettings, Server, read_address
from config.settings import BadSetting, load_settings

WHOLE = {
    "mail_address": "Bot@Example.org",
    "mail_password": "hunter2",
    "smtp_server": "out.example.org",
    "imap_server": "in.example.org",
}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def mailbox(**changes):
    return load_settings({f"TURNPOST_{name.upper()}": value for name, value in (WHOLE | changes).items()}).mail


def write(content):
    Path("turnpost.toml").write_text(content, encoding="utf-8")


def test_the_defaults():
    smtp, imap = Server("out.example.org", 587), Server("in.example.org", 993)
    assert mailbox() == MailSettings("bot@example.org", "bot@example.org", "hunter2", smtp, imap, (), 400, 60, 60)
    assert "hunter2" not in repr(mailbox())
    assert not mailbox().may_start("ana@example.org")


def test_limits_alone_set_no_mailbox_up():
    assert load_settings({"TURNPOST_MAIL_PER_DAY": "5"}).mail is None


def test_gmail_needs_only_an_address_and_an_app_password_as_shown():
    mail = mailbox(mail_address="x@gmail.com", mail_password="abcd efgh\xa0ijkl mnop ", smtp_server="", imap_server="")
    assert (mail.smtp, mail.imap) == (("smtp.gmail.com", 587), ("imap.gmail.com", 993))
    assert mail.password == "abcdefghijklmnop"
    assert mailbox(mail_address="x@gmail.com").smtp.host == "out.example.org"


@pytest.mark.parametrize("password", [" padded ", '"quoted"', "a“b”\xa0c\\", "abcd efgh ijkl mnop", "007"])
def test_any_other_password_is_kept_exactly(password):
    assert mailbox(mail_password=password).password == password
    write(f"mail_password = '{password}'")
    assert mailbox(mail_password="").password == password


@pytest.mark.parametrize(
    ("text", "server", "loopback"),
    [
        ("Mail.Example.org : 465", ("mail.example.org", 465), False),
        ("localhost:2525", ("localhost", 2525), True),
        ("127.0.0.1", ("127.0.0.1", 587), True),
        ("[::1]:25", ("::1", 25), True),
        ("127.0.0.1.example.org", ("127.0.0.1.example.org", 587), False),
        ("localhost.example.org", ("localhost.example.org", 587), False),
    ],
)
def test_servers(text, server, loopback):
    smtp = mailbox(smtp_server=text).smtp
    assert (smtp, smtp.is_loopback) == (server, loopback)


@pytest.mark.parametrize(
    ("changes", "saying"),
    [
        ({"mail_password": ""}, "Set mail_password too"),
        ({"mail_address": ""}, "Set mail_address too"),
        ({"smtp_server": "", "imap_server": ""}, "Set smtp_server and imap_server too"),
        ({"mail_address": "hunter2@outlook.com", "imap_server": ""}, "Microsoft"),
        ({"mail_address": "hunter2"}, r"like ana@example\.org\.$"),
        ({"mail_password": "hunter2\r\n"}, "line break"),
        ({"smtp_server": "smtp://hunter2"}, "server's name"),
        ({"imap_server": "hunter2:99999"}, "mail.example.org:993"),
        ({"mail_senders": "@example.org, hunter2"}, "entry 2"),
        ({"mail_check_seconds": "0"}, "1 or more"),
    ],
)
def test_a_bad_mailbox_gets_one_line_that_repeats_no_value(changes, saying):
    with pytest.raises(BadSetting, match=saying) as raised:
        mailbox(**changes)
    assert "\n" not in str(raised.value) and "hunter2" not in str(raised.value)


def test_a_password_that_toml_reads_as_a_number_is_not_guessed():
    write("mail_password = 0x10")
    with pytest.raises(BadSetting, match="double quotes"):
        mailbox()


@pytest.mark.parametrize("value", ['["Ana@Example.com", "@example.org"]', '"ana@example.com, @Example.org,"'])
def test_who_may_start(value):
    write(f"mail_senders = {value}")
    mail = mailbox()
    assert mail.may_start("ANA@example.com") and mail.may_start("ben@example.org")
    assert not any(map(mail.may_start, ["ben@example.com", "b@sub.example.org", "b@notexample.org", "@example.org"]))
    assert mailbox(mail_senders="*").may_start("ben@example.com")


@pytest.mark.parametrize(
    "text",
    [
        "Ana <Ana@Example.org>",
        '"Ruiz, Ana" <ana@example.org>.',
        "ana@example.org<mailto:ana@example.org>",
        "MAILTO:ana%40example.org?subject=hi",
        " ana @ example.org. \n",
        "“ana@example.org”",
        "\u202aana＠example。org\u202c",
    ],
)
def test_an_address_as_people_give_it(text):
    assert read_address(text) == "ana@example.org"


def test_less_common_addresses():
    assert read_address("O’Neil+games@Bücher.example") == "o'neil+games@xn--bcher-kva.example"
    assert read_address("a@straße.example") == "a@xn--strae-oqa.example"


@pytest.mark.parametrize("address", ["a@xn--ls8h.example", "a@ab--cd.example"])
def test_an_ascii_domain_need_not_be_valid_under_idna_2008(address):
    assert read_address(address) == address


@pytest.mark.parametrize(
    "text",
    [
        *["", "ana", "@ana", "ana@", "ana@example", "ana@example,org", "ana@127.0.0.1", "ana@-x.org", "a..b@x.org"],
        *["ana ruiz@x.org", "añа@x.org", "a@x.org, b@x.org", "a@x.org, Ben <b@x.org>", "A <a@x.org>, B <b@x.org>"],
        *["a@x.org\r\nBcc: b", "mailto:a%0d%0a@x.org", "=?utf-8?q?a?=@x.org", "a" * 65 + "@x.org", " " * 9999],
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_what_is_no_address_gets_advice(text):
    with pytest.raises(ValueError, match=r"^[A-Z].*\.$"):
        read_address(text)


@given(st.text(max_size=3), st.text(max_size=3), st.text(max_size=3))
def test_whatever_is_accepted_is_safe_and_settled(before, middle, after):
    try:
        address = read_address(f"{before}ana@ex{middle}ample.org{after}")
    except ValueError:
        return
    assert address.isascii() and address.isprintable() and not re.search(r'[A-Z\s<>,;:"()\\?]', address)
    assert read_address(address) == address
