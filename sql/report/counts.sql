-- One row is a cell of wanted_cells that this space has a count for.
SELECT counts.target, counts.context, counts.n
FROM counts
SEMI JOIN wanted_cells ON counts.target = wanted_cells.target AND counts.context = wanted_cells.context
