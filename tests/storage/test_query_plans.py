"""No statement reads a whole table, so nothing takes longer as more games are stored."""

import ast
import re
import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest

import storage
from storage.mail_out import READER_AS_PAYER
from storage.schema import MIGRATIONS

SENDERS = {"rows": 0, "row": 0, "run": 0, "insert": 0, "run_each": 0, "one": 1, "every": 1}
"""The methods of a session, and which of their arguments is the SQL."""
ABOUT_THE_FILE = ("database", "restore", "lost_time")
"""Modules that work on the database as a whole: on opening it, restoring it, or in an outage."""
MADE_AS_THEY_RUN = {
    "mailboxes.change": [{"changes": "name = ?"}],
    "mail_out._sent": [{"condition": "message_id = ?"}, {"condition": "mailbox = ? AND game = ? AND code = ?"}],
    "mail_out._first_due": [{"payer": "payer"}, {"payer": READER_AS_PAYER.format("mailbox")}],
    "announcements._where": [
        {"condition": "id = ?"},
        {"condition": "server = ? AND audited AND id < ? ORDER BY id DESC LIMIT ?"},
        {"condition": "id IN (SELECT announcement FROM announcement_names WHERE person = ?) ORDER BY id"},
    ],
}
MAY_SCAN = {
    ("games.add", "outbox"): "a check of foreign keys that is planned, but skipped while none is broken",
    ("mail_in.first", "mail_in"): "it takes the first row of an index of unread mail",
    ("mail_out.games_held_up", "mail_out"): "it reads an index of refused mail alone",
    ("mail_out.isolate_refused", "mail_out"): "likewise",
    ("mail_out.put_off_refused", "mail_out"): "likewise",
    ("mail_out.refusal", "mail_out"): "likewise",
    ("opt_outs.accounts_matching", "accounts"): "only a restore does this",
    ("opt_outs.accounts_matching", "mailboxes"): "likewise",
    ("opt_outs.load", "erasures"): "it wants them all",
    ("opt_outs.load", "mailboxes"): "once a minute, for the copy in the backup folder",
    ("outbox.unpark_old", "outbox"): "that holds only what is unsent",
    ("erasure.erase", "mod_requests"): "that holds only moderators' latest questions",
    ("servers.take_request", "mod_requests"): "likewise, and this is what clears the old ones out",
}


def evaluated(node, names):
    return eval(compile(ast.Expression(node), "<storage>", "eval"), names)


def meanings(function, names):
    """The function's variables, for each turn of its loops over fixed values."""
    found = [names]
    for node in ast.walk(function):
        if isinstance(node, ast.For | ast.comprehension) and isinstance(node.iter, ast.Tuple):
            keys = [one.id for one in ast.walk(node.target) if isinstance(one, ast.Name)]
            turns = [value if len(keys) > 1 else [value] for value in evaluated(node.iter, names)]
            found = [one | dict(zip(keys, turn, strict=True)) for one in found for turn in turns]
        elif isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Name):
            try:
                found = [one | {target.id: evaluated(node.value, one)} for one in found]
            except (NameError, SyntaxError):  # it depends on the arguments, or on the database
                continue
    return found


def statements():
    for path in sorted(Path(storage.__file__).parent.glob("*.py")):
        if path.stem in ABOUT_THE_FILE:
            continue
        names = vars(import_module(f"storage.{path.stem}")).copy()
        for function in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not isinstance(function, ast.AsyncFunctionDef):
                continue
            where = f"{path.stem}.{function.name}"
            calls = [node for node in ast.walk(function) if isinstance(node, ast.Call)]
            for call in (one for one in calls if getattr(one.func, "attr", None) in SENDERS):
                argument = call.args[SENDERS[call.func.attr]]
                for given in MADE_AS_THEY_RUN.get(where, [{}]):
                    for sql in {evaluated(argument, known) for known in meanings(function, names | given)}:
                        yield where, sql


@pytest.fixture
def database():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript("\n".join(MIGRATIONS) + "PRAGMA foreign_keys = ON;")
        yield connection


def scanned(database, sql):
    """The tables that it reads in full, or through an index of all their rows."""
    numbered = [int(number) for number in re.findall(r"\?(\d+)", sql)]
    blanks = [None] * max(numbered, default=sql.count("?"))
    plan = "\n".join(step for *_, step in database.execute(f"EXPLAIN QUERY PLAN {sql}", blanks))
    found = re.findall(r"^(?:SCAN|SEARCH) (?:TABLE )?(\w+)(?:[^(\n]*$| USING AUTOMATIC)", plan, re.MULTILINE)
    return set(found) & {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def test_a_scan_is_noticed(database):
    assert scanned(database, "SELECT id FROM games WHERE kind = ?") == {"games"}
    assert scanned(database, "SELECT count(*) FROM log") == {"log"}
    assert scanned(database, "SELECT min(since) FROM turn_clocks") == {"turn_clocks"}
    assert scanned(database, "SELECT kind FROM games WHERE id = ?") == set()


def test_no_statement_scans_a_table_that_grows(database):
    every = list(statements())
    assert len(every) > 100
    scans = {(where, table) for where, sql in every for table in scanned(database, sql)}
    assert scans == set(MAY_SCAN)


def test_deleting_a_row_finds_what_refers_to_it_by_an_index(database):
    deleted = {table for _, sql in statements() for table in re.findall(r"(?:DELETE FROM|REPLACE INTO) (\w+)", sql)}
    references = database.execute(
        'SELECT name, "from", "table" FROM sqlite_master, pragma_foreign_key_list(name) WHERE type = \'table\''
    ).fetchall()
    lookups = [f"SELECT 1 FROM {child} WHERE {column} = ?" for child, column, parent in references if parent in deleted]
    assert lookups and not [sql for sql in lookups if scanned(database, sql)]
