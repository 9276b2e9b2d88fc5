"""The filters, and the measures that the scorer's networks read."""
