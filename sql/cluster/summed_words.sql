-- One row is a form with its lemma, term and frequency, summed over batches.
SELECT form, lemma, word_class, term, sum(n)::BIGINT AS n
FROM partial_words
GROUP BY form, lemma, word_class, term
