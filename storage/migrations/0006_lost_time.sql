-- Seconds in which it could not be reached. Its votes and missed deadlines are timed without them.
ALTER TABLE tables ADD COLUMN lost INTEGER NOT NULL DEFAULT 0;

ALTER TABLE tables ADD COLUMN trouble_since INTEGER;
UPDATE tables SET trouble_since = (SELECT CAST(value AS INTEGER) FROM notes WHERE name = 'swept at')
WHERE trouble IS NOT NULL;
CREATE INDEX tables_by_destination ON tables (destination);

-- One row for each account or address that was erased, so that restoring a backup can erase it again.
CREATE TABLE erasures (
    id TEXT PRIMARY KEY,   -- random, which tells an erasure that a backup has had from one that it has not
    digest TEXT NOT NULL   -- SHA-256 of the account or address
) WITHOUT ROWID;
