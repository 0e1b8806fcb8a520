"""A mail speaks only for its sender: copied replies, other addresses, and codes that cannot be guessed."""

import hashlib
import json
from email import message_from_bytes

import pytest

from bot.mail.inbound.senders import MOST_CONFIRMED, MOST_NOTICES, MOST_UNANSWERED
from harness.mail_client import written
from harness.mail_servers import BOT
from tests.support.mail_players import MailPlayer


@pytest.fixture
def work(post):
    return MailPlayer(post, "Ana", "ana@work.example")


@pytest.fixture
def eve(post):
    return MailPlayer(post, "Eve", "eve@example.net")


def code_of(mail):
    return int(mail.text.strip().rpartition("-")[2])


async def confirm(table, other):
    await other.reply("status", to=table.ana.last)
    return await table.ana.reply("yes")


@pytest.mark.parametrize(
    "words, copy_arrives",
    [("go toledo\nend", True), ("go toledo\nend", False), ("say I give up", False), ("stop", False)],
)
async def test_a_reply_to_all_does_nothing_in_the_first_writers_name(table, words, copy_arrives):
    turn, entries, count = table.ana.last, await table.entries(), table.ana.count
    copy = written(table.ana.sender, "say Ben, what would you do?", parent=turn, Cc=table.ben.address)
    if copy_arrives:
        await table.ana.send(copy)
    head = message_from_bytes(copy)
    thread = {"In_Reply_To": head["Message-ID"], "References": f"{head['References']} {head['Message-ID']}"}
    await table.ben.write(words, head["Subject"], Cc=table.ana.address, **thread)
    await table.wait(minutes=6)

    assert await table.entries() == entries and "I give up" not in str(await table.table("announcements"))
    (told,) = [mail for mail in table.ana.since(count) if "I have replaced the secret" in mail]
    assert told.secret != turn.secret
    assert not any(table.ben.address in mail for mail in table.ana.since(count))
    await table.ben.reply("treat", to=turn, From=table.ana.sender)
    assert await table.entries() == entries
    assert "Played" in await table.ana.reply("treat", to=told)


@pytest.mark.parametrize(
    "headers, words, answer",
    [
        ({"Cc": "eve@example.net"}, "treat", "Played"),
        ({"Cc": "eve@example.net"}, "Thanks!", "Ana, your turn"),
        ({"To": f"{BOT}, Eve <eve@example.net>"}, "go atlantis", "Refused"),
    ],
)
async def test_copying_somebody_in_replaces_the_secret_in_one_mail(table, headers, words, answer):
    turn, count = table.ana.last, table.ana.count
    await table.ana.reply(words, **headers)
    (mail,) = table.ana.since(count)
    assert answer in mail and "I have replaced the secret" in mail and mail.secret != turn.secret


async def test_copying_only_oneself_and_the_bot_keeps_the_secret(table, work):
    turn = await confirm(table, work)
    mail = await table.ana.reply("treat", To="bot+games@example.org", Cc=f"{table.ana.address}, {work.address}")
    assert "Played" in mail and mail.secret == turn.secret


async def test_a_secret_pasted_below_ones_own_is_replaced(table):
    hers = table.ana.last.secret
    raw = written(table.ben.sender, "status", parent=table.ben.last) + f"> {hers}\r\n".encode()
    assert "Waiting for Ana" in await table.ben.send(raw)
    assert "I have replaced the secret" in table.ana.last and table.ana.last.secret != hers


async def test_a_machine_that_copies_somebody_on_every_reply_is_left_alone(table):
    count = table.ana.count
    for _ in range(MOST_NOTICES + 2):
        await table.ana.reply("Thank you", Cc="desk@example.net")
    assert table.ana.count == count + MOST_NOTICES


@pytest.mark.parametrize("answered_from", ["home", "work"])
async def test_another_address_works_once_its_owner_says_yes(table, work, answered_from):
    turn, entries = table.ana.last, await table.entries()
    await work.reply("treat", to=turn)
    question = table.ana.last
    assert f"came from {work.address}, so I did nothing. Was it you?" in question
    await (table.ana if answered_from == "home" else work).reply("Yes, it was me", to=question)
    assert await table.entries() == entries and "Ana, your turn" in table.ana.last
    await work.reply("treat", to=turn)
    assert "Played" in table.ana.last and not work.count


async def test_an_invitation_that_is_forwarded_to_its_reader_can_be_accepted(post):
    home = MailPlayer(post, "Ben", "ben@home.example")
    await post.open(guests=[])
    await post.ana.reply(f"invite {post.ben.address} as Ben")
    for expected in ("Was it you?", "You are invited to a game", "You have joined as Ben"):
        await home.reply("yes", to=post.ben.last)
        assert expected in post.ben.last


async def test_a_no_replaces_the_secret(table, eve):
    turn, entries = table.ana.last, await table.entries()
    await eve.reply("end", to=turn)
    fresh = await table.ana.reply("no")
    assert "I have replaced the secret" in fresh and fresh.game == table.game
    await eve.reply("end", to=turn, From=table.ana.sender)
    assert await table.entries() == entries and not await table.table("mail_senders")
    assert "Played" in await table.ana.reply("treat", to=fresh)


async def test_an_address_cannot_confirm_itself_with_the_secret_alone(table, eve):
    invitation, entries = table.ben.since(0)[0], await table.entries()
    await eve.reply("help", to=invitation)
    question, number = table.ben.last, (await table.table("mail_sent ORDER BY id DESC"))[0][0]
    assert question.secret == invitation.secret
    for guess in (number, code_of(invitation), code_of(invitation) + 1):
        unique = hashlib.sha256(f"{invitation.secret} {guess}".encode()).hexdigest()[:16]
        await eve.write("yes", f"[{invitation.secret}-{guess}]", In_Reply_To=f"<{number}.{unique}@example.org>")
    assert not await table.table("mail_senders WHERE confirmed") and await table.entries() == entries
    assert table.ben.last.raw == question.raw


async def test_an_address_in_question_can_only_answer_the_question(table, work):
    await work.reply("status", to=table.ana.last)
    await work.reply("export my data", to=table.ana.last)
    assert "First say whether that address is yours" in table.ana.last and not table.ana.last.files


async def test_a_warning_cannot_be_confirmed_by_guessing_its_number(table):
    secret = table.ana.last.secret
    await table.ben.write("erase my data", f"[{secret}]", From=table.ana.sender)
    assert "cannot be undone" in table.ana.last
    for guess in ((await table.table("mail_sent ORDER BY id DESC"))[0][0], code_of(table.ben.last) + 1):
        await table.ben.write("erase my data", f"[{secret}-{guess}]", From=table.ana.sender)
    assert (await table.match()).names[0] == "Ana"
    await table.ana.tap("erase my data")
    assert (await table.match()).names[0] != "Ana"


async def test_another_players_address_is_never_remembered(table):
    entries = await table.entries()
    await table.ben.reply("treat", to=table.ana.last)
    assert "Was it you?" in table.ana.last
    assert "is another player's" in await table.ana.reply("yes")
    await table.ana.reply("turns")
    await table.ben.reply("treat", to=table.ana.last)
    assert await table.entries() == entries and not await table.table("mail_senders")


async def test_an_address_that_becomes_a_players_stops_acting_for_anybody_else(table):
    turn, entries = await confirm(table, table.cy), await table.entries()
    await table.ben.reply(f"new pandemic\ninvite {table.cy.address} as Cy")
    assert "You have joined" in await table.cy.reply("yes")
    await table.cy.reply("treat", to=turn)
    assert await table.entries() == entries


async def test_a_player_cannot_report_anothers_mail_as_bounced(table):
    await table.ben.reply("Undeliverable", to=table.ana.last, X_Failed_Recipients=table.ana.address)
    assert not await table.table("mailboxes WHERE bouncing")


async def test_questions_are_few_and_end_in_a_new_secret(table):
    turn, count = table.ana.last, table.ana.count
    for number in range(MOST_UNANSWERED + 2):
        for _ in range(2):
            await MailPlayer(table, "Eve", f"eve{number}@example.net").reply("end", to=turn)
    *questions, notice = table.ana.since(count)
    assert len(questions) == MOST_UNANSWERED and notice.game == table.game and notice.secret != turn.secret


async def test_other_addresses_are_limited_and_a_new_secret_forgets_them(table):
    for number in range(MOST_CONFIRMED + 1):
        answer = await confirm(table, MailPlayer(table, "Ana", f"ana{number}@work.example"))
    assert f"up to {MOST_CONFIRMED} other addresses" in answer
    assert "forgotten your other addresses" in await table.ana.reply("new secret")
    assert not await table.table("mail_senders")


async def test_other_addresses_are_exported_and_erased(table, work):
    await confirm(table, work)
    (exported,) = (await table.ana.reply("export my data")).files.values()
    assert work.address in json.loads(exported)["other_addresses"]
    await table.ana.reply("erase my data")
    await table.ana.reply("erase my data")
    assert not await table.table("mail_senders")


async def test_erasure_takes_an_address_out_of_questions_to_others(table):
    await table.cy.reply("status", to=table.ana.last)
    await table.cy.write("hello")
    await table.cy.reply("erase my data")
    await table.cy.reply("erase my data")
    assert not await table.table("mail_senders")


FAILS = {"Authentication_Results": "mx.example.org; spf=softfail; dmarc=fail (p=NONE) header.from=example.org"}


async def test_a_forged_mail_with_a_leaked_secret_does_nothing_and_cannot_vouch_for_itself(table, eve):
    turn, entries = table.ana.last, await table.entries()
    for words in ("treat", "yes", "treat"):
        await eve.reply(words, to=turn, From=table.ana.sender, **FAILS)
    assert await table.entries() == entries and "may be forged" in table.ana.last
    told = await table.ana.reply("no")
    assert "I have replaced the secret" in told and told.secret != turn.secret


async def test_a_player_whose_own_mail_fails_the_check_is_asked_once(table):
    assert "may be forged" in await table.ana.reply("treat", **FAILS)
    await table.ana.reply("yes", **FAILS)
    assert "Played" in await table.ana.reply("treat", **FAILS)


async def test_mail_that_passes_the_check_is_not_asked_about(table):
    results = "mx.example.org; arc=pass (i=1 dmarc=fail); dmarc=pass header.from=example.org"
    assert "Played" in await table.ana.reply("treat", Authentication_Results=results)
