"""Files on sticks, on the box, and on the computer of whoever is in a browser."""
