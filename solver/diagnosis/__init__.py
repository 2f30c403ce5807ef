"""Why a puzzle is impossible, and what would mend it."""
