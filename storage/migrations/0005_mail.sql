-- The only place that holds an address. Its account is mail:ID.
CREATE TABLE mailboxes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    address TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL DEFAULT '',
    confirmed INTEGER NOT NULL DEFAULT 0,
    stopped INTEGER NOT NULL DEFAULT 0,
    bouncing INTEGER NOT NULL DEFAULT 0,
    asked_at INTEGER,                     -- when it was last sent something that it did not provably ask for
    puzzles INTEGER NOT NULL DEFAULT 0,   -- mails in a row that got an answer and achieved nothing
    request TEXT NOT NULL DEFAULT ''      -- what a mail with no secret asked for, until its owner confirms that
);

CREATE TABLE mail_secrets (
    secret TEXT PRIMARY KEY,
    mailbox INTEGER NOT NULL REFERENCES mailboxes ON DELETE CASCADE,
    game INTEGER NOT NULL,  -- 0 for mail that is about no game
    UNIQUE (mailbox, game)
) WITHOUT ROWID;

CREATE TABLE invitations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    mailbox INTEGER NOT NULL REFERENCES mailboxes ON DELETE CASCADE,
    game INTEGER NOT NULL,  -- 0 to link the address to whoever asks
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    name TEXT NOT NULL,
    at INTEGER NOT NULL,
    answered INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX invitations_by_mailbox ON invitations (mailbox);
CREATE INDEX invitations_by_person ON invitations (person, at);

-- Once a mail is dealt with, only its identity stays, so that it is never played twice.
CREATE TABLE mail_in (
    id INTEGER PRIMARY KEY,
    identity TEXT NOT NULL UNIQUE,
    raw BLOB,
    cut_short INTEGER NOT NULL,
    age INTEGER NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0,
    acted INTEGER NOT NULL DEFAULT 0,  -- its steps that have taken effect; written in each one's own transaction
    progress TEXT
);
CREATE INDEX mail_unread ON mail_in (id) WHERE raw IS NOT NULL;

CREATE TABLE mail_out (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- Message-IDs are made from it, so it is never reused
    mailbox INTEGER NOT NULL REFERENCES mailboxes ON DELETE CASCADE,
    game INTEGER NOT NULL,
    kind TEXT NOT NULL,
    rank INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    content TEXT NOT NULL
);
CREATE INDEX mail_by_urgency ON mail_out (rank, due_at);
CREATE INDEX mail_by_thread ON mail_out (mailbox, game);

CREATE TABLE mail_sent (
    id INTEGER PRIMARY KEY,
    mailbox INTEGER REFERENCES mailboxes ON DELETE SET NULL,
    game INTEGER NOT NULL,
    message_id TEXT NOT NULL UNIQUE,
    asks TEXT NOT NULL,  -- the decisions that a reply to it answers
    at INTEGER           -- null until the server has taken it
);
CREATE INDEX mail_sent_by_thread ON mail_sent (mailbox, game, id);
CREATE INDEX mail_sent_by_time ON mail_sent (at);
