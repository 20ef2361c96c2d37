-- One row is a cell, summed over batches.
SELECT target, context, sum(n)::BIGINT AS n
FROM partial_counts
GROUP BY target, context
