"""Graphs, ratings, networks, the ensemble and their forecasts."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

import pandas as pd

from tennis_assets.defs.steps import Built, Step, Window, Work, at_once, by_season
from tennis_assets.store.checkpoints import Files, checkpoint_frame
from tennis_assets.store.parquet import read
from tennis_assets.store.schema import Table
from tennis_assets.store.tables import champion
from tennis_assets.store.tables import forecasts as tables
from tennis_assets.store.tables.common import TOURS
from tennis_assets.store.tables.history import MATCHES, ODDS

EVERY_MATCH = {MATCHES: Window.HISTORY}
STACKED = (
    tables.BASELINE_FORECASTS,
    tables.MARKET_FORECASTS,
    tables.MAGNET_FORECASTS,
    tables.MAGNET_PLUS_FORECASTS,
)
MODEL_FORECASTS = (*STACKED, champion.SKILL_FORECASTS, champion.ENSEMBLE_FORECASTS)
BASELINES = (tables.BASELINE_FORECASTS, tables.BASELINE_CHECKPOINTS)
ENSEMBLE = (champion.ENSEMBLE_FORECASTS, champion.ENSEMBLE_CHECKPOINTS)


def _with_checkpoints(
    outputs: tuple[Table, Table], seasons: Iterable[tuple[int, pd.DataFrame, Files]]
) -> Iterator[Built]:
    for season, forecasts, files in seasons:
        yield Built(season, {outputs[0]: forecasts, outputs[1]: checkpoint_frame(files)})


def graphs(work: Work) -> Iterator[Built]:
    from tennis_assets.graphs.dominance import GRAPH_COLUMNS, season_graphs

    matches = work.history(MATCHES, GRAPH_COLUMNS)
    for season in work.seasons:
        edges = season_graphs(matches, season, work.settings.magnet)
        yield Built(season, {tables.GRAPHS[surface]: frame for surface, frame in edges.items()})


def baselines(work: Work) -> Iterator[Built]:
    from tennis_assets.graphs.results import RESULT_COLUMNS
    from tennis_assets.models.baselines import walk_baselines

    return _with_checkpoints(BASELINES, walk_baselines(work.history(MATCHES, RESULT_COLUMNS), work.seasons))


def market(work: Work, season: int) -> dict[Table, pd.DataFrame]:
    from tennis_assets.models.market import market_forecasts

    return {tables.MARKET_FORECASTS: market_forecasts(work.read(MATCHES, season), work.read(ODDS, season))}


def network(model: str, outputs: tuple[Table, Table], work: Work) -> Iterator[Built]:
    from tennis_assets.models.magnet.walk import NETWORK_COLUMNS, walk_seasons

    matches = work.history(MATCHES, NETWORK_COLUMNS)
    return _with_checkpoints(
        outputs, walk_seasons(matches, work.seasons, getattr(work.settings, model), model)
    )


def _network_step(model: str, outputs: tuple[Table, Table]) -> Step:
    build = partial(network, model, outputs)
    return Step(outputs, "models", build, EVERY_MATCH, section=model, kinds=("pytorch",))


def features(work: Work) -> Iterator[Built]:
    from tennis_assets.models.features.walk import MATCH_COLUMNS, walk_features

    matches, parameters = work.history(MATCHES, MATCH_COLUMNS), getattr(work.settings.skill, work.tour)
    for season, rows, forecasts, files in walk_features(matches, work.seasons, parameters):
        state = checkpoint_frame(files)
        yield Built(
            season,
            {champion.FEATURES: rows, champion.SKILL_FORECASTS: forecasts, champion.SKILL_CHECKPOINTS: state},
        )


def ensemble(work: Work) -> Iterator[Built]:
    from tennis_assets.models.ensemble.season import FEATURE_COLUMNS, walk_ensemble

    inputs = pd.concat([work.history(table, ["match_id", "model", "p_a"]) for table in STACKED])
    return _with_checkpoints(
        ENSEMBLE, walk_ensemble(work.history(champion.FEATURES, FEATURE_COLUMNS), inputs, work.seasons)
    )


def forecasts(work: Work, season: int) -> dict[Table, pd.DataFrame]:
    from tennis_assets.models.combination import COMBINATION_COLUMNS, FITTING_SEASONS, welo_magnet_forecasts

    seasons = range(season - FITTING_SEASONS, season + 1)
    matches = pd.concat(work.read(MATCHES, year, COMBINATION_COLUMNS) for year in seasons)
    inputs = pd.concat(
        work.read(table, year) for table in (BASELINES[0], tables.MAGNET_FORECASTS) for year in seasons
    )
    parts = [
        *(work.read(table, season) for table in MODEL_FORECASTS),
        welo_magnet_forecasts(matches, inputs, season),
    ]
    return {tables.FORECASTS: pd.concat(parts, ignore_index=True)}


def contributions(work: Work) -> dict[Table, pd.DataFrame]:
    from tennis_assets.evaluation.contributions import CONTRIBUTION_COLUMNS, contributions

    parts = []
    for tour in TOURS:
        matches = read(work.home, MATCHES, tour, columns=CONTRIBUTION_COLUMNS)
        if len(matches):
            parts.append(
                contributions(
                    matches, read(work.home, tables.FORECASTS, tour), getattr(work.settings.skill, tour)
                )
            )
    return {champion.CONTRIBUTIONS: pd.concat(parts)} if parts else {}


STUDY_STEPS = (
    Step(
        (champion.CONTRIBUTIONS,),
        "studies",
        at_once(contributions),
        dict.fromkeys((MATCHES, tables.FORECASTS), Window.ALL),
        section="skill",
        kinds=("numpy",),
        on_request=True,
    ),
)
_STEPS = (
    Step(tuple(tables.GRAPHS.values()), "graphs", graphs, EVERY_MATCH, section="magnet", kinds=("numpy",)),
    Step(BASELINES, "models", baselines, EVERY_MATCH, kinds=("numpy",)),
    Step((tables.MARKET_FORECASTS,), "models", by_season(market), {MATCHES: Window.SAME, ODDS: Window.SAME}),
    _network_step("magnet", (tables.MAGNET_FORECASTS, tables.MAGNET_CHECKPOINTS)),
    _network_step("magnet_plus", (tables.MAGNET_PLUS_FORECASTS, tables.MAGNET_PLUS_CHECKPOINTS)),
    Step(
        (champion.FEATURES, champion.SKILL_FORECASTS, champion.SKILL_CHECKPOINTS),
        "models",
        features,
        EVERY_MATCH,
        section="skill",
        kinds=("numpy",),
        version=3,
    ),
    Step(
        ENSEMBLE,
        "models",
        ensemble,
        dict.fromkeys((champion.FEATURES, *STACKED), Window.HISTORY),
        kinds=("numpy",),
    ),
    Step(
        (tables.FORECASTS,),
        "evaluation",
        by_season(forecasts),
        dict.fromkeys((MATCHES, *MODEL_FORECASTS), Window.HISTORY),
        kinds=("statsmodels",),
    ),
)
# A later file often spells a name more fully, which must not retrain every season since the player's first.
STEPS = tuple(replace(step, ignores=("name_a", "name_b")) for step in _STEPS)
