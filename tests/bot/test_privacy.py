"""docs/privacy.md against what is really stored."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.mail_players import Post

PAGE = Path(__file__).parents[2] / "docs/privacy.md"


@pytest.fixture
def post(referee, mail_servers):
    referee.settings = replace(referee.settings, mail=mail_servers.settings)
    return Post(mail_servers, referee)


async def tables(referee):
    async with referee.database.reading() as session:
        rows = await session.rows("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    return {name for (name,) in rows}


async def holding(word, post):
    return {name for name in await tables(post.referee) if word in str(await post.table(name))}


async def erase(person):
    await person.reply("erase my data")
    await person.reply("erase my data")


async def test_the_page_names_every_table(referee):
    last_cells = re.findall(r"(?m)\| ((?:`\w+`(?:, )?)+) \|$", PAGE.read_text(encoding="utf-8"))
    assert set(re.findall(r"\w+", " ".join(last_cells))) == await tables(referee)


async def test_erasing_leaves_no_name_address_note_or_talk(post):
    await post.start()
    await post.ben.reply("note my-own-words\nsay my-own-words\nme zone=Lisbon")
    await post.wait(minutes=10)
    words = ("Ben", "ben@example.org", "my-own-words", "Lisbon")
    assert [await holding(word, post) for word in words] == [
        {"mailboxes", "invitations", "seats", "announcement_names"},
        {"mailboxes"},
        {"seat_data", "announcements"},
        {"people"},
    ]
    await erase(post.ben)
    assert [await holding(word, post) for word in words] == [set()] * len(words)


async def test_somebody_who_was_only_invited_can_see_and_erase_their_address(post):
    await post.ana.write("new iberia\ninvite ben@example.org as Benedict")
    await post.ana.reply("yes")
    [exported] = (await post.ben.reply("export my data")).files.values()
    assert json.loads(exported)["email"] == ["ben@example.org"]
    await erase(post.ben)
    assert await holding("ben@example.org", post) == set()
