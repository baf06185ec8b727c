"""What was known about a match before it was played."""
