CREATE TABLE servers (
    server TEXT PRIMARY KEY,
    settings TEXT NOT NULL
) WITHOUT ROWID;

ALTER TABLE people ADD COLUMN habits TEXT NOT NULL DEFAULT '{}';  -- time zone, quiet hours, absence and the like

ALTER TABLE tables ADD COLUMN pace TEXT NOT NULL DEFAULT '{}';  -- its own choices, which its next game starts from
ALTER TABLE tables ADD COLUMN trouble TEXT;                     -- why its channel cannot be reached
CREATE INDEX tables_by_server ON tables (server);

ALTER TABLE games ADD COLUMN pace TEXT NOT NULL DEFAULT '{}';
ALTER TABLE games ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN missed INTEGER NOT NULL DEFAULT 0;  -- deadlines, since a person last moved
ALTER TABLE games ADD COLUMN vote TEXT NOT NULL DEFAULT '{}';    -- the latest
CREATE INDEX games_by_host ON games (host);

ALTER TABLE seats ADD COLUMN offered INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN caretaker INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN gone INTEGER NOT NULL DEFAULT 0;  -- its player cannot be reached
ALTER TABLE seats ADD COLUMN missed_at INTEGER;  -- when it was first moved for or overdue, since its player last moved

ALTER TABLE awaited RENAME COLUMN remind_at TO due_at;
ALTER TABLE awaited ADD COLUMN unpinged INTEGER NOT NULL DEFAULT 0;
ALTER TABLE awaited ADD COLUMN reminded_at INTEGER;
ALTER TABLE awaited ADD COLUMN snoozed_until INTEGER;
ALTER TABLE awaited ADD COLUMN used INTEGER NOT NULL DEFAULT 0;
ALTER TABLE awaited ADD COLUMN runs_from INTEGER;
ALTER TABLE awaited ADD COLUMN alarms INTEGER NOT NULL DEFAULT 0;
ALTER TABLE awaited ADD COLUMN overdue INTEGER NOT NULL DEFAULT 0;
UPDATE awaited SET runs_from = since;

-- Secret.
CREATE TABLE orders (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    slot TEXT NOT NULL,
    summary TEXT NOT NULL,
    terms TEXT NOT NULL,
    ended_at INTEGER,  -- the log entry that ended it; undoing that brings it back
    stopped INTEGER NOT NULL,  -- it ended early, and its owner was told
    UNIQUE (game, seat, slot)
);

-- Secret: a seat's notes, the moves that it is trying, and word of its orders that it has yet to read.
CREATE TABLE papers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX papers_by_seat ON papers (game, seat);

-- What is announced at a table besides moves. The audited part of it is the audit log.
CREATE TABLE news (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server TEXT,
    game INTEGER REFERENCES games,
    at INTEGER NOT NULL,
    text TEXT NOT NULL,
    reason TEXT NOT NULL,
    audited INTEGER NOT NULL,
    for_moderators INTEGER NOT NULL,
    offer TEXT NOT NULL
);
CREATE INDEX audit_log ON news (server, id) WHERE audited;
CREATE INDEX news_by_game ON news (game);

-- Names are kept apart from the news, so that a person can be erased.
CREATE TABLE news_names (
    news INTEGER NOT NULL REFERENCES news ON DELETE CASCADE,
    number INTEGER NOT NULL,
    person INTEGER REFERENCES people,
    name TEXT NOT NULL,
    PRIMARY KEY (news, number)
) WITHOUT ROWID;
CREATE INDEX news_names_by_person ON news_names (person);

ALTER TABLE outbox ADD COLUMN news INTEGER REFERENCES news;

-- What each moderator was last asked to confirm.
CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account TEXT NOT NULL UNIQUE,
    at INTEGER NOT NULL,
    request TEXT NOT NULL
);
