"""What a teacher sees."""
