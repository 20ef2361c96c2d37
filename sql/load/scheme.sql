-- The one row is the scheme that knows most of a file's labels: unknown if it knows too few, or if they are mixed.
WITH found AS (
    SELECT lower(unnest($labels)) AS label, unnest($counts) AS n
),

known AS (
    SELECT DISTINCT roles.scheme, found.label, found.n
    FROM found
    INNER JOIN internals.label_roles AS roles ON roles.label IN (found.label, regexp_extract(found.label, '^[a-z]+'))
),

shares AS (
    SELECT scheme, sum(n) / (SELECT sum(found.n) FROM found) AS share
    FROM known
    GROUP BY scheme
),

anywhere AS (
    SELECT sum(n) / (SELECT sum(found.n) FROM found) AS share
    FROM (SELECT DISTINCT label, n FROM known) AS labels
)

SELECT if(shares.share >= 0.8 AND anywhere.share - shares.share <= 0.02, shares.scheme, 'unknown') AS scheme
FROM shares
CROSS JOIN anywhere
ORDER BY shares.share DESC, list_position($schemes, shares.scheme) ASC
LIMIT 1
