"""The front ends: the commands and the web page."""
