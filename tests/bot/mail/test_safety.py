"""Forgeries, loops, bounces, limits and outages."""

import json
import logging

import pytest

from harness.mail_client import written
from harness.mail_servers import BOT
from tests.support.mail_players import MailPlayer

BOUNCE = b"""From: Mail Delivery System <mailer-daemon@example.org>
Subject: Undelivered Mail
Content-Type: multipart/report; report-type=delivery-status; boundary="b"

--b

end
--b
Content-Type: message/delivery-status

Reporting-MTA: dns; example.org

Final-Recipient: rfc822; ADDRESS
Action: failed
Status: 5.1.1

--b
Content-Type: message/rfc822

MAIL
--b--
""".replace(b"\n", b"\r\n")


def bounce_of(raw, address):
    return BOUNCE.replace(b"ADDRESS", address.encode()).replace(b"MAIL", raw)


async def test_a_from_line_proves_nothing(table):
    before, mail = await table.entries(), table.ana.last
    guess = mail.subject.replace(mail.secret, "tp" + "a" * 16)
    assert "did nothing" in await table.ana.write("end", guess, In_Reply_To=mail.message["Message-ID"])
    await table.ben.write("end", table.ben.last.subject, From=table.ana.sender)
    assert "did nothing" in table.ben.last
    assert await table.entries() == before


async def test_an_answer_goes_only_to_the_stored_address(table):
    eve, before = MailPlayer(table, "Eve"), table.ana.count
    await eve.reply("status", to=table.ana.last, Reply_To=eve.address, Cc=eve.address)
    assert (eve.count, table.ana.count) == (0, before + 1)


async def test_a_secret_can_be_revoked(table):
    old, before = table.ana.last, await table.entries()
    new = await table.ana.reply("new secret")
    await table.ana.reply("end", to=old)
    assert await table.entries() == before
    assert new.secret != old.secret
    assert "Played" in await table.ana.reply("end", to=new)


async def test_no_secret_or_address_reaches_a_log_or_another_player(post, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    await post.start()
    post.servers.refuse(post.ben.address, words=f"No such user {post.ben.address}")
    await post.ana.reply("say hello\nvote pause")
    hers = {mail.secret for mail in post.ana.since(0)}
    assert "did not go" in caplog.text
    for private in (*hers, post.ana.address, post.ben.address, post.servers.settings.password):
        assert private not in caplog.text
    for secret in hers:
        assert not any(secret in mail for mail in post.ben.since(0))
        assert secret not in str([await post.table(name) for name in ("announcements", "log", "games", "seats")])


async def test_a_mail_is_played_once_however_often_it_comes(table):
    raw = written(table.ana.sender, "say once", parent=table.ana.last)
    await table.ana.send(raw)
    before = table.ana.count, table.ben.count
    await table.ana.send(b"Received: by another.example\r\n" + raw)
    table.servers.renumber()
    await table.round()
    assert (table.ana.count, table.ben.count) == before
    assert str(await table.table("announcements")).count("once") == 1
    assert "Played" in await table.ana.reply("treat")


@pytest.mark.parametrize(
    "headers",
    [{"Auto_Submitted": "auto-replied"}, {"Precedence": "bulk"}, {"List_Id": "<games.example.org>"}, {"From": BOT}],
)
async def test_a_machine_gets_no_answer_and_makes_no_move(table, headers):
    before = await table.entries()
    assert not await table.ana.reply("end", **headers)
    assert await table.entries() == before


async def test_our_own_mail_sent_back_starts_no_loop(table):
    assert not await table.ana.send(table.ana.last.raw)


@pytest.mark.parametrize("text", ["I am out of the office until Monday.", "Message received."])
async def test_an_answering_machine_that_does_not_own_up_is_soon_left_alone(table, text):
    before = table.ana.count
    for _ in range(7):
        await table.ana.reply(text)
    assert table.ana.count == before + 5 and "keep quiet" in table.ana.last
    assert "Played" in await table.ana.reply("treat")


@pytest.mark.parametrize("at_once", [True, False])
async def test_a_bounce_is_shown_to_the_table_once(table, at_once):
    last = table.ben.last
    if at_once:
        table.servers.refuse(table.ben.address)
    await table.ana.reply("end")
    for _ in range(0 if at_once else 2):
        table.servers.deliver(bounce_of(table.ben.last.raw, table.ben.address), sender="")
    await table.wait(minutes=10)
    (told,) = [mail for mail in table.ana.since(0) if "Ben is not getting my mail" in mail]
    assert "vote caretaker" in told.offers and table.ben.address not in told
    assert list((await table.match()).decisions) == [1]

    table.servers.accept(table.ben.address)
    assert "Ben, your turn" in await table.ben.reply("status", to=last)
    await table.wait(minutes=10)
    assert "Ben is getting my mail again" in table.ana.last


async def test_a_made_up_bounce_is_ignored(table):
    table.servers.deliver(bounce_of(b"", table.ben.address), sender="")
    before = table.ana.count
    await table.wait(minutes=10)
    assert table.ana.count == before


async def test_a_bounced_invitation_is_reported(post):
    await post.open(guests=[])
    post.servers.refuse(post.ben.address)
    await post.ana.reply(f"invite {post.ben.address} as Ben")
    assert any("The invitation to Ben has bounced" in mail for mail in post.ana.since(0))


async def test_stop_stops_everything_until_they_write_again(table):
    assert "my last mail" in await table.ben.tap("stop")
    before = table.ben.count
    await table.ana.reply("end\nsay your turn")
    await table.wait(days=2)
    assert table.ben.count == before
    assert any("Ben has stopped my mail" in mail for mail in table.ana.since(0))
    assert "Ben, your turn" in await table.ben.reply("status")


async def test_a_player_exports_and_erases_their_data(table):
    await table.ben.reply("note my plan")
    (mine,) = (await table.ben.reply("export my data")).files.values()
    assert table.ben.address in json.dumps(json.loads(mine)) and b"my plan" in mine
    assert table.ben.last.secret.encode() not in mine
    assert "cannot be undone" in await table.ben.reply("erase my data")
    assert not await table.ben.reply("erase my data")
    names = [name for _, name, *_ in await table.table("sqlite_master WHERE type = 'table'")]
    everything = str([await table.table(name) for name in names])
    assert table.ben.address not in everything and "Ben" not in everything and "my plan" not in everything


async def test_malformed_and_oversized_mails_do_not_block_the_next(table):
    mail = table.ana.last
    nested = b"".join(b"Content-Type: multipart/mixed; boundary=%d\r\n\r\n--%d\r\n" % (n, n) for n in range(500))
    for raw in (b"\xff\x00 no headers", b"Subject: " + mail.subject.encode() + b"\r\n" + nested):
        table.servers.deliver(raw)
    table.servers.stop_smtp()  # so that it is filed directly, which is quicker
    table.servers.deliver(written(table.ana.sender, "end", parent=mail, files=[("film.mp4", bytes(10_000_000))]))
    table.servers.start_smtp()
    before = table.ana.count
    await table.ana.reply("treat", to=mail)
    answers = "".join(mail.text for mail in table.ana.since(before))
    assert answers.count("Nothing was done") == 2 and "Ana removed 1 red" in answers
    assert list((await table.match()).decisions) == [0]


@pytest.mark.parametrize("mail_limits", [{"per_sender_per_hour": 6}])
async def test_a_flood_from_one_sender_is_cut_off_with_one_warning(table):
    before = table.ana.count
    for number in range(9):
        await table.ana.reply(f"note {number}")
    assert ["more mails than I take" in mail for mail in table.ana.since(before)] == [False] * 3 + [True]
    assert "Waiting for Ana" in await table.ben.reply("status")
    await table.wait(hours=1)
    assert "Played" in await table.ana.reply("treat")


async def test_outages_delay_mail_and_lose_none(table):
    table.servers.stop_imap()
    table.servers.stop_smtp()
    before, count = await table.entries(), table.ben.count
    await table.ana.reply("end")
    table.servers.start_imap()
    await table.round()
    assert await table.entries() > before
    for _ in range(20):
        await table.wait(minutes=30)
    assert "is down or broke off" in table.room.health_problem()
    table.servers.start_smtp()
    await table.wait(minutes=15)
    assert not table.room.health_problem()
    (mail,) = table.ben.since(count)
    assert "Ben, your turn" in mail and "Played" in table.ana.last


@pytest.mark.parametrize("server", ["imap", "smtp"])
async def test_time_in_which_mail_was_down_counts_against_no_deadline(table, server):
    await table.ana.reply("pace deadline=1d, expiry=move")
    await table.wait(hours=12)
    before = await table.entries()
    getattr(table.servers, f"stop_{server}")()
    await table.ben.reply("status")
    for _ in range(3):
        await table.wait(days=1)
    getattr(table.servers, f"start_{server}")()
    await table.wait(minutes=15)
    await table.wait(hours=11)
    assert await table.entries() == before
    await table.wait(hours=2)
    assert await table.entries() > before


@pytest.mark.parametrize("code, words", [(451, "4.2.2 Mailbox full"), (554, "5.7.1 Relay access denied")])
async def test_one_troubled_address_holds_up_no_other(table, code, words):
    table.servers.refuse(table.ben.address, code, words)
    await table.ana.reply("end")
    await table.wait(minutes=1)
    assert "Played" in table.ana.last
    table.servers.accept(table.ben.address)
    await table.wait(minutes=5)
    assert "Ben, your turn" in table.ben.last
