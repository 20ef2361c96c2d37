-- One row is an occurrence of a term: a token or a node, but no punctuation.
-- node_id: Its position, or its node in a DMRS.
-- term: Its text in the space's unit.
-- pos: Its universal POS tag.
-- word_class: n, v, j, r, i, p or x.
-- is_skipped: It is too rare, subsampled, of a skipped class, or abstract while bridging.
-- target: The term, if this occurrence may be a target.
-- context: The term, if this occurrence may be a context.
-- address: Sentence and node as one key. On two keys, the planner may join items to items by sentence alone.
WITH drawn AS (
    SELECT
        occurrences.sentence_id,
        occurrences.node_id,
        lexicon.term,
        lexicon.pos,
        lexicon.word_class,
        lexicon.target,
        lexicon.context,
        -- md5, unlike hash() and random(), draws the same in every client and on every read.
        CASE
            WHEN lexicon.keep_probability >= 1 THEN FALSE
            WHEN lexicon.keep_probability = 0 THEN TRUE
            ELSE
                ('0x' || left(md5(occurrences.draw_key || ':' || occurrences.node_id), 8))::BIGINT
                >= lexicon.keep_probability * 4294967296
        END AS is_skipped
    FROM occurrences
    INNER JOIN lexicon ON occurrences.word_id = lexicon.word_id
    WHERE occurrences.in_layer
)

SELECT
    sentence_id,
    node_id,
    term,
    pos,
    word_class,
    is_skipped,
    CASE WHEN NOT is_skipped THEN target END AS target,
    CASE WHEN NOT is_skipped THEN context END AS context,
    (sentence_id << 32) + node_id AS address
FROM drawn
