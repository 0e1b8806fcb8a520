"""Whole replies and notices, as other people's programs write them, over real servers."""

from pathlib import Path

import pytest

from harness.mail_client import written
from storage import mailboxes

WHOLE = Path(__file__).with_name("parsing") / "whole"
LEFT_OUT = {
    "unknown-footer": "Sent from my Fairphone 5",
    "unknown-sign-off": "Üdvözlettel,",
    "unknown-signature": "Head Gardener, Example Park",
    "signature-word-is-a-move": "Research",
    "gateway-banner": "EXTERNAL SENDER: take care with links and files in this message.",
}


def names(kind):
    return sorted(path.stem.removeprefix(f"{kind}-") for path in WHOLE.glob(f"{kind}-*.eml"))


def about(mail, name):
    """The stored mail, made to concern one that the bot really sent."""
    raw = (WHOLE / f"{name}.eml").read_text(encoding="utf-8").replace("tpaaaabbbbccccdddd", mail.secret)
    return raw.replace("<13.turn@example.org>", mail.message["Message-ID"]).replace("\n", "\r\n").encode()


async def red_in_madrid(table):
    return (await table.match()).position.state.cubes["red"].get("madrid", 0)


async def stopped(table):
    async with table.referee.database.reading() as session:
        return (await mailboxes.at_address(session, table.ana.address)).stopped


@pytest.mark.parametrize("name", [name for name in names("reply") if name != "mistyped-later-line"])
async def test_the_move_alone_is_played(table, name):
    before = await table.entries()
    answer = await table.ana.send(about(table.ana.last, f"reply-{name}"))
    assert (await red_in_madrid(table), await table.entries(), await stopped(table)) == (2, before + 1, False)
    assert f'"{LEFT_OUT[name]}"' in answer if name in LEFT_OUT else "left it out" not in answer


async def test_a_mistyped_later_line_is_the_one_blamed(table):
    answer = await table.ana.send(about(table.ana.last, "reply-mistyped-later-line"))
    assert 'move 2, "go toledo 18:30"' in answer and await red_in_madrid(table) == 3


@pytest.mark.parametrize("name", names("notice"))
async def test_a_notice_is_never_answered_and_a_bounce_is_shown_to_the_table(table, name):
    before, sent = await table.entries(), len(table.servers.received)
    table.servers.deliver(
        about(table.ana.last, f"notice-{name}"), sender="" if "person" not in name else "x@example.org"
    )
    await table.round()
    await table.wait(minutes=10)
    recipients = [recipient for recipient, _ in table.servers.received[sent:]]
    if name.startswith("complaint"):
        assert recipients == []
    else:
        assert recipients == [table.ben.address] and "Ana is not getting my mail" in table.ben.last
    assert await table.entries() == before


async def test_apple_mails_unsubscription_is_obeyed_and_not_answered(table):
    text, subject = "Apple Mail sent this email to unsubscribe from the message.", table.ana.last.links["stop"]
    assert not await table.ana.send(written(table.ana.sender, text, subject, Auto_Submitted="auto-replied"))
    assert await stopped(table)


async def test_a_character_keeps_the_name_that_was_typed(post):
    await post.start(game="legacy")
    for name in ("Dr Cheers", "Dr, Cheers", "Dr Thanks"):
        await post.ana.reply(f"name scientist {name}")
        assert (await post.match()).position.state.proposal.names["scientist"] == name


async def test_a_move_with_a_condition_below_it_is_not_played(table):
    assert '"Only if Ben agrees"' in await table.ana.reply("treat\n\nOnly if Ben agrees")
    assert await red_in_madrid(table) == 3


async def test_an_acceptance_that_is_taken_back_seats_nobody(post):
    await post.open()
    await post.ana.reply(f"invite {post.cy.address} as Cy")
    assert "Nothing was done" in await post.cy.reply("yes\n\nActually, no")
    assert (await post.match()).names == ["Ana", "Ben"]


async def test_thanks_from_a_phone_get_no_answer(table):
    assert not await table.ana.reply("Thanks!\n\nSent from my iPhone")


async def test_undo_that_and_my_hand(table):
    for words in ("undo that", "Undo my last move, please"):
        await table.ana.reply("treat")
        assert "Undone" in await table.ana.reply(words)
    answer = await table.ana.reply("my hand")
    assert "Hand (2 of 7)" in answer and "Soria" in answer and "Refused" not in answer
