-- A person's private copy of a game, on which they play for everybody.
CREATE TABLE sandboxes (
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    game INTEGER NOT NULL,
    used_at INTEGER NOT NULL,
    base INTEGER NOT NULL,       -- the log entry after which it was copied
    real_head INTEGER NOT NULL,  -- the real game's last standing entry at that time
    position TEXT NOT NULL,
    moves TEXT NOT NULL,
    undos TEXT NOT NULL,
    wealth TEXT NOT NULL,        -- each seat's, as it began
    so_far TEXT NOT NULL,        -- a half-made move
    UNIQUE (person, game)
);
CREATE INDEX sandboxes_by_use ON sandboxes (used_at);
CREATE INDEX sandboxes_by_game ON sandboxes (game);

-- A sandbox's buttons can store half-made moves after its game has ended, when nothing else would delete them.
CREATE TRIGGER sandbox_removed AFTER DELETE ON sandboxes
WHEN (SELECT status FROM games WHERE id = old.game) != 'playing'
    AND NOT EXISTS (SELECT 1 FROM sandboxes WHERE game = old.game)
BEGIN
    DELETE FROM drafts WHERE game = old.game;
END;
