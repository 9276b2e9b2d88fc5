"""The process that holds the models, and how seats start it."""
