"""Exact mathematics that knows no puzzle."""
