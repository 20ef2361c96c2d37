-- The one row needs every cell's PPMI to be worked out.
SELECT count(*) AS cells, sum(ppmi) AS total
FROM ppmi
