-- One row is a step along a relation, either way, with the text around the term that it leads to.
SELECT
    edges.sentence_id,
    CASE WHEN ways.way = 'out' THEN edges.head_id ELSE edges.dependent_id END AS from_id,
    CASE WHEN ways.way = 'out' THEN edges.dependent_id ELSE edges.head_id END AS to_id,
    settings.relations IS NULL
    OR list_contains(settings.relations, edges.relation)
    OR list_contains(settings.relations, edges.relation || ':' || ways.way) AS is_chosen,
    CASE WHEN settings.labels THEN edges.prefix ELSE '' END AS prefix,
    CASE WHEN settings.labels THEN '.' || edges.relation || ways.mark ELSE '' END AS suffix
FROM chosen_edges AS edges
CROSS JOIN (VALUES ('out', ''), ('in', '^-1')) AS ways (way, mark)
CROSS JOIN settings
WHERE settings.direction IN ('both', ways.way)
