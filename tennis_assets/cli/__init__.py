"""Thin commands over the asset graph."""
