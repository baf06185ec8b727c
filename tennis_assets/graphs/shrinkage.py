"""Shrinking shares towards an even split, to see how much rests on thin evidence (Appendix D)."""

import numpy as np
import pandas as pd

PRIORS = (1, 3, 5)


def shrink(share: np.ndarray, evidence: np.ndarray, alpha: float) -> np.ndarray:
    """The posterior mean under a Beta(alpha, alpha) prior, of a share seen over `evidence` observations."""
    return (share * evidence + alpha) / (evidence + 2 * alpha)


def game_shares(matches: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Per pair with a leader, the leader's share of all their games, and the number of games."""
    in_order = matches["player_a"] < matches["player_b"]
    pair = [
        matches["player_a"].where(in_order, matches["player_b"]),
        matches["player_b"].where(in_order, matches["player_a"]),
    ]
    margin = ((matches["games_a"] - matches["games_b"]) * np.where(in_order, 1, -1)).groupby(pair).sum().abs()
    games = (matches["games_a"] + matches["games_b"]).groupby(pair).sum()[margin > 0].to_numpy(float)
    return 0.5 + margin[margin > 0].to_numpy(float) / (2 * games), games
