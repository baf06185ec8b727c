"""Shrinking shares towards an even split, to see how much rests on thin evidence (Appendix D)."""

import numpy as np
import pandas as pd

PRIORS = (1, 3, 5)


def shrink(share: np.ndarray, evidence: np.ndarray, alpha: float) -> np.ndarray:
    """The posterior mean under a Beta(alpha, alpha) prior, of a share seen over `evidence` observations."""
    return (share * evidence + alpha) / (evidence + 2 * alpha)


def game_shares(matches: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Per pair, the share of all their games that went to the lower player id, and the number of games."""
    pairs = np.sort(matches[["player_a", "player_b"]], axis=1)
    tallies = pd.DataFrame(
        {
            "won": matches["games_a"].where(matches["player_a"] == pairs[:, 0], matches["games_b"]),
            "games": matches["games_a"] + matches["games_b"],
        }
    )
    won, games = tallies.groupby(list(pairs.T)).sum().query("games > 0").to_numpy(float).T
    return won / games, games
