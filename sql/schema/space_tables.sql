-- The tables of a schema space_NAME. Changing them changes the file format.
-- The table vectors, whose type holds its length, is made by `svd`.

CREATE TABLE settings (
    layer VARCHAR, -- whose terms count: tokens, nodes, or parses (nodes where a sentence is a graph)
    unit VARCHAR,
    pos VARCHAR[],
    context_pos VARCHAR[],
    skip_pos VARCHAR[],
    documents VARCHAR,
    metadata VARCHAR[],
    window_size INTEGER,
    relations VARCHAR[],
    direction VARCHAR,
    labels BOOLEAN,
    bridge BOOLEAN,
    passives VARCHAR,
    carry BOOLEAN,
    function_words BOOLEAN,
    back_off BOOLEAN,
    adjective_rule VARCHAR,
    min_count BIGINT,
    min_target_count BIGINT,
    drop_rarest DOUBLE,
    subsample DOUBLE,
    max_contexts BIGINT,
    cds DOUBLE,
    neg DOUBLE,
    seed BIGINT
);

CREATE TABLE snapshot (file_id INTEGER);

-- The terms that are frequent enough to count.
CREATE TABLE terms (term VARCHAR, n BIGINT, keep_probability DOUBLE);

-- How words find their terms, with or without the corpus.
CREATE TABLE forms (form VARCHAR, lemma VARCHAR, word_class VARCHAR, term VARCHAR, n BIGINT);

-- Ids count from 0 in the order of the text; n is the marginal.
CREATE TABLE targets (target_id INTEGER, target VARCHAR, n BIGINT);
CREATE TABLE contexts (context_id INTEGER, context VARCHAR, n BIGINT);

-- The rows of the view counting after the cut, sorted so that one target is one range.
CREATE TABLE cells (target_id INTEGER, context_id INTEGER, n BIGINT);

CREATE TABLE singular_values (dimension INTEGER, singular_value DOUBLE);
