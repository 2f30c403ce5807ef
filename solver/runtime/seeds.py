"""Random numbers from a user's seed."""

from __future__ import annotations

import numpy as np


def seeded(seed: int) -> np.random.Generator:
    """numpy takes no negative seed, so the sign goes in beside the size."""
    return np.random.default_rng([abs(seed), seed < 0])
