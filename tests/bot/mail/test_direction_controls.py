"""Nobody's name or words can reverse the text around them."""

from bot.mail.outbound.draft import Draft
from bot.mail.outbound.mime import Envelope, build_mime
from harness.mail_client import Mail
from renderer.interface import Picture
from tests.support.mail_players import Post

CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def is_clean(text):
    return set(CONTROLS).isdisjoint(text)


async def test_an_inviters_name_and_talk_are_cleaned(channel, mail_servers):
    post, host = Post(mail_servers, channel.referee), channel.member("\u202eAna")
    await channel.slash(host, "game new")
    await channel.slash(host, "game invite", address=post.ben.address, name="\u202eBen")
    [announcement] = channel.said("has invited")
    await post.round()
    await post.ben.reply("yes as \u2067Benedict")
    await post.ben.reply("say \u202eolleh")
    assert is_clean(announcement["content"]) and "Ana invites you" in post.ben.since(0)[0]
    assert all(is_clean(mail.text + mail.html) for mail in post.ben.since(0))
    assert "\\u20" not in str(
        [await post.table(name) for name in ("announcements", "announcement_names", "seats", "mailboxes")]
    )


def test_no_part_of_a_mail_keeps_them_and_other_scripts_are_untouched():
    words = f"{CONTROLS}שלום می\u200cروم"
    draft = Draft("Turnpost", [["text", words]], [words], Picture(b"", words), [words])
    envelope = Envelope("bot@example.org", "ana@example.org", "tp" + "a" * 16, 1, "<1@example.org>", [], 0)
    mail = Mail(build_mime(draft, envelope))
    assert is_clean(mail.text + mail.html) and "שלום می\u200cروم" in mail
