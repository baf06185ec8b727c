"""A seeded, invented tour, written as files in the real formats."""
