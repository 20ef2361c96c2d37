-- One row is a sentence.
-- corpus: The name that it was loaded under.
-- sentence_id: Unique in the database; rises in the order of loading.
-- text: As the file gives it, else its words joined by spaces; null for a bare graph.
-- file: The file or profile that it came from.
-- item: Its id in that file, if it has one.
-- document: The id of its document, if the file marks documents.
-- metadata: Attributes of its document and of itself.
SELECT
    segments.corpus,
    sentences.sentence_id,
    sentences.text,
    segments.file,
    sentences.item,
    documents.document,
    CASE
        WHEN sentences.metadata IS NULL THEN documents.metadata
        WHEN documents.metadata IS NULL THEN sentences.metadata
        ELSE map_concat(documents.metadata, sentences.metadata)
    END AS metadata
FROM internals.stored_sentences AS sentences
INNER JOIN internals.segments ON sentences.segment_id = segments.segment_id
LEFT JOIN internals.stored_documents AS documents ON sentences.document_id = documents.document_id
