-- One row is a form with its lemma and frequency in a batch; it has a term if the space counts its layer.
WITH frequencies AS (
    SELECT word_id, in_layer, count(*) AS n FROM occurrences GROUP BY word_id, in_layer
)

SELECT
    spellings.form,
    spellings.lemma,
    spellings.word_class,
    if(frequencies.in_layer, spellings.term, NULL) AS term,
    sum(frequencies.n)::BIGINT AS n
FROM spellings
INNER JOIN frequencies ON spellings.word_id = frequencies.word_id
GROUP BY ALL
