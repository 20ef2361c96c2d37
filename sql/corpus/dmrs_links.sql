-- One row is a DMRS link.
-- from_predicate: The predicate that takes the argument.
-- role: ARG1, ARG2, RSTR, MOD, ...
-- post: EQ, NEQ, H or HEQ.
-- to_predicate: The argument's predicate.
-- from_node: Node id at the start.
-- to_node: Node id at the end.
-- from_pos: Word class at the start: n, v, j, r, i, p or x.
-- to_pos: Word class at the end.
-- from_carg: CARG at the start.
-- to_carg: CARG at the end.
-- from_tense: TENSE at the start.
-- to_tense: TENSE at the end.
SELECT
    segments.corpus,
    arcs.sentence_id,
    arcs.from_predicate,
    arcs.role,
    arcs.post,
    ends.predicate AS to_predicate,
    arcs.from_node,
    arcs.to_node,
    sources.word_class AS from_pos,
    ends.word_class AS to_pos,
    sources.carg AS from_carg,
    ends.carg AS to_carg,
    sources.tense AS from_tense,
    ends.tense AS to_tense
FROM graph_arcs AS arcs
INNER JOIN internals.words AS sources ON arcs.from_word_id = sources.word_id
INNER JOIN internals.words AS ends ON arcs.to_word_id = ends.word_id
INNER JOIN internals.segments ON arcs.segment_id = segments.segment_id
