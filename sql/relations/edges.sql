-- One row is a relation between two content words of any source, by node.
SELECT
    *,
    CASE
        WHEN role = 'passive_subj' THEN 'subj'
        WHEN role = 'agent' THEN CASE WHEN preposition IS NULL THEN 'adjunct' ELSE 'comp' END
        ELSE relation
    END AS surface_relation
FROM (
    SELECT * FROM tree_edges
    UNION ALL
    SELECT * FROM graph_edges
) AS both_sources
