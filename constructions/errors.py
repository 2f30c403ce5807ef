"""The one family of errors for bad input, and the order limit. Every package builds on them."""

MAX_ORDER = 5000


class InputError(ValueError):
    """Input that cannot be used. The message says where, what, and what to do."""
