-- One row is a cell whose target and context came from the workers as the codes of their terms.
SELECT targets.term AS target, contexts.term AS context, sums.n
FROM sums
INNER JOIN terms AS targets ON sums.target = enum_code(targets.term)
INNER JOIN terms AS contexts ON sums.context = enum_code(contexts.term)
