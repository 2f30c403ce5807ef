"""What a puzzle states, below the reader that makes one."""
