"""Tables as rows, with a module for each format. Start at `reading`."""
