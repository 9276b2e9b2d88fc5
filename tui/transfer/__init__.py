"""Screens for what leaves and enters the box: results, backups, lessons, and the comparison of writers."""
