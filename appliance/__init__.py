"""What runs on the box: no torch, no UI and no network."""
