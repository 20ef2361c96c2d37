-- One row is a cell that occurs more often than chance.
-- loglikelihood: Dunning's G-squared over the cell's two-by-two table.
WITH tables AS (
    SELECT
        *,
        target_n - n AS target_only,
        context_n - n AS context_only,
        total - target_n - context_n + n AS neither
    FROM margins
    WHERE n * total > target_n * context_n
),

scores AS (
    -- greatest() makes an empty cell's term 0 * ln(a number) and not 0 * ln(0).
    SELECT
        target,
        context,
        2 * scale * (
            n * ln(n * total / (target_n * context_n))
            + target_only * ln(greatest(target_only, 1) * total / (target_n * (total - context_n)))
            + context_only * ln(greatest(context_only, 1) * total / ((total - target_n) * context_n))
            + neither * ln(greatest(neither, 1) * total / ((total - target_n) * (total - context_n)))
        ) AS loglikelihood,
        target_id,
        context_id
    FROM tables
)

SELECT * FROM scores
WHERE loglikelihood > 0
