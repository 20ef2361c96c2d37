-- One row is a cell whose logDice is positive.
-- logdice: 14 + log2(2 * n(t,c) / (n(t) + n(c))).
SELECT target, context, scale * (14 + log2(2 * n / (target_n + context_n))) AS logdice, target_id, context_id
FROM margins
WHERE 32768 * n > target_n + context_n
