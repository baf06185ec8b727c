"""The stack that combines the ratings, the graph models and the context."""
