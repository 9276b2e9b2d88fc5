"""The essay, as a kind of assignment."""
