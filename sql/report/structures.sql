-- One row is a picked sentence with its source, and the vertices and arcs of its DMRS or, if it has none, its tree.
WITH vertices AS (
    SELECT
        nodes.sentence_id,
        nodes.node_id AS id,
        nodes.span_start AS place,
        words.predicate || coalesce('(' || words.carg || ')', '') AS predicate
    FROM stored_nodes AS nodes
    INNER JOIN stored_words AS words ON nodes.word_id = words.word_id
    UNION ALL
    SELECT tokens.sentence_id, tokens.position AS id, tokens.position AS place, NULL AS predicate
    FROM stored_tokens AS tokens
    ANTI JOIN stored_nodes AS nodes ON tokens.sentence_id = nodes.sentence_id
),

arcs AS (
    SELECT sentence_id, from_node AS from_id, to_node AS to_id, concat_ws('/', role, post) AS label
    FROM stored_links
    UNION ALL
    SELECT tokens.sentence_id, tokens.head AS from_id, tokens.position AS to_id, coalesce(labels.label, '') AS label
    FROM stored_tokens AS tokens
    ANTI JOIN stored_nodes AS nodes ON tokens.sentence_id = nodes.sentence_id
    LEFT JOIN stored_labels AS labels ON tokens.label_id = labels.label_id
    WHERE tokens.head > 0
),

vertex_lists AS (
    SELECT
        sentence_id,
        list(id ORDER BY place, id) AS ids,
        list(predicate ORDER BY place, id) FILTER (WHERE predicate IS NOT NULL) AS predicates
    FROM vertices
    GROUP BY sentence_id
),

arc_lists AS (
    SELECT sentence_id, list((from_id, to_id, label) ORDER BY to_id, from_id, label) AS arcs
    FROM arcs
    GROUP BY sentence_id
)

SELECT
    sentences.sentence_id,
    segments.corpus,
    sentences.top_node,
    vertex_lists.ids,
    vertex_lists.predicates,
    coalesce(arc_lists.arcs, []) AS arcs
FROM stored_sentences AS sentences
INNER JOIN internals.segments ON sentences.segment_id = segments.segment_id
INNER JOIN vertex_lists ON sentences.sentence_id = vertex_lists.sentence_id
LEFT JOIN arc_lists ON sentences.sentence_id = arc_lists.sentence_id
ORDER BY sentences.sentence_id
