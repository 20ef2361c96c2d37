-- One row is a weighted cell, by text, in the order of the matrix.
SELECT target, context, weight
FROM query_table($weighting) AS cells (target, context, weight)
ORDER BY target_id, context_id
