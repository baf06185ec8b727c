"""How intransitive the test matches are (sections 6.1 and 6.3), and how stable the scores (Appendix D)."""

import numpy as np
import pandas as pd

from tennis_assets.evaluation.samples import Sample
from tennis_assets.graphs.dominance import DominanceHistory, GraphSettings
from tennis_assets.graphs.hodge import match_measures
from tennis_assets.graphs.results import day_numbers
from tennis_assets.graphs.shrinkage import PRIORS, game_shares, shrink
from tennis_assets.graphs.triads import MIN_MEETINGS, count_triads, cycles_around
from tennis_assets.store.tables.forecasts import GRAPH_SURFACES

MOST_MEETINGS = 5


def meeting_counts(matches: pd.DataFrame, earlier_meetings: pd.Series) -> pd.DataFrame:
    """Table 7, from the whole sample and each test match's number of earlier meetings."""
    pairs = pd.DataFrame(np.sort(matches[["player_a", "player_b"]], axis=1)).value_counts()
    counts = {
        name: np.bincount(meetings.clip(upper=MOST_MEETINGS), minlength=MOST_MEETINGS + 1)
        for name, meetings in (("pairs", pairs), ("matches", earlier_meetings))
    }
    return pd.DataFrame(counts).reset_index(names="meetings")


def with_names(edges: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
    names = players.set_index("player_id")["name"]
    return edges.assign(**{end: edges[end].map(names).fillna(edges[end]) for end in ("leader", "trailer")})


def _measures(sample: Sample, settings: GraphSettings, alphas: tuple[int, ...]) -> pd.DataFrame:
    """I* of each test match, a column per prior."""
    parts = []
    for tour, test in sample.test.groupby("tour"):
        history = DominanceHistory(sample.matches[sample.matches["tour"] == tour], settings)
        parts.append(pd.DataFrame(match_measures(history, test, alphas), index=test.index, columns=alphas))
    return pd.concat(parts)


def intransitivity_study(
    sample: Sample, players: pd.DataFrame, settings: GraphSettings
) -> dict[str, pd.DataFrame]:
    test = sample.test
    facts, counts = count_triads(sample.matches, test)
    by_match = test[["match_id", "tour", "surface"]].join(facts)
    triads = counts.stack(["orientation", "min_meetings"], future_stack=True)
    triads = triads.reset_index(["orientation", "min_meetings"]).join(test[["match_id", "tour"]])
    # By the count at h = 1 alone, the example would always be a star who once lost to an outsider.
    example = test.loc[
        counts["cyclic", "matches"].sort_values([*reversed(MIN_MEETINGS)], kind="stable").index[-1]
    ]
    edges = cycles_around(sample.matches, example["player_a"], example["player_b"], example["earliest"])
    return {
        "intransitivity": by_match.assign(sample=sample.name, i_star=_measures(sample, settings, (0,))[0]),
        "triads": triads,
        "meeting_counts": meeting_counts(sample.matches, facts["meetings"]),
        "cycle_example": with_names(edges, players).assign(before=example["earliest"]),
    }


def _movement(before: np.ndarray, after: np.ndarray, neutral: float) -> dict[str, float]:
    from scipy.stats import kendalltau, spearmanr

    # Equal shares must stay tied, whatever the rounding of the sums behind them.
    before, after = before.round(12), after.round(12)
    figures = {"cases": len(before), "crossings": int(((before > neutral) != (after > neutral)).sum())}
    if len(before) < 2 or not (np.ptp(before) and np.ptp(after)):
        return dict(figures)
    return figures | {
        "kendall": kendalltau(before, after).statistic,
        "spearman": spearmanr(before, after).statistic,
        "mean_shift": np.abs(after - before).mean(),
    }


def shrinkage_study(sample: Sample, settings: GraphSettings) -> dict[str, pd.DataFrame]:
    """Edges are those that enter the test period. Dominance scores are the hard-court graph's."""
    graphs = []
    for tour, test in sample.test.groupby("tour"):
        history = DominanceHistory(sample.matches[sample.matches["tour"] == tour], settings)
        first_day = int(day_numbers(test["earliest"]).min())
        graphs.append(history.graph(first_day, GRAPH_SURFACES.index("hard")))
    shares = {
        "game_share": game_shares(sample.matches[sample.matches["split"] != "test"]),
        "dominance": (
            np.concatenate([g.dominance for g in graphs]),
            np.concatenate([g.evidence for g in graphs]),
        ),
    }
    rows = [
        {"quantity": quantity, "alpha": alpha} | _movement(share, shrink(share, evidence, alpha), 0.5)
        for quantity, (share, evidence) in shares.items()
        for alpha in PRIORS
    ]
    measures = _measures(sample, settings, (0, *PRIORS))
    measures = measures[measures.any(axis=1)]
    rows += [
        {"quantity": "i_star", "alpha": alpha}
        | _movement(measures[0].to_numpy(), measures[alpha].to_numpy(), 0)
        for alpha in PRIORS
    ]
    return {"shrinkage": pd.DataFrame(rows).assign(sample=sample.name)}
