-- One row is a cell whose local mutual information is positive.
-- lmi: n(t,c) * ln(n(t,c) * N / (n(t) * n(c))), with no smoothing or shift.
SELECT target, context, scale * n * ln(n * total / (target_n * context_n)) AS lmi, target_id, context_id
FROM margins
WHERE n * total > target_n * context_n
