"""Files to text and rows."""
