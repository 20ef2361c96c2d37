-- One row is a cell of a part, its context marked with the part's name.
SELECT target, $part || ':' || context AS context, n FROM counts
