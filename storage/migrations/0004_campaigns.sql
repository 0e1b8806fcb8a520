-- A campaign that a moderator has loaded, until its first game takes it in. From then on it lives in the positions.
CREATE TABLE campaigns (
    table_id INTEGER NOT NULL REFERENCES tables,
    kind TEXT NOT NULL,
    campaign TEXT NOT NULL,
    PRIMARY KEY (table_id, kind)
);
