"""Datasets, scoring and statistics."""
