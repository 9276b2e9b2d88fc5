"""Scores and feedback for a summary of a lesson. Start at `scorer.Scorer`."""
