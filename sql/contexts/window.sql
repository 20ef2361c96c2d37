-- One row is a target and a word up to window_size places away in its sentence.
WITH placed AS (
    SELECT
        items.sentence_id,
        items.node_id,
        items.target,
        items.context,
        row_number() OVER (PARTITION BY items.sentence_id ORDER BY items.node_id) AS place
    FROM items
    CROSS JOIN settings
    -- A skipped word keeps its place unless the gap is bridged.
    WHERE NOT (settings.bridge AND items.is_skipped)
),

distances AS (
    SELECT widest.distance
    FROM generate_series(-100, 100) AS widest (distance)
    CROSS JOIN settings
    WHERE abs(widest.distance) BETWEEN 1 AND settings.window_size
),

-- A sentence has at most 10,000 words, so sentence and place make one key that is quick to join on.
reach AS (
    SELECT placed.*, placed.sentence_id * 16384 + placed.place + distances.distance AS address
    FROM placed
    CROSS JOIN distances
    WHERE placed.target IS NOT NULL
)

SELECT reach.sentence_id, reach.node_id, reach.target, near.context, [near.node_id] AS context_ids
FROM reach
INNER JOIN placed AS near ON reach.address = near.sentence_id * 16384 + near.place
WHERE near.context IS NOT NULL
