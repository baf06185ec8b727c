"""Scores, significance tests, betting backtests and the papers' studies."""
