"""Time, cores, processes and files."""
