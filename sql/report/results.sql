-- One row is a result, with the number of contexts that its space had, where that is known.
SELECT
    results.*,
    results.task IN ('contrast', 'balanced contrast') AS is_contrast,
    spaces.contexts
FROM main.results
LEFT JOIN main.spaces ON results.space = spaces.space AND results.settings = spaces.settings
ORDER BY results.result_id
