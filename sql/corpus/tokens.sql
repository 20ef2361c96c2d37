-- One row is a surface word or punctuation mark.
-- position: Its place in the sentence, from 1.
-- form: As written.
-- lemma: As in the file; the form where the file has none.
-- pos: Universal POS tag (NOUN, VERB, ...); null in raw text.
-- xpos: The file's own tag.
-- features: Morphology, as NAME=value parted by |.
SELECT
    segments.corpus,
    tokens.sentence_id,
    tokens.position,
    words.form,
    words.lemma,
    words.pos,
    words.xpos,
    words.features
FROM internals.stored_tokens AS tokens
INNER JOIN internals.stored_words AS words ON tokens.word_id = words.word_id
INNER JOIN internals.segments ON tokens.segment_id = segments.segment_id
