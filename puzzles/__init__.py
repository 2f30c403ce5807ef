"""Puzzles for people: deductions, grades, the generator and books."""
