"""Ratings and forecasters."""
