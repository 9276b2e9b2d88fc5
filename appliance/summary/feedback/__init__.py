"""What a student reads about a scored summary."""
