"""Bradley-Terry strengths on a rolling window."""

import numba
import numpy as np

from tennis_assets.graphs.results import Results

WINDOW_DAYS = 730
ALPHA = 0.01


@numba.njit(cache=True)
def fit_strengths(winners: np.ndarray, losers: np.ndarray, players: int) -> np.ndarray:
    """The fixed point of iterative Luce spectral ranking (Maystre and Grossglauser, 2015), with mean 1.

    This is the answer of `choix.ilsr_pairwise(alpha=0.01)`, found from the balance equations of its Markov
    chain without the players x players matrix. A player with no match gets NaN.
    """
    present = np.zeros(players, np.bool_)
    present[winners] = True
    present[losers] = True
    count = present.sum()
    position = np.cumsum(present) - 1
    winners, losers = position[winners], position[losers]
    strength = np.ones(count)
    for _ in range(2000):
        inflow, outflow = ALPHA * (count - strength), np.full(count, ALPHA * (count - 1))
        for i in range(len(winners)):
            rate = 1 / (strength[winners[i]] + strength[losers[i]])
            inflow[winners[i]] += rate * strength[losers[i]]
            outflow[losers[i]] += rate
        # Stopping short of the full step keeps a two-sided graph from oscillating.
        updated = 0.85 * inflow / outflow + 0.15 * strength
        updated *= count / max(updated.sum(), 1e-300)
        converged = np.all(np.abs(updated - strength) < 1e-7 * strength)
        strength = updated
        if converged:
            strengths = np.full(players, np.nan)
            strengths[present] = strength
            return strengths
    raise RuntimeError("Bradley-Terry did not converge")


def win_probability(strength_a: np.ndarray, strength_b: np.ndarray) -> np.ndarray:
    """One half if either player has no strength."""
    return np.nan_to_num(strength_a / (strength_a + strength_b), nan=0.5)


class BradleyTerry(Results):
    def strengths(self, day: int) -> np.ndarray:
        """A strength per player, from the two years before `day`."""
        window = slice(self.count_before(day - WINDOW_DAYS), self.count_before(day))
        a, b, a_won = self.a[window], self.b[window], self.matches["a_won"].to_numpy(bool)[window]
        return fit_strengths(np.where(a_won, a, b), np.where(a_won, b, a), len(self.players))

    def forecast(self, a: np.ndarray, b: np.ndarray, days: np.ndarray) -> np.ndarray:
        p_a = np.empty(len(days))
        for day in np.unique(days):
            strengths, rows = self.strengths(day), days == day
            p_a[rows] = win_probability(strengths[a[rows]], strengths[b[rows]])
        return p_a
