"""The SQLite file, its migrations and the home folder."""
