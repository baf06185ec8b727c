"""The evidence-weighted Hodge measure of intransitivity, I* (Appendix C)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import logit

from tennis_assets.graphs.dominance import DominanceHistory, Graph
from tennis_assets.graphs.results import day_numbers, surface_codes
from tennis_assets.graphs.shrinkage import shrink

SMALLEST_SHARE = 1e-6


def intransitivity(advantage: np.ndarray) -> float:
    """Equation 18 for an antisymmetric matrix. The transitive part is the differences of its row means."""
    rating = advantage.mean(axis=1)
    transitive = rating[:, None] - rating
    return float((1 + np.linalg.norm(advantage - transitive)) / (1 + np.linalg.norm(transitive)))


def _neighbours(graph: Graph, player: int) -> np.ndarray:
    return np.concatenate(
        [graph.dominated[graph.dominant == player], graph.dominant[graph.dominated == player]]
    )


def pair_measure(graph: Graph, a: int, b: int, alphas: Sequence[float] = (0,)) -> np.ndarray:
    """Equation 19 for one pair, with the scores shrunk by each prior in turn. Zero without an edge."""
    ends = np.stack([graph.dominant, graph.dominated])
    direct = ((ends == a) | (ends == b)).all(axis=0)
    if not direct.any():
        return np.zeros(len(alphas))
    members = np.union1d(np.intersect1d(_neighbours(graph, a), _neighbours(graph, b)), [a, b])
    inside = np.isin(ends, members).all(axis=0)
    rows, columns = np.searchsorted(members, ends[:, inside])
    advantage, measures = np.zeros((len(members), len(members))), []
    for alpha in alphas:
        scores = shrink(graph.dominance[inside], graph.evidence[inside], alpha)
        advantage[rows, columns] = logit(scores.clip(SMALLEST_SHARE, 1 - SMALLEST_SHARE))
        measures.append(intransitivity(advantage - advantage.T))
    return np.array(measures) * np.sqrt(graph.evidence[direct][0])


def match_measures(
    history: DominanceHistory, matches: pd.DataFrame, alphas: Sequence[float] = (0,)
) -> np.ndarray:
    """I* on each match's own surface and morning: a row per match, a column per prior."""
    a, b = (history.players.get_indexer(matches[side]) for side in ("player_a", "player_b"))
    snapshots = pd.DataFrame(
        {"day": day_numbers(matches["earliest"]), "surface": surface_codes(matches["surface"])}
    )
    measures = np.zeros((len(matches), len(alphas)))
    for (day, surface), rows in snapshots.groupby(["day", "surface"]).indices.items():
        graph = history.graph(day, surface)
        for row in rows:
            measures[row] = pair_measure(graph, a[row], b[row], alphas)
    return measures
