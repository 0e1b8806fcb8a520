"""Mails that release 0.1.0 sent, whose references hold their ids, still work for their owners alone."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from harness.releases import RELEASES
from tests.support.mail_players import MailPlayer

SECRET = "tp" + "a" * 16
MESSAGE_ID = "<7.0123456789abcdef@example.org>"


@pytest.fixture
def settings(settings):
    """The release's database, in which its last mail asked Cy to confirm an erasure."""
    [release] = [one for one in RELEASES if one.name == "0.1.0"]
    settings.database.write_bytes(gzip.decompress((release / "turnpost.db.gz").read_bytes()))
    with closing(sqlite3.connect(settings.database)) as old, old:
        old.execute("DELETE FROM mail_out")
        old.execute("INSERT INTO mail_secrets SELECT ?, id, 0 FROM mailboxes", (SECRET,))
        old.execute(
            """INSERT INTO mail_sent SELECT 7, id, 0, ?, '["erase my data"]', 1 FROM mailboxes""", (MESSAGE_ID,)
        )
    return settings


@pytest.mark.parametrize("subject, parent", [(f"[{SECRET}-7]", ""), (f"Re: [{SECRET}]", MESSAGE_ID)])
async def test_a_link_or_a_reply_answers_what_the_old_mail_asked(post, subject, parent):
    [(_, address, *_)] = await post.table("mailboxes")
    await post.ben.write("erase my data", subject, In_Reply_To=parent)
    assert await post.table("mailboxes")
    await MailPlayer(post, "Cy", address).write("erase my data", subject, In_Reply_To=parent)
    assert not await post.table("mailboxes")
