"""The short answer to a question, as a kind of assignment."""
