-- The rules that have been explained to a person, each when it first came up in one of their games.
CREATE TABLE explained_rules (
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    rule TEXT NOT NULL,
    PRIMARY KEY (person, rule)
) WITHOUT ROWID;
