-- One row is a context of one word.
SELECT context, ppmi
FROM space_w.ppmi
WHERE target = $word
