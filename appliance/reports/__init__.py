"""The gradebook, and its pages, tables and workbook."""
