"""The `page` part of each answer: what the page draws, ready to be shown.

A cell is its flat index. Every number of a square is text in the puzzle's own notation, so that
the browser never rounds one.
"""
