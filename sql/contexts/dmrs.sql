-- One row is a target and a node that a DMRS link joins it to: _cat_n_1, or with labels _cat_n_1.ARG2/NEQ.
SELECT sentence_id, from_id AS node_id, target, context || suffix AS context, [to_id] AS context_ids
FROM link_neighbours
