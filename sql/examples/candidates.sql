-- One row is a sentence that holds one of the wanted targets.
SELECT DISTINCT occurrences.sentence_id
FROM occurrences
SEMI JOIN (
    SELECT spellings.word_id FROM spellings WHERE spellings.term IN (SELECT unnest($targets::VARCHAR[]))
) AS wanted ON occurrences.word_id = wanted.word_id
WHERE occurrences.in_layer
ORDER BY occurrences.sentence_id
