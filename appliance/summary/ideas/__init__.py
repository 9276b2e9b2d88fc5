"""A lesson's main ideas, and whether a summary has them and agrees with the lesson."""
