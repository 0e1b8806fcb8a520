-- The own names of those in an imported game's lobby, which their seats take when it starts.
CREATE TABLE import_players (
    game INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (game, person)
) WITHOUT ROWID;
CREATE INDEX import_players_by_person ON import_players (person);

-- Recent imports, which count against their importer's share.
CREATE TABLE import_sizes (
    game INTEGER PRIMARY KEY REFERENCES games,
    account_digest TEXT NOT NULL,
    moves INTEGER NOT NULL,
    at INTEGER NOT NULL
);
CREATE INDEX import_sizes_by_account ON import_sizes (account_digest);
CREATE INDEX import_sizes_by_time ON import_sizes (at);

-- Erasure looks through a game's unsent mail.
CREATE INDEX mail_by_game ON mail_out (game);
