-- Each segment holds as many rows as were loaded into it, and no row lacks a segment.
WITH held AS (
    SELECT segment_id, 'sentences' AS kind, count(*) AS n FROM stored_sentences GROUP BY segment_id
    UNION ALL
    SELECT segment_id, 'words' AS kind, count(*) AS n FROM stored_words GROUP BY segment_id
    UNION ALL
    SELECT segment_id, 'tokens' AS kind, count(*) AS n FROM stored_tokens GROUP BY segment_id
    UNION ALL
    SELECT segment_id, 'nodes' AS kind, count(*) AS n FROM stored_nodes GROUP BY segment_id
    UNION ALL
    SELECT segment_id, 'links' AS kind, count(*) AS n FROM stored_links GROUP BY segment_id
),

loaded AS (
    SELECT
        segments.segment_id,
        unnest(['sentences', 'words', 'tokens', 'nodes', 'links']) AS kind,
        unnest([segments.sentences, segments.words, segments.tokens, segments.nodes, segments.links]) AS n
    FROM stored_segments AS segments
    INNER JOIN stored_files AS files ON segments.file_id = files.file_id
    WHERE files.location = 'database'
)

SELECT coalesce(held.segment_id, loaded.segment_id) AS segment_id, coalesce(held.kind, loaded.kind) AS kind
FROM held
FULL JOIN loaded ON held.segment_id = loaded.segment_id AND held.kind = loaded.kind
WHERE coalesce(held.n, 0) <> coalesce(loaded.n, 0)
