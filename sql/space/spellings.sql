-- One row is a word, other than punctuation, with its term in the space's unit.
SELECT
    words.word_id,
    words.form,
    words.lemma,
    words.pos,
    words.word_class,
    words.is_abstract,
    CASE settings.unit
        WHEN 'form' THEN words.form
        WHEN 'lemma' THEN words.lemma
        WHEN 'lemma-pos' THEN words.lemma || '-' || words.word_class
        ELSE CASE WHEN words.carg IS NULL THEN words.predicate ELSE words.predicate || '(' || words.lemma || ')' END
    END AS term
FROM internals.words
CROSS JOIN settings
WHERE words.pos IS DISTINCT FROM 'PUNCT'
