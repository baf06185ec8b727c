"""One validated match history from the raw tables."""
