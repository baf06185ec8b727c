"""From the chance of winning a set to the chance of winning a match, with sets independent."""

import numpy as np


def match_probability(p_set: np.ndarray, best_of: np.ndarray | int) -> np.ndarray:
    """Clegg and Cartlidge, Equation 4."""
    lose = 1 - p_set
    return np.where(
        np.asarray(best_of) == 5, p_set**3 * (1 + 3 * lose + 6 * lose**2), p_set**2 * (1 + 2 * lose)
    )
