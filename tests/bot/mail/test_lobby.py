"""Opening tables, invitations and confirming addresses."""

import json

import pytest

from harness.records import own_1858
from storage.games import Status
from tests.support.mail_players import MailPlayer
from tests.support.rail import cut_at


async def test_a_request_waits_until_its_address_says_yes(post):
    asked = await post.ana.write("Hello!\nnew pandemic\ninvite ben@example.org as Ben\nThanks")
    assert "new pandemic" in asked
    assert not await post.table("games") and not post.ben.count
    assert "Your table is open" in await post.ana.reply("Yes please")
    assert "Ana invites you to a game of Pandemic, as Ben" in post.ben.last


async def test_the_subject_alone_can_ask_for_a_table(post):
    await post.ana.write("", subject="New 1858")
    assert (await post.ana.tap("yes")).subject.startswith("1858")


async def test_a_sender_who_is_not_allowed_gets_nothing_but_can_be_invited(post):
    eve = MailPlayer(post, "Eve", "eve@example.net")
    assert not await eve.write("new iberia")
    assert not await post.table("mailboxes")
    await post.open(guests=[eve])
    assert "You have joined as Eve" in eve.last
    assert "has not allowed your address" in await eve.reply("new 1858")


async def test_a_forged_from_line_cannot_make_us_pester_anybody(post):
    for _ in range(6):
        await post.ana.write("new iberia")
        await post.ana.write("new iberia")
        await post.wait(days=1)
    assert post.ana.count == 3


async def test_nobody_gets_game_mail_or_a_second_invitation_before_saying_yes(post):
    await post.open(guests=[post.ben])
    await post.ana.reply(f"invite {post.cy.address} as Cy")
    assert "invited to this game already" in await post.ana.reply("invite Cy <CY@example.org>")
    await post.ana.reply("say hello\nstart")
    await post.wait(days=2)
    await post.ana.reply("new 1858")
    assert "I sent nothing" in await post.ana.reply(f"invite {post.cy.address} as Cy")
    await post.ben.reply("new 1858")
    assert "I sent nothing" in await post.ben.reply(f"invite {post.cy.address} as Cy")
    (invitation,) = post.cy.since(0)
    assert "Refused" in await post.cy.reply("yes", to=invitation)
    assert (await post.match()).names == ["Ana", "Ben"]


async def test_a_refusal_is_passed_on_and_no_address_is(post):
    await post.open(guests=[post.ben])
    await post.ana.reply(f"invite {post.cy.address} as Cy")
    await post.cy.reply("No thanks")
    assert "Cy has declined" in post.ana.last
    assert "must not be their address" in await post.ana.reply("invite di@example.org")
    await post.ana.reply("start")
    await post.ben.reply("log\nexport my data")
    for mail in post.ben.since(0):
        assert b"ana@" not in mail.raw and b"cy@" not in mail.raw


async def test_the_lobby_is_run_by_mail(post):
    await post.open("pandemic")
    assert "Refused" in await post.ben.reply("start")
    await post.ana.reply("options difficulty=standard\ncomputer\njoin as Ana Two\npace remind=12h")
    await post.ben.reply("leave")
    assert "The game has started" in await post.ana.reply("start")
    match = await post.match()
    assert (match.row.options["difficulty"], len(match.names), match.pace.remind) == ("standard", 3, 12 * 3600)
    assert "Ben" not in match.names


async def test_an_idle_lobby_closes_and_says_so(post):
    await post.open()
    await post.wait(days=4)
    assert (await post.match()).status == Status.EXPIRED
    assert (await post.match()).waiting_for in post.ben.last


async def test_a_game_is_imported_from_an_attachment(post):
    stored = cut_at(own_1858("two-auction"), lambda state: state.phase > 2)
    first, second = (player["name"] for player in stored["players"])
    await post.ana.write("hello")
    assert "Attach the file" in await post.ana.reply("import")
    lobby = await post.ana.reply(f"import as {first}", files=[("game.json", json.dumps(stored).encode())])
    await post.ana.reply(f"invite {post.ben.address} as {second}")
    await post.ben.reply("yes")
    await post.ben.reply("leave")
    assert f"by its name: {first} or {second}" in await post.ben.reply("join")
    assert f"You will play {second}." in await post.ben.reply(f"join as {second}")
    await post.ana.reply("start")
    assert (await post.referee.match(lobby.game)).position.phase == 3


@pytest.mark.parametrize("line, saying", [("new chess", "Say which game"), ("treat", "no game is being played")])
async def test_a_mistake_outside_a_game_says_what_would_work(post, line, saying):
    await post.ana.write("hello")
    assert saying in await post.ana.reply(line)


@pytest.mark.parametrize("replies", [["Yes, I'm in!"], ["Yes\nLooking forward to it!"], ["Yes, but when?", "yes"]])
async def test_an_invitation_is_accepted_as_people_do(post, replies):
    await post.ana.write("hello")
    asked = await post.ana.write("new iberia\ninvite ben@example.org as Ben\ninvte cy@example.org")
    assert 'left it out: "invte cy@example.org"' in asked
    for person in (post.ana, post.ben):
        for text in replies:
            answer = await person.reply(text)
    assert "In the lobby: Ana and Ben" in answer


async def test_somebody_who_declined_or_left_can_still_come(post):
    await post.open()
    await post.ana.reply(f"invite {post.cy.address} as Cy")
    invitation = post.cy.last
    await post.cy.reply("no")
    await post.cy.reply("yes", to=invitation)
    await post.ben.reply("leave")
    await post.ben.reply("join")
    assert (await post.match()).names == ["Ana", "Cy", "Ben"]


async def test_lines_after_new_are_for_the_new_game(table):
    await table.ben.reply("seat offer")
    lobby = await table.ana.reply(f"new pandemic\ninvite {table.cy.address} as Cy")
    assert (await table.cy.reply("yes")).game == lobby.game != table.game


async def test_a_newcomer_gets_the_seat_that_was_meant(post):
    di = MailPlayer(post, "Di")
    await post.start(guests=[post.ben, post.cy])
    for leaver in (post.ben, post.cy):
        await leaver.reply("seat offer")
    assert "Several seats are open" in await post.ana.reply(f"invite {di.address} as Di")
    await post.ana.reply(f"invite {di.address} as Cy")
    await di.reply("yes as Di")
    await post.ana.reply("join")
    assert (await post.match()).names == ["Ana", "Ana 2", "Di"]


async def test_a_campaign_goes_on_under_its_own_host(post):
    await post.start(game="legacy")
    await post.ana.reply("mod end")
    await post.ana.reply("confirm")
    assert "Ana hosts this table" in await post.ben.reply("next")
    assert "Ben is ready for the next game" in post.ana.last
    await post.ana.reply("next")
    assert post.ben.last.game != post.game and "Ana and Ben" in post.ben.last
    await post.ana.reply("start")
    assert "January" in await post.ben.reply("campaign")


async def test_a_game_is_named_changed_and_listed_by_mail(post):
    await post.open(guests=[post.ben])
    opened = await post.ana.reply('new iberia called "Tough as nails" as Anna')
    assert opened.subject.startswith("Pandemic Iberia, game 2: Tough as nails [")
    assert (await post.referee.match(2)).names == ["Anna"]
    assert "now for Pandemic: 2 to 4 players" in await post.ana.reply("switch to pandemic")
    assert "up to 60 characters" in await post.ana.reply(f"rename {'long ' * 13}")
    renamed = await post.ana.reply("rename =?utf-8?q?a=0Ab?= tpaaaaaaaaaaaaaaaa")
    assert "Pandemic, game 2: = ?utf-8?q?a=0Ab?= … [" in renamed.subject
    listed = await post.ben.reply("games\ngames join 2")
    assert "Game 1: Pandemic Iberia" in listed and "Game 2" not in listed and "that you can see" in listed
    assert "1 to 2 weeks" in await post.ben.reply("learn")
