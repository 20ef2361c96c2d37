-- One row is a sentence's lemmas, without punctuation, parted by tabs.
SELECT string_agg(lower(lemma), chr(9) ORDER BY position) AS lemmas
FROM tokens
WHERE pos <> 'PUNCT'
GROUP BY sentence_id
ORDER BY sentence_id
