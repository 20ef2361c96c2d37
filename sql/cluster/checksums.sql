-- One row is a segment in the range given, with a number that changes if any of its rows does.
WITH hashed AS (
    SELECT stored.segment_id, hash(stored) AS row_hash FROM internals.stored_documents AS stored
    UNION ALL
    SELECT stored.segment_id, hash(stored) AS row_hash FROM internals.stored_sentences AS stored
    UNION ALL
    SELECT stored.segment_id, hash(stored) AS row_hash FROM internals.stored_words AS stored
    UNION ALL
    SELECT stored.segment_id, hash(stored) AS row_hash FROM internals.stored_labels AS stored
    UNION ALL
    SELECT stored.segment_id, hash(stored) AS row_hash FROM internals.stored_tokens AS stored
    UNION ALL
    SELECT stored.segment_id, hash(stored) AS row_hash FROM internals.stored_nodes AS stored
    UNION ALL
    SELECT stored.segment_id, hash(stored) AS row_hash FROM internals.stored_links AS stored
)

SELECT segment_id, sum(row_hash) AS checksum
FROM hashed
WHERE segment_id BETWEEN $first AND $last
GROUP BY segment_id
