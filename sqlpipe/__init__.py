"""Count-based distributional semantics with controlled contexts, in one DuckDB file."""

__version__ = "0.1.0"
