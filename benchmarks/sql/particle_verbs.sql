-- One row is an event of deps, with each verb and its particle as one term: give_up-v. Needs --function-words.
WITH particles AS (
    SELECT edges.sentence_id, edges.head_id AS verb_id, '_' || split_part(min(items.term), '-', 1) || '-v' AS ending
    FROM chosen_edges AS edges
    INNER JOIN items ON (edges.sentence_id << 32) + edges.dependent_id = items.address
    WHERE edges.relation = 'particle'
    GROUP BY edges.sentence_id, edges.head_id
)

SELECT
    near.sentence_id,
    near.from_id AS node_id,
    regexp_replace(near.target, '-v$', coalesce(own.ending, '-v')) AS target,
    near.prefix || regexp_replace(near.context, '-v$', coalesce(other.ending, '-v')) || near.suffix AS context
FROM relation_neighbours AS near
LEFT JOIN particles AS own ON near.sentence_id = own.sentence_id AND near.from_id = own.verb_id
LEFT JOIN particles AS other ON near.sentence_id = other.sentence_id AND near.to_id = other.verb_id
