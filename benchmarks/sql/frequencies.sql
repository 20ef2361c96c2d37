-- One row is a lemma's frequency, from the highest down.
SELECT count(*) AS n
FROM tokens
WHERE pos <> 'PUNCT'
GROUP BY lower(lemma)
ORDER BY n DESC
