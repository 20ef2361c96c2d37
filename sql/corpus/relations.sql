-- One row is a relation between two content words, in one vocabulary for every label scheme and for DMRS.
-- head: The head's lemma, in lower case. A noun heads its adjective, attributive or predicative.
-- relation: subj, obj, iobj, comp, attributive, predicative, conj, compound, poss, adverb, clause, ...
-- preposition: The preposition of a comp.
-- dependent: The dependent's lemma, in lower case.
-- head_pos: The head's word class: n, v, j, r, p or x.
-- dependent_pos: The dependent's word class.
-- head_id: The head's position, or its node in a DMRS.
-- dependent_id: The dependent's position or node.
-- surface_relation: The same, but a passive's subject is subj and its agent comp.
SELECT
    segments.corpus,
    edges.sentence_id,
    heads.lemma AS head,
    edges.relation,
    CASE WHEN edges.relation = 'comp' THEN edges.preposition END AS preposition,
    dependents.lemma AS dependent,
    heads.word_class AS head_pos,
    dependents.word_class AS dependent_pos,
    edges.head_id,
    edges.dependent_id,
    edges.surface_relation
FROM edges
INNER JOIN internals.words AS heads ON edges.head_word_id = heads.word_id
INNER JOIN internals.words AS dependents ON edges.dependent_word_id = dependents.word_id
INNER JOIN internals.segments ON heads.segment_id = segments.segment_id
