"""A state-space rating of every player at every level."""
