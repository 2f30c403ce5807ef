"""Text and arrays into what a puzzle states. `document` has the steps in their order."""
