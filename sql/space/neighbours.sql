-- One row is a target and a context word that it reaches along steps, at once or over skipped words.
WITH RECURSIVE hops AS (
    SELECT steps.*, sources.target, ends.context, ends.is_skipped
    FROM steps
    INNER JOIN items AS sources ON (steps.sentence_id << 32) + steps.from_id = sources.address
    INNER JOIN items AS ends ON (steps.sentence_id << 32) + steps.to_id = ends.address
    CROSS JOIN settings
    WHERE
        steps.from_id <> steps.to_id
        AND ((steps.is_chosen AND sources.target IS NOT NULL) OR (sources.is_skipped AND settings.bridge))
),

direct AS (
    SELECT DISTINCT sentence_id, from_id, to_id, target, context, prefix, suffix
    FROM hops
    WHERE target IS NOT NULL AND context IS NOT NULL
),

walks AS (
    SELECT
        hops.sentence_id, hops.from_id, hops.to_id, hops.target, hops.context,
        hops.prefix, hops.suffix, hops.is_skipped
    FROM hops
    CROSS JOIN settings
    WHERE hops.target IS NOT NULL AND hops.is_skipped AND settings.bridge
    UNION
    SELECT
        walks.sentence_id, walks.from_id, hops.to_id, walks.target, hops.context,
        walks.prefix, walks.suffix, hops.is_skipped
    FROM walks
    INNER JOIN hops ON walks.sentence_id = hops.sentence_id AND walks.to_id = hops.from_id
    WHERE walks.is_skipped AND hops.target IS NULL AND (hops.is_skipped OR hops.context IS NOT NULL)
)

SELECT * FROM direct
UNION ALL
-- A word reached by several walks counts once, under the first step that sorts first.
SELECT
    walks.sentence_id,
    walks.from_id,
    walks.to_id,
    walks.target,
    walks.context,
    arg_min(walks.prefix, walks.suffix || walks.prefix) AS prefix,
    arg_min(walks.suffix, walks.suffix || walks.prefix) AS suffix
FROM walks
ANTI JOIN direct
    ON walks.sentence_id = direct.sentence_id AND walks.from_id = direct.from_id AND walks.to_id = direct.to_id
WHERE walks.context IS NOT NULL AND walks.from_id <> walks.to_id
GROUP BY walks.sentence_id, walks.from_id, walks.to_id, walks.target, walks.context
