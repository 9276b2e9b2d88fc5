"""Documents as headings and paragraphs, with a module for each format. Start at `reading`."""
