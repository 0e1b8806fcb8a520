"""Erasing a person: their own rows, and their name in what other people wrote."""

import json
import re
import unicodedata
from collections.abc import Collection
from typing import Any

from storage import mailboxes, opt_outs, people
from storage.announcements import Chat, dump_action
from storage.database import Session, dump_json

ERASED = "an erased person"
SHORTEST_PART = 3
"""In letters, for one word of a longer name to count as that name."""


def _unaccented(text: str) -> str:
    """Replace each accented letter by its plain one, keeping every letter's place."""
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in text)


class NameRemover:
    """Finds one person's names in free text, whatever their accents, and leaves other people's alone.

    A whole name counts in any case. One word of a name counts only with the same capitals, as it may be a common word.
    """

    def __init__(self, names: Collection[str], others: Collection[str] = ()) -> None:
        whole = {_unaccented(name) for name in names if name.strip()}
        kept = {name for name in map(_unaccented, others) if name.lower() not in map(str.lower, whole)}
        parts = {part for name in whole if "@" not in name for part in re.findall(r"[^\W\d_]+", name) if part.istitle()}
        parts -= {part for name in kept for part in re.findall(r"[^\W\d_]+", name)}
        patterns = {name: f"(?i:{re.escape(name)})" for name in whole | kept}
        patterns |= {part: re.escape(part) for part in parts - whole if len(part) >= SHORTEST_PART}
        longest_first = "|".join(patterns[name] for name in sorted(patterns, key=len, reverse=True)) or "(?!)"
        # Scripts without spaces between words have no boundary to look for.
        self._pattern = re.compile(rf"(?<![0-9A-Za-z\u00c0-\u07ff])(?:{longest_first})(?![0-9A-Za-z\u00c0-\u07ff])")
        self._kept = {name.lower() for name in kept}

    def __call__(self, text: str) -> str:
        composed = result = unicodedata.normalize("NFC", text)
        for found in reversed(list(self._pattern.finditer(_unaccented(composed)))):
            if found[0].lower() not in self._kept:
                result = result[: found.start()] + ERASED + result[found.end() :]
        return text if result == composed else result

    def in_document(self, value: Any) -> Any:
        """Return a JSON document with the names gone from its sentences. A single word may be a keyword, and stays."""
        if isinstance(value, dict):
            return {key: self.in_document(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.in_document(item) for item in value]
        return self(value) if isinstance(value, str) and " " in value else value


async def games_naming(session: Session, person: int) -> list[int]:
    """Return every game in which a person has had a seat, been announced or been invited."""
    rows = await session.rows(
        "SELECT game FROM seats WHERE person = ?1"
        " UNION SELECT game FROM announcement_names JOIN announcements ON id = announcement"
        " WHERE person = ?1 AND game IS NOT NULL",
        person,
    )
    found = {game for (game,) in rows}
    for mailbox in await mailboxes.of_person(session, person):
        found |= {invitation.game for invitation in await mailboxes.invitations(session, mailbox.id) if invitation.game}
    return sorted(found)


async def names_of(session: Session, person: int) -> set[str]:
    """Return all that others could have called a person: names, addresses, and the numbers that mention them."""
    rows = await session.rows(
        "SELECT name FROM seats WHERE person = ?1 UNION SELECT name FROM announcement_names WHERE person = ?1", person
    )
    names = {name for (name,) in rows if not re.fullmatch(r"Player \d+", name)}
    for mailbox in await mailboxes.of_person(session, person):
        names |= {mailbox.name, mailbox.address}
        names |= {invitation.name for invitation in await mailboxes.invitations(session, mailbox.id)}
    for account in await people.accounts(session, person):
        if not account.startswith(mailboxes.MAIL):
            names |= {f"<@{mark}{account.partition(':')[2]}>" for mark in ("", "!")}
    return names


async def remover_for(session: Session, game: int, person: int, names: Collection[str]) -> NameRemover:
    others = await session.rows("SELECT name FROM seats WHERE game = ? AND person != ?", game, person)
    return NameRemover(names, [name for (name,) in others])


async def erase(session: Session, person: int, names: Collection[str], games: Collection[int]) -> None:
    """Erase a person, and take these names of theirs out of these games' texts.

    Their seats in past games go to placeholders. The caller has already emptied those in live ones.
    """
    await opt_outs.record_erasure(session, person)
    theirs = "SELECT announcement FROM announcement_names WHERE person = ?"
    await session.run(
        f"UPDATE announcements SET reason = '' WHERE action = ? AND id IN ({theirs})", dump_action(Chat()), person
    )
    for game in games:
        await _remove_from_game(session, game, await remover_for(session, game, person, names))
    without_names = NameRemover(names)
    for item, reason in await session.rows(
        f"SELECT id, reason FROM announcements WHERE +game IS NULL AND id IN ({theirs})", person
    ):
        await session.run("UPDATE announcements SET reason = ? WHERE id = ?", without_names(reason), item)
    for mailbox in await mailboxes.of_person(session, person):
        await mailboxes.remove(session, mailbox)
    await session.run(
        "UPDATE seats SET person = NULL, name = 'Player ' || (number + 1), offered = 1, caretaker = 1 WHERE person = ?",
        person,
    )
    await session.run("UPDATE games SET host = NULL WHERE host = ?", person)
    await session.run("UPDATE announcement_names SET person = NULL, name = ? WHERE person = ?", ERASED, person)
    for account in await people.accounts(session, person):
        await session.run(
            "DELETE FROM mod_requests WHERE account = ? OR instr(request, ?)", account, dump_json(account)
        )
        await session.run("DELETE FROM outbox WHERE destination = 'private:' || ?", account)
    await session.run("DELETE FROM accounts WHERE person = ?", person)
    await session.run("DELETE FROM people WHERE id = ?", person)


async def _remove_from_game(session: Session, game: int, remove: NameRemover) -> None:
    for table, column in (("seat_data", "text"), ("announcements", "reason"), ("orders", "summary")):
        rows = await session.rows(f"SELECT rowid, {column} FROM {table} WHERE game = ?", game)
        changed = [(new, row) for row, text in rows if (new := remove(text)) != text]
        await session.run_each(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", changed)
    for (title,) in await session.rows("SELECT name FROM games WHERE id = ?", game):
        await session.run("UPDATE games SET name = ? WHERE id = ?", remove(title), game)
    # Whoever was invited and never accepted is named without a person.
    unknown = "announcement IN (SELECT id FROM announcements WHERE game = ?) AND +person IS NULL"
    for (name,) in await session.rows(f"SELECT DISTINCT name FROM announcement_names WHERE {unknown}", game):
        if remove(name) == ERASED:
            await session.run(
                f"UPDATE announcement_names SET name = ? WHERE {unknown} AND name = ?", ERASED, game, name
            )
    for table, column in (("mail_out", "content"), ("sandboxes", "moves")):
        for row, content in await session.rows(f"SELECT rowid, {column} FROM {table} WHERE game = ?", game):
            without_names = dump_json(remove.in_document(json.loads(content)))
            await session.run(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", without_names, row)
