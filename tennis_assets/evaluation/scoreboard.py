"""Every model's scores: by season, on the headline matches, and against a reference on the same matches."""

from dataclasses import asdict

import pandas as pd

from tennis_assets.evaluation.samples import headline, model_columns
from tennis_assets.evaluation.scores import score_by
from tennis_assets.evaluation.significance import brier_gains, clustered_mean
from tennis_assets.store.tables.studies import SCOREBOARD

SEE_ODDS = ("pinnacle", "market", "ensemble_market")
FEWEST_LATER_MATCHES = 1000
SEASON_KEYS = ["tour", "season", "model", "surface", "level", "priced"]


def season_scores(matches: pd.DataFrame, forecasts: pd.DataFrame) -> pd.DataFrame:
    """Rows of `scores`."""
    outcomes = matches[["match_id", "tour", "season", "surface", "level", "a_won"]].assign(
        priced=matches["match_id"].isin(forecasts.loc[forecasts["model"] == "market", "match_id"])
    )
    return score_by(outcomes.merge(forecasts[["match_id", "model", "p_a"]], on="match_id"), SEASON_KEYS)


def pool(scores: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Rows of `scores` merged into coarser groups, each weighted by its matches."""
    means = ["accuracy", "brier", "log_loss"]
    totals = scores.assign(**{name: scores[name] * scores["matches"] for name in means})
    pooled = totals.groupby(keys)[["matches", *means]].sum()
    return pooled.assign(**{name: pooled[name] / pooled["matches"] for name in means}).reset_index()


def comparable_scores(scores: pd.DataFrame) -> pd.DataFrame:
    """The rows of `scores` on which a season's models, the market included, share their matches.

    Matches without odds, such as team ties, are lopsided and easy to call, which would flatter the models.
    A season that has odds for under half of its matches keeps them all, and loses the models that need odds.
    """
    priced = scores["priced"].eq(True)
    odds_free = ~scores["model"].isin(SEE_ODDS)
    season = [scores["tour"], scores["season"]]
    counts = scores["matches"] * odds_free
    mostly_priced = 2 * (counts * priced).groupby(season).transform("sum") >= counts.groupby(
        season
    ).transform("sum")
    return scores[priced.where(mostly_priced, odds_free)]


def model_scores(rows: pd.DataFrame, keys: tuple[str, ...] = ()) -> pd.DataFrame:
    """Each model's scores per group, from matches with a column per model."""
    long = rows.melt([*keys, "a_won"], model_columns(rows), var_name="model", value_name="p_a")
    return score_by(long.dropna(subset="p_a"), [*keys, "model"])


def scoreboard(recent: pd.DataFrame, paper_test: pd.DataFrame) -> pd.DataFrame:
    """Rows of `scoreboard`, best first, from `recent_forecasts` and `paper_test_forecasts`."""
    # The paper's test period has ended, and a home that is kept up to date moves beyond it.
    later = recent[recent["date"] > recent["date"][recent["paper_split"] == "test"].max()]
    later = later if len(later) >= FEWEST_LATER_MATCHES else later.head(0)
    boards = []
    for protocol, rows in (("forecasts", recent), ("paper_forecasts", paper_test), ("forecasts", later)):
        if len(rows):
            name, scored = headline(rows)
            boards.append(
                model_scores(scored).sort_values(["brier", "model"]).assign(protocol=protocol, sample=name)
            )
    return pd.concat(boards, ignore_index=True) if boards else pd.DataFrame(columns=SCOREBOARD.names)


def gains_over(rows: pd.DataFrame, reference: str, by: str | None = None) -> pd.DataFrame:
    """Each model's Brier gain over `reference` on the matches that both forecast, per `group` of `by`."""
    events = pd.factorize(rows["event_id"])[0]
    groups = rows.groupby(by).indices if by else {"all": slice(None)}
    results = []
    for model in model_columns(rows):
        gains = brier_gains(rows[model], rows[reference], rows["a_won"])
        for group, members in groups.items():
            shared = pd.notna(gains[members])
            if model != reference and shared.any():
                interval = clustered_mean(gains[members][shared], events[members][shared])
                results.append({"model": model, "group": group, "matches": shared.sum()} | asdict(interval))
    return pd.DataFrame(results, columns=["model", "group", "matches", "mean", "low", "high", "p_value"])
