-- A person has one last question, whether it was about a move, an order or a try. `seat` is now one of that person's.
ALTER TABLE shown ADD COLUMN mover INTEGER NOT NULL DEFAULT 0;  -- the seat that the question is about
ALTER TABLE shown ADD COLUMN purpose TEXT NOT NULL DEFAULT 'move';
ALTER TABLE shown ADD COLUMN trial INTEGER NOT NULL DEFAULT 0;  -- for a try, the paper that holds its earlier moves
UPDATE shown SET mover = seat;

INSERT OR REPLACE INTO shown SELECT game, seat, '', text, 0, seat, 'order', 0 FROM papers WHERE kind = 'begun';
DELETE FROM papers WHERE kind = 'begun';
