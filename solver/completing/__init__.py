"""From a puzzle to its completions: one way for each kind of numbers."""
