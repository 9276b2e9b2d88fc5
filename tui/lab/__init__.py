"""Serving seats to a lab. All that opens a socket is here."""
