"""A table that plays by mail, while Discord or mail is down."""

from bot.referee.tables.votes import open_vote


async def test_it_is_reminded_and_keeps_its_deadline_while_discord_is_down(table):
    await table.ana.reply("pace deadline=2d, expiry=move")
    table._sweeper.cut_off = lambda: "Discord is out of reach."
    entries = await table.entries()
    await table.wait(days=1)
    assert "This is a reminder" in table.ana.last
    await table.wait(days=1)
    assert await table.entries() > entries


async def test_its_vote_and_its_reminders_wait_while_mail_is_down(table):
    await table.ben.reply("vote pause")
    table.servers.stop_imap()
    await table.round()
    for _ in range(4):
        await table.wait(days=2)
    match = await table.match()
    assert open_vote(match, table.referee.now()) and not match.row.waits[0].reminders


async def test_an_amendment_is_mailed_and_passes_only_after_a_reminder(post):
    await post.start(game="legacy")
    await post.wait(hours=5)
    count = post.ben.count
    await post.ana.reply("character medic\nagree")
    [ping] = post.ben.since(count)
    assert "Medic" in ping
    entries = await post.entries()
    await post.wait(hours=13)
    assert "This is a reminder" in post.ben.last and await post.entries() == entries
    await post.wait(hours=6)
    assert await post.entries() > entries


async def test_its_vote_waits_while_the_provider_refuses_this_games_mail_alone(table):
    await table.ben.reply("vote pause")
    referee, match = table.referee, await table.match()
    async with referee.transaction() as writer:
        await writer.mail_queue.remind(match, 0)
        await writer.session.run("UPDATE mail_out SET refusal = '550', isolated = 1, due_at = due_at + 9 * 86400")
    await table.wait(days=4)
    assert not referee.mail_is_down() and open_vote(await table.match(), referee.now())
