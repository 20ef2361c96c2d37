"""The DuckDB file: opening, migrating, loading and sharing it."""
