-- One row is a cell's count in a batch, with its part. Where terms are an ENUM, their codes are far cheaper than text.
SELECT
    enum_code(counted.target) AS target,
    enum_code(counted.context) AS context,
    counted.n,
    (hash(counted.target, counted.context) % $parts::UBIGINT)::SMALLINT AS part
FROM counted
