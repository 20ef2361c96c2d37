-- One row is a step along a DMRS link, either way, with the text around the term that it leads to.
WITH links AS (
    SELECT
        arcs.sentence_id,
        arcs.from_node,
        arcs.to_node,
        arcs.role,
        arcs.role || '/' || arcs.post AS label,
        -- Kuhnle's poster goes by the link's label alone, and so takes "a car that is red" as attributive.
        CASE
            WHEN settings.adjective_rule = 'tense' OR arcs.adjective_usage IS NULL THEN arcs.adjective_usage
            WHEN arcs.post = 'EQ' THEN 'attributive'
            ELSE 'predicative'
        END AS adjective_usage
    FROM graph_arcs AS arcs
    CROSS JOIN settings
)

SELECT
    links.sentence_id,
    CASE WHEN ways.way = 'out' THEN links.from_node ELSE links.to_node END AS from_id,
    CASE WHEN ways.way = 'out' THEN links.to_node ELSE links.from_node END AS to_id,
    settings.relations IS NULL
    OR list_has_any(settings.relations, [
        links.role, links.label, links.adjective_usage,
        links.role || ':' || ways.way, links.label || ':' || ways.way, links.adjective_usage || ':' || ways.way
    ]) AS is_chosen,
    '' AS prefix,
    -- Before ERG 2018 a conjunct has an INDEX and a HNDL link; under one name they count once.
    CASE
        WHEN NOT settings.labels THEN ''
        WHEN links.role IN ('L-HNDL', 'L-INDEX', 'R-HNDL', 'R-INDEX') THEN '.' || links.role[1] || '-INDEX' || ways.mark
        ELSE '.' || links.label || ways.mark
    END AS suffix
FROM links
CROSS JOIN (VALUES ('out', ''), ('in', '^-1')) AS ways (way, mark)
CROSS JOIN settings
WHERE settings.direction IN ('both', ways.way)
