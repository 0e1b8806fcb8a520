-- Bans and removals know a person only by the SHA-256 of each account and address that they had. So neither erasing
-- their data nor unlinking an address lifts one.
CREATE TABLE bans (
    identity TEXT NOT NULL,
    server TEXT NOT NULL,
    member TEXT NOT NULL,  -- the identity that the moderator named, which the rows of one ban share
    until INTEGER,
    reason TEXT NOT NULL,
    PRIMARY KEY (identity, server, member)
) WITHOUT ROWID;
CREATE INDEX bans_by_member ON bans (member, server);

-- Who may take no further seat in a game.
CREATE TABLE removals (
    identity TEXT NOT NULL,
    game INTEGER NOT NULL,
    by_moderator INTEGER NOT NULL,  -- otherwise by the host, who may then reverse it
    PRIMARY KEY (identity, game)
) WITHOUT ROWID;

-- A seat in a lobby that somebody has asked the host for, or been invited to take.
CREATE TABLE admissions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- buttons carry it, so it is never reused
    game INTEGER NOT NULL,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    name TEXT NOT NULL,
    seat_name TEXT NOT NULL,
    granted INTEGER NOT NULL,
    UNIQUE (game, person)
);
CREATE INDEX admissions_by_person ON admissions (person);

-- What a moderator has set, and only a moderator may change.
ALTER TABLE games ADD COLUMN locks TEXT NOT NULL DEFAULT '[]';
