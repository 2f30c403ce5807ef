"""A puzzle in, a verified result out."""
