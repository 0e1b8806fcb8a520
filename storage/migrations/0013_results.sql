CREATE INDEX games_played_by_table ON games (table_id, id) WHERE head > 0;

-- Nothing marked an imported game once it had begun. But its moves were all stored with its set-up, in the same second,
-- and none of them as an automatic one.
ALTER TABLE games ADD COLUMN imported INTEGER NOT NULL DEFAULT 0;
UPDATE games SET imported = 1 WHERE kind = '1858' AND head > 0 AND (
    SELECT max(number) = count(*) + 1 FROM log
    WHERE game = games.id AND kind = 'move' AND at = (SELECT at FROM log WHERE game = games.id AND number = 1)
) IS 1;

ALTER TABLE people ADD COLUMN hides_stats INTEGER NOT NULL DEFAULT 0;

-- How each ended game went for each person in it.
CREATE TABLE results (
    game INTEGER NOT NULL,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    server TEXT NOT NULL,  -- empty for a table that has no channel
    kind TEXT NOT NULL,
    category TEXT NOT NULL,
    name TEXT NOT NULL,
    won INTEGER NOT NULL,
    seconds INTEGER,       -- their median time to move
    PRIMARY KEY (game, person)
) WITHOUT ROWID;
CREATE INDEX results_by_person ON results (person);

-- Sums of the results, kept by the triggers below, so that reading them costs the same however many games there are.
CREATE TABLE totals (
    server TEXT NOT NULL,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    kind TEXT NOT NULL,
    category TEXT NOT NULL,
    name TEXT NOT NULL,      -- in the latest of these games
    latest INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    timed INTEGER NOT NULL,  -- how many of the games add to the seconds
    seconds INTEGER NOT NULL,
    PRIMARY KEY (server, person, kind, category)
) WITHOUT ROWID;
CREATE INDEX totals_by_person ON totals (person);

CREATE TRIGGER result_added AFTER INSERT ON results
BEGIN
    INSERT INTO totals VALUES (
        new.server, new.person, new.kind, new.category, new.name, new.game,
        1, new.won, new.seconds IS NOT NULL, coalesce(new.seconds, 0)
    ) ON CONFLICT (server, person, kind, category) DO UPDATE SET
        name = CASE WHEN new.game >= latest THEN new.name ELSE name END, latest = max(latest, new.game),
        games = games + 1, wins = wins + new.won, timed = timed + excluded.timed, seconds = seconds + excluded.seconds;
END;

CREATE TRIGGER result_removed AFTER DELETE ON results
BEGIN
    UPDATE totals SET
        games = games - 1, wins = wins - old.won,
        timed = timed - (old.seconds IS NOT NULL), seconds = seconds - coalesce(old.seconds, 0)
    WHERE (server, person, kind, category) = (old.server, old.person, old.kind, old.category);
    DELETE FROM totals WHERE server = old.server AND person = old.person AND games = 0;
END;

-- Games that ended before there were results. Only the rules know who won, so the bot counts them when first asked.
CREATE TABLE uncounted_games (game INTEGER PRIMARY KEY);
INSERT INTO uncounted_games SELECT id FROM games WHERE head > 0 AND status != 'playing';
