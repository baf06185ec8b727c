"""The feature table, the skill forecasts and the checkpoint, season by season."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd
from scipy.special import expit

from tennis_assets.models.features.context import match_features
from tennis_assets.models.features.cornman import cornman_features
from tennis_assets.models.features.meetings import MEETING, Meetings, meetings_of
from tennis_assets.models.features.state import SkillState
from tennis_assets.models.rows import forecast_rows
from tennis_assets.models.skill.kalman import RATING, run_filter
from tennis_assets.models.skill.parameters import SkillParameters, shipped_parameters
from tennis_assets.models.skill.records import SKILL_COLUMNS
from tennis_assets.models.skill.replay import CareerReplay, History, near_tour
from tennis_assets.store.checkpoints import Files
from tennis_assets.store.tables.champion import FEATURES
from tennis_assets.store.tables.common import SERVE_STATISTICS

MATCH_COLUMNS = list(
    dict.fromkeys([*SKILL_COLUMNS, *(f"{c.name}_{side}" for c in SERVE_STATISTICS for side in "ab")])
)
LABELS = ["match_id", "tour", "season", "date", "known_by", "a_won"]


class FeatureReplay:
    """Filters a history one stretch at a time. `features` and `state` describe the latest stretch."""

    def __init__(self, history: History, parameters: SkillParameters) -> None:
        self.parameters = parameters
        self.replay = CareerReplay(history)
        self.ratings = np.zeros(len(history.players), RATING)
        self.meetings = np.zeros(0, MEETING)

    def __iter__(self) -> Iterator[History]:
        return self.stretches()

    def stretches(self, stops: np.ndarray | None = None) -> Iterator[History]:
        record = self.parameters.as_record()
        for part, careers in self.replay.stretches(stops):
            outlooks, logits = run_filter(self.ratings, part.rows, part.numbers, careers, record, learn=True)
            self.meetings = np.concatenate([self.meetings, meetings_of(part.rows, part.numbers, logits)])
            self._latest = part, careers, outlooks, logits
            yield part

    def features(self, tour_role: str) -> pd.DataFrame:
        """Indexed by position in the matches."""
        part, careers, outlooks, logits = self._latest
        rows = part.rows
        kept = (rows["played"] & rows["tour_level"]) | near_tour(rows, careers)
        inputs = (values.compress(kept, axis=0) for values in (rows, part.numbers, careers, outlooks, logits))
        features = match_features(*inputs, meetings=Meetings(self.meetings))
        features["role"] = np.where(rows["tour_level"][kept], tour_role, "lower")
        return features.set_axis(part.positions[kept])

    def state(self) -> SkillState:
        replay = self.replay
        return SkillState.of(
            self.parameters,
            replay.history.players,
            replay.careers,
            self.ratings,
            replay.surroundings,
            self.meetings,
        )


def seasons_of_features(
    history: History, parameters: SkillParameters, seasons: set[int]
) -> Iterator[tuple[int, pd.DataFrame, FeatureReplay]]:
    """Each wanted season that has matches. Rehearsal rows show the stack what a loss of sources looks like."""
    replay = FeatureReplay(history, parameters)
    # Feeds without lower levels keep statistics and entries, and workbooks do not: seasons take turns.
    rehearsal = FeatureReplay(
        history.stripped(lower_levels=True, details=history.seasons % 3 > 0), parameters
    )
    rehearsed = iter(rehearsal)
    for part in replay:
        season, has_tour = int(part.seasons[0]), part.rows["tour_level"].any()
        if has_tour:
            next(rehearsed)
        if season in seasons:
            features = replay.features("tour")
            if has_tour:
                covered = features.index[(features["coverage"] > 0.5) & (features["role"] == "tour")]
                features = pd.concat([features, rehearsal.features("rehearsal").loc[covered]])
            yield season, features, replay


def walk_features(
    matches: pd.DataFrame, seasons: Iterable[int], params: SkillParameters | None = None
) -> Iterator[tuple[int, pd.DataFrame, pd.DataFrame, Files]]:
    """Features, `skill` forecasts and closing state for every one of `seasons`, from one tour's matches.

    A season without matches has no rows and no files.
    """
    waiting = sorted(set(seasons))
    if waiting and (matches["season"] > waiting[-1]).any():
        matches = matches[matches["season"] <= waiting[-1]]
    present = set(matches["season"].unique()) & set(waiting)
    if present:
        history = History.of(matches)
        targets = history.positions[history.rows["played"] & history.rows["tour_level"]]
        cornman = cornman_features(matches.iloc[targets].set_axis(targets))
        walk = seasons_of_features(history, params or shipped_parameters(matches["tour"].iloc[0]), present)
    labels = matches[LABELS].reset_index(drop=True)
    for season in waiting:
        features, files = pd.DataFrame(columns=FEATURES.names), {}
        if season in present:
            _, features, replay = next(walk)
            extra = cornman.reindex(np.where(features["role"] == "tour", features.index, -1))
            parts = (labels.iloc[features.index], features, extra)
            features = pd.concat([part.reset_index(drop=True) for part in parts], axis=1)
            state = replay.state()
            files = state.to_files() if len(state.players) else {}
        tour = features[features["role"] == "tour"]
        yield season, features, forecast_rows(tour, {"skill": expit(tour["skill"].to_numpy(float))}), files
