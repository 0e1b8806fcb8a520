-- A move of 1858 that takes the player's own cash now needs "confirm". One that was queued before then has its cost
-- among the facts that it relies on, and stops if that changes. So it is confirmed here, and plays as it would have.
UPDATE orders SET terms = json_set(terms, '$.moves', (
    SELECT json_group_array(json(CASE
        WHEN json_extract(move.value, '$.words') NOT LIKE '% confirm' AND EXISTS (
            SELECT 1 FROM json_each(move.value, '$.named') AS fact
            WHERE fact.key LIKE 'the cost of building in %' OR fact.value LIKE '% of your own'
        ) THEN json_set(move.value, '$.words', json_extract(move.value, '$.words') || ' confirm')
        ELSE move.value
    END))
    FROM json_each(terms, '$.moves') AS move
))
WHERE slot LIKE 'queue %' AND game IN (SELECT id FROM games WHERE kind = '1858');
