-- One row is a cell that survives the cut, by ids.
SELECT targets.target_id, contexts.context_id, summed.n
FROM summed
INNER JOIN targets ON summed.target = targets.target
INNER JOIN contexts ON summed.context = contexts.context
ORDER BY targets.target_id, contexts.context_id
