-- One row is a word with all that the settings decide about it before subsampling.
SELECT
    spellings.word_id,
    spellings.term,
    spellings.pos,
    spellings.word_class,
    CASE
        WHEN terms.n IS NULL OR list_contains(settings.skip_pos, spellings.word_class) THEN 0
        WHEN spellings.is_abstract AND settings.bridge THEN 0
        ELSE terms.keep_probability
    END AS keep_probability,
    CASE
        WHEN terms.n < settings.min_target_count THEN NULL
        WHEN coalesce(list_contains(settings.pos, spellings.word_class), TRUE) THEN terms.term
    END AS target,
    CASE WHEN coalesce(list_contains(settings.context_pos, spellings.word_class), TRUE) THEN terms.term END AS context
FROM spellings
LEFT JOIN terms ON spellings.term = terms.term
CROSS JOIN settings
