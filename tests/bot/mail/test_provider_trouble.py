"""The bot's own provider refuses its mail or its login. No player is blamed, and nothing is lost."""

from dataclasses import replace

import pytest

from bot.mail import imap
from bot.mail.errors import LoginRefused
from bot.ops import health
from bot.ops.maintenance import Maintenance
from storage import mail_out
from storage.integrity import mail_refusal

BLOCKED = "550 Request failed; Mailbox unavailable"


async def health_of(post):
    await Maintenance(post.referee, [post.room.health_problem]).beat()
    return " ".join(health.problems_at(post.referee.settings.database, post.referee.now()))


async def held_up(post):
    async with post.referee.database.reading() as session:
        return await mail_out.games_held_up(session)


@pytest.mark.parametrize("answer", [BLOCKED, "451 4.3.0 Later"])
async def test_refused_mail_is_kept_and_reported_and_stops_the_clocks(table, caplog, answer):
    await table.ana.reply("pace deadline=1d, expiry=move")
    table.servers.stop_smtp()  # so that her reply is filed
    await table.ana.reply("end")
    table.servers.start_smtp()
    table.servers.answers["DATA"] = answer
    entries, code = await table.entries(), answer[:3]
    await table.wait(minutes=1)
    for _ in range(14):
        await table.wait(hours=6)
    table.serve(table.referee)
    await table.round()
    assert f"({code}" in caplog.text and f"({code}" in await health_of(table)
    assert f"({code}" in mail_refusal(table.referee.settings.database)
    assert table.referee.mail_is_down() and await table.entries() == entries
    assert not await table.table("mailboxes WHERE bouncing")

    table.servers.answers.clear()
    await table.wait(minutes=15)
    assert "Ben, your turn" in table.ben.last and table.ben.last.picture and "Played" in table.ana.last
    assert not await health_of(table) and not mail_refusal(table.referee.settings.database)
    assert not table.referee.mail_is_down()


async def test_a_provider_that_refuses_everything_is_tried_seldom(table):
    table.servers.stop_smtp()
    for person in (table.ana, table.ben):
        for _ in range(3):
            await person.reply("help", to=person.since(0)[0])
    table.servers.start_smtp()
    table.servers.answers["DATA"] = BLOCKED
    for _ in range(20):
        await table.wait(minutes=15)
    logins = table.servers.logins
    for _ in range(15):
        await table.wait(minutes=2)
    assert 0 < table.servers.logins - logins <= 8  # a mail and its shorter form, every 7.5 minutes


async def test_a_mail_that_is_always_refused_holds_up_no_other_and_goes_shortened(table):
    table.servers.spam = b"Cheap watches"
    await table.ana.reply("end\nsay Cheap watches")
    assert "(554 5.7.1)" in await health_of(table)
    await table.cy.write("hello")
    assert table.cy.count == 1 and not table.referee.mail_is_down() and await held_up(table) == {table.game}
    for _ in range(4):
        await table.wait(minutes=8)
    assert "Ben, your turn" in table.ben.last and "I have left the rest of it out" in table.ben.last
    assert not await health_of(table) and not await held_up(table)
    assert "Played" in await table.ben.reply("end")


async def test_an_address_that_alone_is_refused_for_days_is_reported_to_its_table(table):
    table.servers.refuse(table.ben.address, 554, "5.7.1 Relay access denied")
    await table.ana.reply("end")
    for _ in range(14):
        await table.wait(hours=12)
        await table.ana.reply("help")
    assert any("Ben is not getting my mail" in mail for mail in table.ana.since(0))


async def test_a_refused_login_is_tried_less_and_less_often(post, monkeypatch):
    right, real, tries = post.referee.settings.mail, imap.fetch, []

    async def fetch(_, *details):
        tries.append(post.referee.now())
        if len(tries) > 1 and settings is not right:  # Dovecot delays each refusal by seconds
            raise LoginRefused(post.room.health_problem())
        return await real(settings, *details)

    monkeypatch.setattr(imap, "fetch", fetch)
    settings, start = replace(right, password="hunter2"), post.referee.now()
    for _ in range(190):
        await post.round()
        post.referee.clock.advance(minutes=1)
    assert [(at - start) // 60 for at in tries] == [0, 1, 3, 7, 15, 31, 63, 123, 183]
    assert "refused the login" in await health_of(post) and post.referee.mail_is_down()
    settings = right
    await post.wait(hours=1)
    assert await post.ana.write("hello") and not post.room.health_problem()
