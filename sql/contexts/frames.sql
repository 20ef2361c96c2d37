-- One row is a target and a frame of two places around it: to-x+____+the-x, ADP+the-x+____, ____+NOUN+#.
-- A function word stands as itself, any other word as its POS, and punctuation or the sentence's edge as #.
WITH shapes AS (
    SELECT
        address,
        CASE
            WHEN pos IN ('ADP', 'AUX', 'CCONJ', 'DET', 'PART', 'PRON', 'SCONJ') THEN term
            ELSE coalesce(pos, 'X')
        END AS shape
    FROM items
),

surroundings AS (
    SELECT
        items.sentence_id,
        items.node_id,
        items.target,
        coalesce(far_left.shape, '#') AS far_left,
        coalesce(near_left.shape, '#') AS near_left,
        coalesce(near_right.shape, '#') AS near_right,
        coalesce(far_right.shape, '#') AS far_right
    FROM items
    LEFT JOIN shapes AS far_left ON items.address - 2 = far_left.address
    LEFT JOIN shapes AS near_left ON items.address - 1 = near_left.address
    LEFT JOIN shapes AS near_right ON items.address + 1 = near_right.address
    LEFT JOIN shapes AS far_right ON items.address + 2 = far_right.address
    WHERE items.target IS NOT NULL
)

SELECT
    surroundings.sentence_id,
    surroundings.node_id,
    surroundings.target,
    CASE places.one
        WHEN -2 THEN surroundings.far_left || '+' || surroundings.near_left || '+____'
        WHEN -1 THEN surroundings.near_left || '+____+' || surroundings.near_right
        ELSE '____+' || surroundings.near_right || '+' || surroundings.far_right
    END AS context,
    [surroundings.node_id + places.one, surroundings.node_id + places.other] AS context_ids
FROM surroundings
CROSS JOIN (VALUES (-2, -1), (-1, 1), (1, 2)) AS places (one, other)
