"""Recipes and tuning."""
