-- One row is a target and a word that a relation joins it to: failure-n.obj, on-i_street-n.comp, eat-v.obj^-1.
SELECT sentence_id, from_id AS node_id, target, prefix || context || suffix AS context, [to_id] AS context_ids
FROM relation_neighbours
