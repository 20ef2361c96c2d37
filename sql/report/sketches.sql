-- One row is a leading context of a given target: the best few by logDice in each of its commonest relations.
WITH labelled AS (
    SELECT
        target,
        context,
        n,
        -- The view logdice lacks the cells below zero, which the totals of the relations need.
        14 + log2(2 * n / (target_n + context_n)) AS logdice,
        CASE WHEN $has_labels THEN regexp_extract(context, $label, 1) ELSE '' END AS relation
    FROM margins
    WHERE target_id IN (SELECT unnest($rows::INTEGER[]))
),

commonest AS (
    SELECT
        target,
        relation,
        sum(n)::BIGINT AS relation_events,
        count(*) OVER (PARTITION BY target) AS relation_count
    FROM labelled
    GROUP BY target, relation
    QUALIFY row_number() OVER (PARTITION BY target ORDER BY sum(n) DESC, relation ASC) <= $relations
)

SELECT labelled.*, commonest.relation_events
FROM labelled
INNER JOIN commonest ON labelled.target = commonest.target AND labelled.relation = commonest.relation
QUALIFY
    row_number() OVER (
        PARTITION BY labelled.target, labelled.relation ORDER BY labelled.logdice DESC, labelled.context ASC
    ) <= CASE WHEN commonest.relation_count = 1 THEN $alone ELSE $each END
ORDER BY
    labelled.target ASC,
    commonest.relation_events DESC,
    labelled.relation ASC,
    labelled.logdice DESC,
    labelled.context ASC
