-- One row is a token or node of the selected sentences; in_layer says whether the space counts it.
SELECT
    tokens.sentence_id,
    tokens.position AS node_id,
    tokens.word_id,
    NOT selection.uses_nodes AS in_layer,
    selection.draw_key
FROM internals.stored_tokens AS tokens
INNER JOIN selection ON tokens.sentence_id = selection.sentence_id
UNION ALL
SELECT nodes.sentence_id, nodes.node_id, nodes.word_id, selection.uses_nodes AS in_layer, selection.draw_key
FROM internals.stored_nodes AS nodes
INNER JOIN selection ON nodes.sentence_id = selection.sentence_id
WHERE selection.uses_nodes
