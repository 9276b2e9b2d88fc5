"""The published summary scorer: a Longformer that reads the summary and the lesson together."""
