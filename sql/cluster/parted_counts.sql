-- One row is a cell's count in a batch, with the part in which all batches' counts of it will meet.
SELECT target, context, n, (hash(target, context) % $parts::UBIGINT)::SMALLINT AS part
FROM counted
