"""Turning users' files and feeds into raw tables."""
