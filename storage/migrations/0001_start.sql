-- A released migration never changes: add the next number instead.

CREATE TABLE notes (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- Keeps this database's message nonces apart from any other's.
INSERT INTO notes VALUES ('instance', lower(hex(randomblob(4))));

CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    preferences TEXT NOT NULL DEFAULT '{}'
);

-- How a person is known to a front end, such as discord:1234. A person may have several.
CREATE TABLE accounts (
    account TEXT PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES people
) WITHOUT ROWID;
CREATE INDEX accounts_by_person ON accounts (person);

CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    place TEXT UNIQUE,  -- the channel that it is bound to, if any
    server TEXT,
    destination TEXT    -- where its public messages go, if anywhere
);

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- buttons carry it, so it is never reused
    table_id INTEGER NOT NULL REFERENCES tables,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,  -- lobby, playing, finished, cancelled or expired
    host INTEGER REFERENCES people,
    options TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER,
    entries INTEGER NOT NULL DEFAULT 0,
    head INTEGER NOT NULL DEFAULT 0,  -- the last log entry that still stands
    undos INTEGER NOT NULL DEFAULT 0,
    position TEXT
);
CREATE INDEX games_by_table ON games (table_id, id);
CREATE UNIQUE INDEX one_game_at_a_table ON games (table_id) WHERE status IN ('lobby', 'playing');
CREATE INDEX games_by_expiry ON games (expires_at) WHERE expires_at IS NOT NULL;

-- The only place where a game meets people and their names.
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    person INTEGER REFERENCES people,
    name TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE INDEX seats_by_person ON seats (person);

CREATE TABLE log (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    format INTEGER NOT NULL,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,        -- setup, move, automatic or undo
    follows INTEGER NOT NULL,  -- the entry whose position this began from or, for an undo, went back to
    seat INTEGER,
    move TEXT NOT NULL,
    revealed INTEGER NOT NULL,
    happenings TEXT NOT NULL,
    shuffles TEXT NOT NULL,    -- secret while the game runs
    way_back TEXT NOT NULL,    -- the delta to the position before; secret too
    PRIMARY KEY (game, number)
);
CREATE TRIGGER log_is_append_only BEFORE UPDATE ON log
BEGIN
    SELECT RAISE(ABORT, 'the log is append-only');
END;

CREATE TABLE awaited (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    since INTEGER NOT NULL,
    remind_at INTEGER,
    reminders INTEGER NOT NULL,
    halfway INTEGER NOT NULL,  -- they moved and stopped, and have not been told so yet
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX awaited_by_time ON awaited (remind_at) WHERE remind_at IS NOT NULL;

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- nonces are made from it, so it is never reused
    destination TEXT NOT NULL,
    game INTEGER NOT NULL REFERENCES games,
    kind TEXT NOT NULL,
    seats TEXT NOT NULL,  -- whom to call
    attempts INTEGER NOT NULL DEFAULT 0,
    due_at INTEGER NOT NULL,
    parked TEXT  -- why it cannot be sent
);
CREATE INDEX outbox_by_destination ON outbox (destination, id);
CREATE INDEX outbox_by_time ON outbox (due_at) WHERE parked IS NULL;

-- The messages that are edited as a game goes on.
CREATE TABLE posts (
    game INTEGER NOT NULL REFERENCES games,
    destination TEXT NOT NULL,
    kind TEXT NOT NULL,
    message TEXT NOT NULL,
    tells_after INTEGER NOT NULL,  -- its account begins after this log entry
    posted_after INTEGER NOT NULL,
    PRIMARY KEY (game, destination, kind)
) WITHOUT ROWID;

-- Half-made moves that are too long for a button to carry.
CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL REFERENCES games,
    words TEXT NOT NULL,
    UNIQUE (game, words)
);
