"""The published summary scorer: a Longformer, which is also told what the summary copies from the lesson."""
