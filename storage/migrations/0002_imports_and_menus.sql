-- A game brought from another site, as a game file, while its lobby is open.
CREATE TABLE imports (
    game INTEGER PRIMARY KEY REFERENCES games,
    file TEXT NOT NULL
);

-- The question that each seat saw last, so that a typed answer or number means what it did on their screen.
CREATE TABLE shown (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    decision TEXT NOT NULL,
    so_far TEXT NOT NULL,
    numbered INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
