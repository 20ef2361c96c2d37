-- One row is a form's frequency in a batch, with the part in which all batches' frequencies of it will meet.
SELECT form, lemma, word_class, term, n, (hash(form) % $parts::UBIGINT)::SMALLINT AS part
FROM counted
