-- One row is a context that survives the cut, with its marginal.
WITH frequent AS (
    SELECT context, sum(n) AS n
    FROM summed
    GROUP BY context
    ORDER BY n DESC, context ASC
    LIMIT (SELECT settings.max_contexts FROM settings)
)

SELECT (row_number() OVER (ORDER BY context) - 1)::INTEGER AS context_id, context, n
FROM frequent
ORDER BY context_id
