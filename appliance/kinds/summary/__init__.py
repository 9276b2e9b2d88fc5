"""The summary of a lesson, as a kind of assignment."""
