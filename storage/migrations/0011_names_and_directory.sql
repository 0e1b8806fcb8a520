ALTER TABLE games ADD COLUMN name TEXT NOT NULL DEFAULT '';  -- what its players call it

-- A copy of its table's, so that a server's games are found without reading every table that it has ever had.
ALTER TABLE games ADD COLUMN server TEXT;
UPDATE games SET server = (SELECT server FROM tables WHERE tables.id = table_id);
CREATE INDEX games_by_server ON games (server, status, id);
CREATE INDEX games_by_kind ON games (server, kind);  -- for finding campaigns

-- When the role for new games was last pinged, and about what.
ALTER TABLE servers ADD COLUMN pinged_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN pinged_about TEXT NOT NULL DEFAULT '';
