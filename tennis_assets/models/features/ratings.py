"""Skill ratings as tables, on Elo's scale: 400 points are odds of ten to one."""

import datetime as dt
from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from tennis_assets.models.features.replay import FeatureReplay
from tennis_assets.models.features.state import SkillState
from tennis_assets.models.skill.parameters import SkillParameters, shipped_parameters
from tennis_assets.models.skill.replay import History
from tennis_assets.models.skill.states import FORM, SKILL, SPELL
from tennis_assets.store.tables.forecasts import GRAPH_SURFACES

POINTS_PER_LOGIT = 400 / np.log(10)
RANK_100_RATING = 1800
# Logits of match skill for each unit of share of points won, on serve and return together.
LOGITS_PER_POINT_SHARE = 10


def player_table(state: SkillState) -> pd.DataFrame:
    careers = state.careers[:-1]
    return pd.DataFrame(
        {
            "player_id": state.players,
            "last_match": pd.to_datetime(careers["day"], unit="D"),
            "matches": careers["matches"],
            "rank": np.where(careers["rank"] > 0, careers["rank"].astype(float), np.nan),
        }
    )


def rating_table(state: SkillState, day: dt.date) -> pd.DataFrame:
    """Every remembered player as they would start a new event on `day`, best first.

    `serve` and `return` average to `rating`, and are null without statistics. `movement` is the rating
    against its average of recent months.
    """
    table = player_table(state)
    by_surface = {}
    for surface in GRAPH_SURFACES:
        alone = pd.DataFrame({"player_a": state.players, "player_b": None, "surface": surface, "best_of": 3})
        by_surface[surface] = state.preview(
            alone.assign(date=pd.Timestamp(day), level="tour", event_id="", rank_a=table["rank"])
        ).outlooks[:, 0]
    outlook, careers = by_surface["hard"], state.careers[:-1]
    overall = outlook["parts"][:, [SKILL, SPELL, FORM]].sum(axis=1, dtype=float)
    style = np.where(careers["style_weight"] > 0, LOGITS_PER_POINT_SHARE * careers["style"], np.nan)
    levels = {
        "rating": overall,
        **{surface: view["parts"].sum(axis=1, dtype=float) for surface, view in by_surface.items()},
        "serve": overall + style,
        "return": overall - style,
    }
    spreads = {"uncertainty": np.sqrt(outlook["variance"]), "movement": overall - outlook["trailing"]}
    points = pd.concat(
        [
            RANK_100_RATING + POINTS_PER_LOGIT * pd.DataFrame(levels),
            POINTS_PER_LOGIT * pd.DataFrame(spreads, dtype=float),
        ],
        axis=1,
    )
    return table.join(points.round(1)).sort_values(
        ["rating", "player_id"], ascending=[False, True], ignore_index=True
    )


def ratings_by_week(
    matches: pd.DataFrame, mondays: Iterable[dt.date], params: SkillParameters | None = None
) -> Iterator[tuple[dt.date, pd.DataFrame]]:
    """One tour's rating table on each Monday, from the matches dated before it, in one replay.

    A Monday before the first result is skipped.
    """
    days = sorted(mondays)
    if matches.empty or not days:
        return
    history = History.of(matches)
    # Seasons overlap in late December. A Monday stops at the first match that is not before it.
    stops = np.searchsorted(
        np.maximum.accumulate(history.rows["day"]), np.array(days, "datetime64[D]").astype(int)
    )
    replay, done = FeatureReplay(history.players, params or shipped_parameters(matches["tour"].iloc[0])), 0
    for season in history.by_season():
        inside = np.unique(stops[(stops > done) & (stops < done + len(season.rows))]) - done
        for part in replay.stretches(season, inside.tolist()):
            done += len(part.rows)
            if done in stops and len((state := replay.state()).players):
                for position in np.flatnonzero(stops == done):
                    yield days[position], rating_table(state, days[position])
            if done >= stops[-1]:
                return
