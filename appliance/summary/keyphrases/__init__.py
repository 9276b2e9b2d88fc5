"""A lesson's key phrases: finding them, ranking them, and seeing them in a summary."""
