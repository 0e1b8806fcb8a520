import tomllib

import pytest

from bot.mail.parsing.incoming import SenderKind, read_mail
from harness.sample_mails import CORPUS, instructions

EXPECTED = tomllib.loads((CORPUS / "expected.toml").read_text(encoding="utf-8"))


def test_the_table_lists_every_mail():
    assert set(EXPECTED) == {path.stem for path in CORPUS.glob("*.eml")}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_mail_gives_what_the_table_says(name):
    raw, expected = (CORPUS / f"{name}.eml").read_bytes(), EXPECTED[name]
    incoming = read_mail(raw)
    assert b"\r\n" in raw, "git has changed the line endings"
    assert read_mail(raw.replace(b"\r\n", b"\n")) == incoming
    assert incoming.sender_kind.name == expected.get("nature", "PERSON")
    assert incoming.message_id == f"<{name}@mail.example.org>"
    if incoming.sender_kind is SenderKind.BOUNCE:
        assert incoming.parents == ("<turn2@example.org>",)
    if b"k7m2q9x4" in raw:
        assert "k7m2q9x4" in incoming.everything
    if "problem" in expected:
        assert expected["problem"] in incoming.problem
        assert incoming.lines == ()
    elif incoming.sender_kind is SenderKind.PERSON:
        assert incoming.sender == f"{incoming.sender_name.lower()}@example.org"
        assert list(incoming.lines) == expected["lines"]
        assert [name for name, _ in incoming.files] == expected.get("files", [])
        assert instructions(raw) == expected.get("instructions", expected["lines"])
