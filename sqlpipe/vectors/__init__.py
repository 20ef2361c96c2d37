"""SVD and similarity measures, on numpy and scipy alone."""
