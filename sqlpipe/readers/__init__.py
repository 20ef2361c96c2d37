"""Bytes to batches of sentences. Nothing here knows a database."""
