"""Pages and pictures, set by Typst."""
