"""The feature table, the skill forecasts and the checkpoint, season by season."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd
from scipy.special import expit

from tennis_assets.models.features.cornman import cornman_features
from tennis_assets.models.features.replay import FeatureReplay
from tennis_assets.models.rows import forecast_rows
from tennis_assets.models.skill.parameters import SkillParameters, shipped_parameters
from tennis_assets.models.skill.records import SKILL_COLUMNS
from tennis_assets.models.skill.replay import History
from tennis_assets.store.checkpoints import Files
from tennis_assets.store.tables.champion import FEATURES
from tennis_assets.store.tables.common import SERVE_STATISTICS

MATCH_COLUMNS = list(
    dict.fromkeys([*SKILL_COLUMNS, *(f"{c.name}_{side}" for c in SERVE_STATISTICS for side in "ab")])
)
LABELS = ["match_id", "tour", "season", "date", "known_by", "a_won"]
REHEARSAL_SEASONS = 2


def seasons_of_features(
    history: History, parameters: SkillParameters, seasons: set[int]
) -> Iterator[tuple[int, pd.DataFrame, FeatureReplay]]:
    """Each wanted season that has matches.

    Rehearsal rows show the stack what it looks like when sources stop: every few seasons a copy of the
    replay goes on without the lower levels.
    """
    replay = FeatureReplay(history.players, parameters)
    wanted = {season // REHEARSAL_SEASONS for season in seasons}
    rehearsals: dict[int, FeatureReplay] = {}
    for part in history.by_season():
        season = int(part.seasons[0])
        turn = season // REHEARSAL_SEASONS
        rehearsing = turn in wanted and 0 < part.rows["tour_level"].mean() < 1
        if rehearsing:
            rehearsals = {turn: rehearsals.get(turn) or replay.branch()}
            # Feeds without lower levels keep statistics and entries, and workbooks do not: they take turns.
            rehearsals[turn].play(part.stripped(lower_levels=True, details=turn % 3 > 0))
        replay.play(part)
        if season in seasons:
            features = replay.features("tour")
            if rehearsing:
                covered = features.index[(features["coverage"] > 0.5) & (features["role"] == "tour")]
                features = pd.concat([features, rehearsals[turn].features("rehearsal").loc[covered]])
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
