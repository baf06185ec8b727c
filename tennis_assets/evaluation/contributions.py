"""What each data source and each feature group adds to the ensemble, on the same matches."""

from collections.abc import Collection, Iterator

import pandas as pd

from tennis_assets.evaluation.scores import brier
from tennis_assets.evaluation.significance import brier_gains, clustered_mean
from tennis_assets.models.ensemble.season import StackData
from tennis_assets.models.ensemble.stack import GROUPS
from tennis_assets.models.features.walk import LABELS, MATCH_COLUMNS, seasons_of_features
from tennis_assets.models.skill.parameters import SkillParameters, shipped_parameters
from tennis_assets.models.skill.records import STATISTICS
from tennis_assets.models.skill.replay import History
from tennis_assets.store.tables.champion import CONTRIBUTIONS
from tennis_assets.store.tables.common import PLAYED
from tennis_assets.store.tables.history import SCORED_SPLITS

CONTRIBUTION_COLUMNS = [*MATCH_COLUMNS, "sources", "paper_split"]
RECENT_SEASONS = 3
NOT_IN_WORKBOOKS = [
    f"{name}_{side}"
    for name in (*STATISTICS, "entry", "age", "hand", "height_cm", "country")
    for side in "ab"
]


def as_in_workbooks(matches: pd.DataFrame, rows: pd.Series) -> pd.DataFrame:
    """The matches, with `rows` cut down to what the season workbooks alone would give."""
    in_workbook = matches.loc[rows & matches["tour_level"], "sources"].explode().eq("tennis_data")
    kept = matches[~rows | matches.index.isin(in_workbook.index[in_workbook])]
    return kept.assign(**{name: kept[name].mask(rows) for name in NOT_IN_WORKBOOKS})


def _growing_sources(matches: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each step that the files at hand make a real one."""
    workbooks = as_in_workbooks(matches, pd.Series(True, matches.index))
    if len(workbooks):
        yield "workbooks", workbooks
    if not len(workbooks) or matches.loc[matches["tour_level"], NOT_IN_WORKBOOKS].notna().any(axis=None):
        yield "tour_statistics", matches[matches["tour_level"]]
    above_itf = matches["level"] != "itf"
    if (above_itf & ~matches["tour_level"]).any():
        yield "qualifying_and_challengers", matches[above_itf]
    if not above_itf.all():
        yield "itf", matches


def stack_data(matches: pd.DataFrame, forecasts: pd.DataFrame, parameters: SkillParameters) -> StackData:
    walk = seasons_of_features(History.of(matches), parameters, set(matches["season"]))
    features = pd.concat([features for _, features, _ in walk])
    return StackData(features.join(matches[LABELS].reset_index(drop=True)), forecasts)


def backtest(data: StackData, scored: pd.DataFrame, without: Collection[str] = ()) -> pd.Series:
    """The ensemble's walk-forward `p_a` for the scored matches."""
    rows = pd.concat(
        [data.forecast(data.fit(season, without)[0], season) for season in scored["season"].unique()]
    )
    return scored["match_id"].map(rows[rows["model"] == "ensemble"].set_index("match_id")["p_a"])


def _scored(common: pd.DataFrame) -> pd.DataFrame:
    """The paper's validation and test matches or, without any, the latest seasons."""
    targets = common[common["tour_level"] & common["status"].isin(PLAYED)]
    scored = targets.assign(period=targets["paper_split"])[targets["paper_split"].isin(SCORED_SPLITS)]
    if len(scored):
        return scored
    return targets[targets["season"] > targets["season"].max() - RECENT_SEASONS].assign(period="recent")


def _rows(
    scored: pd.DataFrame, kind: str, name: str, shown: pd.Series, having: pd.Series, lacking: pd.Series | None
) -> Iterator[dict]:
    for period, part in scored.groupby("period"):
        row = {
            "period": period,
            "kind": kind,
            "name": name,
            "matches": len(part),
            "brier": brier(shown[part.index], part["a_won"]),
        }
        if lacking is not None:
            gain = clustered_mean(
                brier_gains(having[part.index], lacking[part.index], part["a_won"]), part["event_id"]
            )
            row |= {"gain": gain.mean, "low": gain.low, "high": gain.high}
        yield row


def contributions(
    matches: pd.DataFrame, forecasts: pd.DataFrame, params: SkillParameters | None = None
) -> pd.DataFrame:
    """Rows of `contributions` for one tour. `forecasts` holds the other models that the ensemble stacks.

    Source rows leave those models out, because they saw every source. A feature group is left out of the
    stack only: the skill rating keeps what it knows of form, surface, rank, lay-offs, home and traits.
    """
    matches = matches.reset_index(drop=True)
    steps = list(_growing_sources(matches)) if matches["tour_level"].any() else []
    scored = _scored(steps[0][1]) if steps else matches[:0]
    if scored.empty:
        return pd.DataFrame(columns=CONTRIBUTIONS.names)
    tour = scored["tour"].iloc[0]
    parameters, previous = params or shipped_parameters(tour), None
    rows: list[dict] = []
    for name, available in steps:
        p_a = backtest(stack_data(available, forecasts[:0], parameters), scored)
        rows += _rows(scored, "source", name, p_a, p_a, previous)
        previous = p_a
    data = stack_data(matches, forecasts, parameters)
    full = backtest(data, scored)
    for group, inputs in GROUPS.items():
        p_a = backtest(data, scored, inputs)
        rows += _rows(scored, "feature_group", group, p_a, full, p_a)
    return pd.DataFrame(rows).assign(tour=tour).reindex(columns=CONTRIBUTIONS.names)
