"""The day's quota of mail, and each person's share of it."""

import pytest

from bot.mail.outbound.quota import LIMITS, Quota
from harness.mail_client import written
from storage.mail_out import MOST_WAITING_ANSWERS, MailKind
from tests.support.mail_players import MailPlayer

PER_DAY = 100


@pytest.fixture
def mail_limits():
    return {"per_day": PER_DAY, "per_sender_per_hour": 100_000}


async def spend_share(person, words="help"):
    thread = person.last
    while await person.reply(words, to=thread):
        pass


async def test_one_sender_cannot_spend_another_tables_mail(table):
    await table.cy.write("hello")
    await table.cy.reply("yes")
    await spend_share(table.cy)
    assert 20 < table.cy.count <= PER_DAY / 4 and "You have had your share" in table.cy.last
    for _ in range(MOST_WAITING_ANSWERS + 2):
        table.servers.deliver(written(table.cy.sender, "help", f"[{table.cy.last.secret}]"))
    await table.round()
    assert len(await table.table("mail_out")) == MOST_WAITING_ANSWERS
    assert "Played" in await table.ana.reply("end") and "Ben, your turn" in table.ben.last
    count = table.cy.count
    await table.wait(days=1)
    assert table.cy.count > count


async def test_talk_counts_against_the_talker_and_not_the_listener(table):
    for number in range(20):
        await table.ben.reply(f"say {number}")
        await table.wait(minutes=6)
    assert "Ben says: 19" not in table.ana.last and len(table.servers.received) < PER_DAY / 3
    assert "Ben says: 19" in await table.ana.reply("status")


async def test_a_player_who_has_spent_their_share_cannot_withhold_a_turn_notice(table):
    await spend_share(table.ana)
    async with table.referee.database.transaction() as session:  # the rest of it, which only turn notices can spend
        await session.run("UPDATE mail_sent SET payer = (SELECT payer FROM mail_out WHERE kind = 'answer')")
    count = table.ben.count
    await table.ana.reply("end")
    assert table.ben.count == count
    await table.wait(hours=1)
    assert "Ben, your turn" in table.ben.last


async def test_strangers_have_one_share_between_them(table):
    strangers = [MailPlayer(table, f"Eve{number}") for number in range(20)]
    for stranger in strangers:
        await stranger.write("hello")
    assert 10 < sum(stranger.count for stranger in strangers) <= PER_DAY / 7
    assert "had no secret" in await table.ben.write("hello")


@pytest.mark.parametrize("people, most", [(1, 100), (2, 160), (12, 325)])
def test_heavy_users_leave_room_for_a_light_one(people, most):
    spent_by = dict.fromkeys(map(str, range(people)), 0)
    for _ in range(400):
        for payer in spent_by:
            spent_by[payer] += Quota(400, sum(spent_by.values()), spent_by).allows(MailKind.TURN, payer)
    quota = Quota(400, sum(spent_by.values()), spent_by)
    assert most - 5 <= quota.spent <= most and quota.allows(MailKind.ANSWER, "somebody else")


@pytest.mark.parametrize("why", MailKind)
def test_the_end_of_the_quota_is_kept_for_what_matters_most(why):
    limit = round(400 * LIMITS[why])
    assert [Quota(400, spent, {}).allows(why, "ana") for spent in (limit - 1, limit)] == [True, False]


@pytest.mark.parametrize("mail_limits", [{"per_day": 12}])
async def test_the_quota_is_kept_and_its_last_mails_go_to_turns(table):
    sent = table.servers.received
    await spend_share(table.ben)
    assert len(sent) == 11
    await table.ana.reply("end")
    assert "Ben, your turn" in table.ben.last and not table.room.health_problem()
    await table.ben.reply("end")
    assert len(sent) == 12 and "mail_per_day" in table.room.health_problem() and table.referee.mail_is_down()
    await table.wait(days=1)
    assert "Ana, your turn" in table.ana.last and not table.room.health_problem()
