-- One row is a sentence that has, for every key of the setting metadata, one of the values given.
WITH wanted AS (
    SELECT unnest(metadata) AS pair FROM settings
),

described AS (
    SELECT
        sentences.sentence_id,
        map_concat(coalesce(documents.metadata, map()), coalesce(sentences.metadata, map())) AS metadata
    FROM internals.stored_sentences AS sentences
    CROSS JOIN settings
    LEFT JOIN internals.stored_documents AS documents ON sentences.document_id = documents.document_id
    WHERE settings.metadata IS NOT NULL
),

attributes AS (
    SELECT sentence_id, unnest(map_keys(metadata)) AS attribute, unnest(map_values(metadata)) AS content
    FROM described
)

SELECT attributes.sentence_id
FROM attributes
INNER JOIN wanted ON attributes.attribute || '=' || attributes.content = wanted.pair
GROUP BY attributes.sentence_id
HAVING
    count(DISTINCT attributes.attribute) = (SELECT count(DISTINCT split_part(asked.pair, '=', 1)) FROM wanted AS asked)
