"""Fits `FORM_OF_THE_DAY`, and compares set-score forecasts with and without it on later matches."""

import sys

import numpy as np
import pandas as pd
from scipy.optimize import minimize_scalar

from tennis_assets.matches.paper_sample import VALIDATION
from tennis_assets.serving.pricing import FORM_OF_THE_DAY, set_scores
from tennis_assets.store.home import Home
from tennis_assets.store.parquet import read
from tennis_assets.store.tables.forecasts import FORECASTS
from tennis_assets.store.tables.history import MATCHES


def _fit_of(matches: pd.DataFrame, spread: float) -> tuple[float, float]:
    """The log loss of the exact set score, and the share of matches expected to end in straight sets."""
    chances, straight = [], []
    for best_of, rows in matches.groupby("best_of"):
        scores = set_scores(rows["p_a"].to_numpy(), best_of, spread)
        seen = scores.columns.get_indexer(rows["sets_a"].astype(str) + "-" + rows["sets_b"].astype(str))
        chances.append(scores.to_numpy()[np.arange(len(rows)), seen])
        straight.append(scores.iloc[:, 0] + scores.iloc[:, -1])
    return -np.log(np.concatenate(chances)).mean(), np.concatenate(straight).mean()


def main(home: Home) -> None:
    matches = read(home, MATCHES, columns=["match_id", "date", "status", "best_of", "sets_a", "sets_b"])
    forecasts = read(home, FORECASTS, columns=["match_id", "model", "p_a"])
    rows = matches.merge(forecasts[forecasts["model"] == "ensemble"]).dropna()
    rows = rows.astype({"sets_a": int, "sets_b": int})
    sets = rows[["sets_a", "sets_b"]]
    need = rows["best_of"] // 2 + 1
    rows = rows[(rows["status"] == "completed") & (sets.max(axis=1) == need) & (sets.min(axis=1) < need)]
    early = rows["date"] <= VALIDATION["atp"][1]
    fitted = minimize_scalar(lambda spread: _fit_of(rows[early], spread)[0], bounds=(0, 3)).x
    print(f"fitted on {early.sum():,} matches: {fitted:.2f}; in use: {FORM_OF_THE_DAY}")
    later = rows[~early]
    print(f"{len(later):,} later matches, {(later[list(sets)].min(axis=1) == 0).mean():.1%} in straight sets")
    for label, spread in {"independent sets": 0, "with form of the day": FORM_OF_THE_DAY}.items():
        loss, straight = _fit_of(later, spread)
        print(f"{label}: log loss {loss:.4f}, {straight:.1%} in straight sets")


if __name__ == "__main__":
    main(Home.locate(sys.argv[1]))
