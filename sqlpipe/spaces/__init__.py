"""Spaces: their settings, counting and sparse export."""
