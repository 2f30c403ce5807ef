"""The engines. Each is imported only when it is chosen, because imports cost time."""
