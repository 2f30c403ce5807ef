"""Making puzzles with one answer, and the ids that bring them back."""
