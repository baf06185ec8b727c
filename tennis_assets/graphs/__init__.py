"""Dominance graphs and measures of intransitivity."""
