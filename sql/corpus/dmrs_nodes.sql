-- One row is a DMRS node.
-- node_id: Unique in the sentence, from 10000.
-- predicate: In pydelphin's normal form.
-- carg: The constant argument of a name or number.
-- lemma: The word that the predicate or CARG stands for, in lower case.
-- pos: Word class: n, v, j, r, i, p or x.
-- sort: The sort of its variable: x, e, i, ...
-- tense: Its TENSE, in lower case.
-- properties: All its properties, as NAME=value parted by |.
-- is_abstract: It has neither a surface predicate nor a CARG.
-- span_start: Where its characters start in the source text, mark-up included.
-- span_end: Where they end.
SELECT
    segments.corpus,
    nodes.sentence_id,
    nodes.node_id,
    words.predicate,
    words.carg,
    words.lemma,
    words.word_class AS pos,
    words.sort,
    words.tense,
    stored.features AS properties,
    words.is_abstract,
    nodes.span_start,
    nodes.span_end
FROM internals.stored_nodes AS nodes
INNER JOIN internals.words ON nodes.word_id = words.word_id
INNER JOIN internals.stored_words AS stored ON nodes.word_id = stored.word_id
INNER JOIN internals.segments ON nodes.segment_id = segments.segment_id
