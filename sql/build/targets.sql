-- One row is a target that has a cell after the cut, with its marginal.
SELECT (row_number() OVER (ORDER BY summed.target) - 1)::INTEGER AS target_id, summed.target, sum(summed.n) AS n
FROM summed
SEMI JOIN contexts ON summed.context = contexts.context
GROUP BY summed.target
ORDER BY target_id
