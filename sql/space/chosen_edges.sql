-- One row is a relation as the settings passives, carry and function_words have it.
WITH wanted AS (
    SELECT sentence_id, head_id, dependent_id, relation, surface_relation, preposition
    FROM edges
    UNION ALL
    SELECT carried_edges.*
    FROM carried_edges
    CROSS JOIN settings
    WHERE settings.carry
    UNION ALL
    SELECT function_edges.*, function_edges.relation AS surface_relation, NULL::VARCHAR AS preposition
    FROM function_edges
    CROSS JOIN settings
    WHERE settings.function_words
),

voiced AS (
    SELECT
        edges.sentence_id,
        edges.head_id,
        edges.dependent_id,
        edges.preposition,
        CASE WHEN settings.passives = 'surface' THEN edges.surface_relation ELSE edges.relation END AS relation,
        CASE WHEN settings.unit = 'lemma-pos' THEN '-i_' ELSE '_' END AS joiner
    FROM wanted AS edges
    CROSS JOIN settings
)

SELECT
    sentence_id,
    head_id,
    dependent_id,
    relation,
    CASE WHEN relation = 'comp' THEN preposition || joiner ELSE '' END AS prefix
FROM voiced
