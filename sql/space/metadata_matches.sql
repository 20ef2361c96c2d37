-- One row is a sentence that has, for every key of the setting metadata, one of the values given.
WITH wanted AS (
    SELECT unnest(metadata) AS pair FROM settings
),

attributes AS (
    SELECT
        sentences.sentence_id,
        unnest(map_keys(sentences.metadata)) AS attribute,
        unnest(map_values(sentences.metadata)) AS content
    FROM main.sentences
    CROSS JOIN settings
    WHERE settings.metadata IS NOT NULL
)

SELECT attributes.sentence_id
FROM attributes
INNER JOIN wanted ON attributes.attribute || '=' || attributes.content = wanted.pair
GROUP BY attributes.sentence_id
HAVING count(DISTINCT attributes.attribute) = (SELECT count(DISTINCT split_part(wanted.pair, '=', 1)) FROM wanted)
