-- One row is a step along a relation, either way, with the text around the term that it leads to.
SELECT
    edges.sentence_id,
    if(ways.way = 'out', edges.head_id, edges.dependent_id) AS from_id,
    if(ways.way = 'out', edges.dependent_id, edges.head_id) AS to_id,
    settings.relations IS NULL
    OR list_contains(settings.relations, edges.relation)
    OR list_contains(settings.relations, edges.relation || ':' || ways.way) AS is_chosen,
    if(settings.labels, edges.prefix, '') AS prefix,
    if(settings.labels, '.' || edges.relation || ways.mark, '') AS suffix
FROM chosen_edges AS edges
CROSS JOIN (VALUES ('out', ''), ('in', '^-1')) AS ways (way, mark)
CROSS JOIN settings
WHERE settings.direction IN ('both', ways.way)
