-- One row is a token or a node of the given sentences, in the order of the text.
WITH wanted AS (
    SELECT unnest($sentences::BIGINT[]) AS sentence_id
),

found AS (
    SELECT sentence_id, FALSE AS is_node, position AS node_id, position AS place, word_id
    FROM stored_tokens
    WHERE sentence_id IN (SELECT wanted.sentence_id FROM wanted)
    UNION ALL
    SELECT sentence_id, TRUE AS is_node, node_id, span_start AS place, word_id
    FROM stored_nodes
    WHERE sentence_id IN (SELECT wanted.sentence_id FROM wanted)
)

SELECT found.sentence_id, found.is_node, found.node_id, words.form, lower(words.lemma) AS lemma, words.predicate
FROM stored_words AS words
INNER JOIN found ON words.word_id = found.word_id
ORDER BY found.sentence_id, found.is_node, found.place, found.node_id
